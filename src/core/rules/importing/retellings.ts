// Finds the lines that another file says in other words, wherever it has them.
import { remember } from '../../lists';
import { inclusion, wordsOf } from '../likeness';

/** The share of the shorter sentence that the longer one has. */
const RETOLD = 0.65;
/** Fewer words are alike by chance, and so is a short sentence with a much longer one. */
const MIN_COMMON = 3;
const MAX_RATIO = 3;
/** A word that more sentences have than this says nothing about one of them. */
const MAX_HOLDERS = 40;
const STEM_UNITS = 6;
const FILLER = /^(?:[a-z\d]{1,2}|the|and|for|with|that|this|are|from|you|your|when|all|use|not)$/;

interface Sentence<Line> {
  readonly line: Line;
  readonly stems: ReadonlySet<string>;
}

/** Gives, for a text, those of the lines that say mostly the same, whole or in one sentence. */
export function retellingsAmong<Line extends { readonly text: string }>(
  lines: readonly Line[],
): (text: string) => Line[] {
  const holders = new Map<string, Sentence<Line>[]>();
  for (const line of lines)
    for (const text of new Set([line.text, ...line.text.split(/[.!?] |。/)])) {
      const sentence = { line, stems: stemsOf(text) };
      for (const stem of sentence.stems) remember(holders, stem, () => []).push(sentence);
    }
  return (text) => {
    const own = stemsOf(text);
    const telling = [...own].map((stem) => holders.get(stem) ?? []).filter(({ length }) => length <= MAX_HOLDERS);
    return [...new Set(telling.flat())].flatMap(({ line, stems }) => (areAlike(own, stems) ? [line] : []));
  };
}

function areAlike(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return (
    Math.max(a.size, b.size) <= MAX_RATIO * Math.min(a.size, b.size) &&
    inclusion(a, b) >= RETOLD &&
    [...a].filter((stem) => b.has(stem)).length >= MIN_COMMON
  );
}

/** Two rules that name one path or command may say quite different things about it, so such a name counts as one word. */
function stemsOf(text: string): Set<string> {
  const words = [...wordsOf(text.replace(/(?<=\w)[/._-]+(?=\w)/g, ''))];
  return new Set(words.flatMap((word) => (FILLER.test(word) ? [] : word.slice(0, STEM_UNITS))));
}
