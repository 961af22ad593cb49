const COUNT_BITS = 10;
/** BM25 tells no difference between this many repeats and more. */
const MAX_COUNT = 2 ** COUNT_BITS - 1;
/** Most terms are in a few documents, and a typed array takes two hundred bytes before its first entry. */
const MAX_PLAIN_ENTRIES = 16;

/** The documents that hold one term, and how often. Four bytes each, since ten thousand notes have a million of them. */
export class Postings {
  size = 0;
  private packed: number[] | Uint32Array = [];

  add(id: number, times: number): void {
    if (this.size === this.packed.length) this.packed = withRoom(this.packed);
    this.packed[this.size++] = (id << COUNT_BITS) | Math.min(times, MAX_COUNT);
  }

  remove(id: number): void {
    const at = this.packed.findIndex((entry) => entry >>> COUNT_BITS === id);
    this.packed.copyWithin(at, at + 1, this.size--);
  }

  each(take: (id: number, times: number) => void): void {
    for (let at = 0; at < this.size; at++) {
      const entry = this.packed[at] ?? 0;
      take(entry >>> COUNT_BITS, entry & MAX_COUNT);
    }
  }
}

function withRoom(packed: number[] | Uint32Array): number[] | Uint32Array {
  // Pushing would set aside room for sixteen more.
  if (Array.isArray(packed) && packed.length < MAX_PLAIN_ENTRIES) return packed.concat(0);
  const larger = new Uint32Array(Math.ceil(packed.length * 1.5));
  larger.set(packed);
  return larger;
}
