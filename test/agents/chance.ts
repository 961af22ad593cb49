/** Seeded choices: a seed always gives the same tree. */
export function chance(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  const random = () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  return {
    between,
    maybe: (odds) => random() < odds,
    pick: (list) => list[between(0, list.length - 1)],
    some: (low, high, make) => Array.from({ length: between(low, high) }, (_, index) => make(index)),
  };
}
