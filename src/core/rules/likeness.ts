// When two passages say the same, or nearly so.
import { anyWord, BAN } from './cues';

const MARKS = /^\s*(?:#{1,6}\s|[-*+]\s|\d+[.)]\s)|^[ \t]*>|\n\s*(?:[=-]+\s*$|[|: -]*-[|: -]*$)/g;
const EMPHASIS = /(?<![\p{L}\p{N}/*])(\*{1,3}|_{1,2})(?=[^\s*/.])([^*]{0,300}?[^\s*/])\1(?![A-Za-z0-9/*])/gu;
const DISAPPROVES = anyWord('not, no, anti-?patterns?, bad, wrong, incorrect');
/** A longer label is a sentence, in which a "not" says little about the list below it. */
const MAX_LABEL_UNITS = 80;
const MIN_SENTENCE_UNITS = 10;
const STEM_UNITS = 4;

/** Text that is pasted from a web page has no-break spaces. The result has the same length. */
export function withPlainSpaces(text: string): string {
  return text.replace(/[\u00A0\u2007\u202F]/g, ' ');
}

/** Wrapping, bullets, emphasis, letter case outside code, a table's padding and the way up to a linked file do not count. */
export function proseKey(text: string): string {
  const code: string[] = [];
  return withPlainSpaces(text)
    .normalize()
    .replace(MARKS, '')
    .replace(/\n[ \t]*>/g, '\n')
    .replace(/\s+/g, ' ')
    .replace(/`+([^`]+)`+/g, (_, inside: string) => `\0${code.push(inside) - 1}\0`)
    .replace(EMPHASIS, '$2')
    .replace(/\\(?=[*_#[\]])/g, '')
    .replace(/(?<=\]\(|@)(?:\.\.?\/)+/g, '')
    .replace(/ ?\| ?/g, '|')
    .toLowerCase()
    .replace(/\0(\d+)\0/g, (_, at: string) => code[Number(at)] ?? '')
    .trim()
    .replace(/[.:;。：]$/, '');
}

/** The lines between the fences, without the margin of the block. */
export function codeKey(text: string): string {
  const lines = withPlainSpaces(text)
    .split('\n')
    .map((line) => line.trimEnd());
  const margin = Math.max(0, lines[0]?.search(/\S/) ?? 0);
  return lines
    .filter((line, at) => line !== '' && !((at === 0 || at === lines.length - 1) && /^\s*(?:```|~~~)/.test(line)))
    .map((line) => line.slice(Math.min(margin, line.search(/\S/))))
    .join('\n');
}

export function forbids(key: string): boolean {
  const end = key.slice(-MAX_LABEL_UNITS);
  return BAN.test(end) || DISAPPROVES.test(end);
}

export function wordsOf(key: string): ReadonlySet<string> {
  return new Set(key.toLowerCase().match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{N}])+/gu));
}

/** From 0, for no word in common, to 1. A word counts by its length, since any two sentences share "the" and "of". */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const { common, own, other } = lettersIn(a, b);
  return (2 * common) / Math.max(1, own + other);
}

/** From 0 to 1: how much of the shorter text is in the longer, with words counted as for `likeness`. */
export function inclusion(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const { common, own, other } = lettersIn(a, b);
  return common / Math.max(1, Math.min(own, other));
}

function lettersIn(a: ReadonlySet<string>, b: ReadonlySet<string>): Record<'common' | 'own' | 'other', number> {
  const letters = { common: 0, own: 0, other: 0 };
  for (const word of a) {
    letters.own += word.length;
    if (b.has(word)) letters.common += word.length;
  }
  for (const word of b) letters.other += word.length;
  return letters;
}

/** As "Tests" and "Testing" do. */
export function shareStem(a: string, b: string): boolean {
  const stems = new Set([...wordsOf(a)].map((word) => word.slice(0, STEM_UNITS)));
  return [...wordsOf(b)].some((word) => word.length >= STEM_UNITS && stems.has(word.slice(0, STEM_UNITS)));
}

/** Whether `part` is whole sentences of `whole`. "Use npm" is no part of "Never use npm". */
export function hasSentences(whole: string, part: string): boolean {
  const at = part.length >= MIN_SENTENCE_UNITS ? whole.indexOf(part) : -1;
  if (at < 0) return false;
  const opens = at === 0 || /(?:[.!?] |。 ?)$/.test(whole.slice(Math.max(0, at - 2), at));
  return opens && /^(?:$|[.!] |。)/.test(whole.slice(at + part.length, at + part.length + 2));
}

/** Whether `whole` is the code `part` with more lines, or with comments at their ends. */
export function hasLines(whole: string, part: string): boolean {
  // A tree of folders draws its last entry differently, until another follows.
  const linesOf = (code: string): string[] => code.replaceAll('└', '├').split('\n');
  const wanted = linesOf(part);
  let found = 0;
  for (const line of linesOf(whole))
    if ([line, line.replace(/(?<=\S) +# .*/, '')].includes(wanted[found] ?? '')) found++;
  return found >= wanted.length;
}

/** What a passage is about, if it opens with a term in bold or in code, or is a row of a table. */
export function termOf(text: string): string | undefined {
  const term = /^\s*(?:(?:[-*+]|\d+[.)]) +)?(\*\*[^*]+\*\*|`[^`]+`(?= ?[-–—:])|\|[^|]+\|)/.exec(text)?.[1];
  return term && proseKey(term);
}
