/** A link's target, which does not part a phrase. */
export const LINK_TARGET = '\\]\\([^()\\s]{1,200}\\)';

const LINK_TARGETS = new RegExp(LINK_TARGET, 'g');
/** A note of 300 words sets one in seven of these. */
const BITS = 2048;
const BYTES = BITS / 8;

/**
 * A Bloom filter for each document of the words that stand side by side in it. Common words are in no index, so a
 * phrase of them would otherwise be sought in every text.
 */
export class WordPairs {
  private bits = new Uint8Array();

  /** Makes room for the ids below this. */
  reserve(ids: number): void {
    if (ids * BYTES <= this.bits.length) return;
    const larger = new Uint8Array(ids * BYTES);
    larger.set(this.bits);
    this.bits = larger;
  }

  set(id: number, text: string): void {
    const own = this.bits.subarray(id * BYTES, (id + 1) * BYTES).fill(0);
    eachPair(text.replace(LINK_TARGETS, ' '), (pair) => {
      own[pair >>> 3] = (own[pair >>> 3] ?? 0) | (1 << (pair & 7));
    });
  }

  mayHave(id: number, pairs: readonly number[]): boolean {
    return pairs.every((pair) => (this.bits[id * BYTES + (pair >>> 3)] ?? 0) & (1 << (pair & 7)));
  }
}

/** What every text with this phrase has: its ASCII words that nothing but space parts. */
export function pairsOf(phrase: string): number[] {
  const pairs: number[] = [];
  for (const run of phrase.split(/[^a-z\d\s]/i)) eachPair(run, (pair) => pairs.push(pair));
  return pairs;
}

function eachPair(text: string, take: (pair: number) => void): void {
  let [previous, word] = [0, 0];
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    const lower = code | 0x20;
    if ((lower >= 0x61 && lower <= 0x7a) || (code >= 0x30 && code <= 0x39)) word = Math.imul(word, 31) + lower || 1;
    else if (word !== 0) {
      if (previous !== 0) take((Math.imul(Math.imul(previous, 0x01000193) ^ word, 0x9e3779b1) >>> 16) % BITS);
      previous = word;
      word = 0;
    }
  }
}
