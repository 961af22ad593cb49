// One series of draws serves the whole workload, so a draw that is added or moved changes every later file.

let state = 0;

export function seedWith(seed) {
  state = seed >>> 0;
}

export function random() {
  state = (state + 0x9e3779b9) >>> 0;
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export const between = (low, high) => low + Math.floor(random() * (high - low + 1));
export const pick = (list) => list[between(0, list.length - 1)];
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const hex = (count) => times(count, () => between(0, 15).toString(16)).join('');
export const uuid = () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`;
export const moment = () => new Date(Date.UTC(2026, 0, 1) + between(0, 180 * 86400) * 1000);

const used = new Set();

/** A text that has not been made before. */
export function fresh(make) {
  for (;;) {
    const text = make();
    if (used.has(text)) continue;
    used.add(text);
    return text;
  }
}
