// Reads where a value starts and ends, among the quotes, markup and punctuation around it.
import { lineFrom } from './secret';

/** The rest of a longer key is found by its randomness. */
export const MAX_VALUE_UNITS = 300;

/** In backticks, quotes of any language, or bold. */
const QUOTED =
  /^(?:[*_]{0,2}`+["']?([^`\n]+?)["']?`|[bru]?"(?! )([^"\n]+)"|[bru]?'(?! )([^'\n]+)'|\*\*([^*\s]+)\*\*|[“„«「‘]([^”“»」’\n]+)[”“»」’])/d;
/** A name in backticks, or a word without quotes in it. */
const WORD = /`([^`\s]{8,})`|[!#-&(-_a-~]{8,}/g;
const NEXT_SETTING = /[;,&][A-Za-z]\w{2,}=.*|;[A-Z][a-z]{3,}$|<\/.*|`.*|\\n.*/;
const NEXT_PARAMETER = /[&#"'`].*/;

export interface Value {
  readonly start: number;
  readonly text: string;
  readonly isQuoted: boolean;
}

/** The value that starts at an offset. `before` is its line so far, which shows a code span or a query that is open. */
export function valueAt(text: string, offset: number, before = ''): Value | undefined {
  const rest = lineFrom(text, offset, MAX_VALUE_UNITS);
  const closesCode = rest.startsWith('`') && before.split('`').length % 2 === 0;
  const [from, to] = (closesCode ? undefined : QUOTED.exec(rest)?.indices?.slice(1).find(Boolean)) ?? [];
  if (from !== undefined) return { start: offset + from, text: rest.slice(from, to), isQuoted: true };
  const word = /^[!-~]*/.exec(rest)?.[0] ?? '';
  const bare = withoutPunctuation(word.replace(/[?&][\w-]*=$/.test(before) ? NEXT_PARAMETER : NEXT_SETTING, ''));
  return bare === '' ? undefined : { start: offset, text: bare, isQuoted: false };
}

/** The words of a sentence that are long enough for a secret. `offset` is where the sentence starts. */
export function valuesIn(sentence: string, offset: number): Value[] {
  return [...sentence.matchAll(WORD)].map(({ 0: word, 1: code, index }) => {
    if (code !== undefined) return { start: offset + index + 1, text: code, isQuoted: true };
    const opening = word.search(/[^(*[]|$/);
    return { start: offset + index + opening, text: withoutPunctuation(word.slice(opening)), isQuoted: false };
  });
}

/** Whether only a closing quote, a comment or a remark in brackets follows it on its line. */
export function endsLine(text: string, value: Value): boolean {
  return /^["'`*)]{0,2}[.,]?(?:[ \t|]*$| +[(#])/.test(lineFrom(text, value.start + value.text.length, 20));
}

/** A closing bracket stays if the word has opened one. */
export function withoutPunctuation(word: string): string {
  const marks = /[([{]/.test(word) ? '"\'.,;:|\\' : '"\'.,;:|\\)]}';
  let end = word.length;
  while (end > 0) {
    if (word.endsWith('**', end)) end -= 2;
    else if (marks.includes(word.charAt(end - 1))) end -= 1;
    else break;
  }
  return word.slice(0, end);
}
