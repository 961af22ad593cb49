const BITS = 5;
const CODES = 2 ** BITS;
const OPENING_UNITS = 3;
const OPENINGS = CODES ** OPENING_UNITS;

export interface FoundWord {
  readonly start: number;
  readonly word: string;
}

/**
 * Finds many plain words at once, in any letter case. A pattern of them all tries each word at each place. This tries it
 * only where a table says that one may start, going by a few bits of each of three characters.
 */
export class WordSearch {
  private readonly pattern: RegExp;
  private readonly openings = new Uint8Array(OPENINGS);

  constructor(words: readonly string[]) {
    this.pattern = new RegExp(words.toSorted((a, b) => b.length - a.length).join('|'), 'iy');
    for (const word of words) this.mark(word, 0, 0);
  }

  /** In order and without overlaps, and of those that start at one place the longest. */
  wordsIn(text: string): FoundWord[] {
    const { pattern, openings } = this;
    const found: FoundWord[] = [];
    let key = 0;
    let free = 0;
    // It goes past the end, where a word that is shorter than an opening may stand.
    for (let at = 0; at < text.length + OPENING_UNITS - 1; at++) {
      key = withCode(key, at < text.length ? text.charCodeAt(at) : 0);
      const start = at + 1 - OPENING_UNITS;
      if (openings[key] === 0 || start < free) continue;
      pattern.lastIndex = start;
      if (!pattern.test(text)) continue;
      free = pattern.lastIndex;
      found.push({ start, word: text.slice(start, free) });
    }
    return found;
  }

  private mark(word: string, at: number, key: number): void {
    if (at === OPENING_UNITS) this.openings[key] = 1;
    else if (at >= word.length) for (let code = 0; code < CODES; code++) this.mark(word, at + 1, withCode(key, code));
    else {
      const letter = word.charAt(at);
      const keys = [letter.toLowerCase(), letter.toUpperCase()].map((one) => withCode(key, one.charCodeAt(0)));
      for (const next of new Set(keys)) this.mark(word, at + 1, next);
    }
  }
}

function withCode(key: number, code: number): number {
  return ((key << BITS) | (code & (CODES - 1))) & (OPENINGS - 1);
}
