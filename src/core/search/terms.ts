import { irregularForms, stemOf } from './english';

/** Scripts that are written without spaces: Thai and Lao, kana, ideographs and Hangul. */
const UNSPACED = '\\u0E00-\\u0EFF\\u3005\\u3041-\\u3096\\u30A1-\\u30FA\\u30FC\\u3400-\\u9FFF\\uAC00-\\uD7A3';
const WORD_CHARACTER = '[\\p{L}\\p{N}\\p{M}_]';
const WORD = new RegExp(`${WORD_CHARACTER}+`, 'gu');
const WORD_AROUND = new RegExp(`(?<=(${WORD_CHARACTER}*))${WORD_CHARACTER}*`, 'uy');
const RUNS = new RegExp(`([${UNSPACED}]+)|[^${UNSPACED}]+`, 'g');
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`);
/** A character that folding may turn into another. */
const FOLDED = `[^\\0-\\x7F\\u2000-\\u206F\\u3000-\\u3004\\u3008-\\u3020\\uFF01-\\uFF0F\\uFF1A-\\uFF20${UNSPACED}]`;
const PART_BREAK =
  /_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\d)|(?<=\d)(?=\p{Lu}\p{Ll})/u;
/** Unicode does not take these apart. */
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', ł: 'l', ø: 'o', đ: 'd', æ: 'ae', œ: 'oe' };
/** A longer word is a hash or encoded data. */
const MAX_WORD_UNITS = 100;
const MAX_REMEMBERED = 200_000;
const CUE_UNITS = 4;

export type OnTerm = (term: string, offset: number) => void;

const remembered = new Map<string, readonly string[]>();

/** Calls `take` for each term of a text, with the offset of its word. With `cues`, only for words that they find. */
export function eachTerm(text: string, take: OnTerm, cues?: RegExp): void {
  const pattern = cues ?? WORD;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    let [word, start] = [match[0], match.index];
    if (cues) {
      WORD_AROUND.lastIndex = start;
      const [rest = '', lead = ''] = WORD_AROUND.exec(text) ?? [];
      if (rest === '') continue;
      [word, start, cues.lastIndex] = [lead + rest, start - lead.length, start + rest.length];
    }
    const known = remembered.get(word);
    if (known) for (const term of known) take(term, start);
    else takeWord(word, start, take);
  }
}

export function termsIn(text: string): string[] {
  const terms: string[] = [];
  eachTerm(text, (term) => terms.push(term));
  return terms;
}

/** Finds every word that has one of these terms, or a term that starts like one, and few others. */
export function cuesFor(terms: readonly string[]): RegExp {
  const cues = terms.flatMap((term) => {
    if (HAS_UNSPACED.test(term)) return term;
    // A stem may end in another letter than its word.
    const start = [...term].slice(0, Math.max(1, Math.min(CUE_UNITS, term.length - 1)));
    return [start.join('_*'), ...irregularForms(start.join(''))];
  });
  return new RegExp([...new Set(cues), FOLDED].join('|'), 'gi');
}

export function isUnspaced(term: string): boolean {
  return HAS_UNSPACED.test(term);
}

/** Where nothing parts the words, each pair of neighbours stands for one. */
function takeWord(word: string, start: number, take: OnTerm): void {
  const folded = word.normalize('NFKC');
  if (!HAS_UNSPACED.test(folded)) {
    const terms = termsOf(folded);
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    if (word.length <= MAX_WORD_UNITS) remembered.set(copyOf(word), terms.map(copyOf));
    for (const term of terms) take(term, start);
    return;
  }
  for (const { 0: run, 1: unspaced, index } of folded.matchAll(RUNS)) {
    const at = (offset: number): number => start + Math.min(index + offset, word.length - 1);
    if (!unspaced) for (const term of termsOf(run)) take(term, at(0));
    else
      for (let offset = 0; offset < Math.max(1, run.length - 1); offset++)
        take(run.slice(offset, offset + 2), at(offset));
  }
}

/** A part of a string keeps the whole of it in memory. */
function copyOf(part: string): string {
  return ` ${part}`.slice(1);
}

/** An identifier counts as each of its parts and as their whole, so `retry_policy` finds `RetryPolicy`. */
function termsOf(word: string): string[] {
  if (word.length > MAX_WORD_UNITS) return [];
  const parts = word
    .normalize('NFD')
    .replace(/[\u0300-\u036F]/g, '')
    .replace(/[ßłøđæœŁØĐÆŒ]/g, (letter) => PLAIN_LETTERS[letter.toLowerCase()] ?? letter)
    .split(PART_BREAK)
    .filter((part) => part !== '')
    .map((part) => part.toLowerCase());
  return [...parts, ...(parts.length > 1 ? [parts.join('')] : [])].flatMap((part) =>
    /^[a-z]$/.test(part) ? [] : (stemOf(part) ?? []),
  );
}
