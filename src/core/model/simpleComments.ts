import type { Span } from '../text/spans';

/** Alone on its line, with the line breaks that go with it. */
const COMMENT_LINE = /(?<![^\n])<!-- [^\n\r\u2028\u2029>]*-->(?:\n+|$)/g;
/** A tag, a fence, a quote, a link definition or an underline could take a comment in, and odd white space moves the ends of blocks. */
const MAY_ENCLOSE = /<|```|~~~|\]:|^[ \d.)*+-]*>|^[ =-]+$|[^\S \n]/m;
const MAX_UNITS = 100_000;

/**
 * The block comments of plain Markdown with LF, such as a file of synced rules, found many times faster than by the lexer.
 * Undefined for anything else.
 */
export function simpleComments(text: string): Span[] | undefined {
  if (text.length > MAX_UNITS || MAY_ENCLOSE.test(text.replace(COMMENT_LINE, '.\n'))) return undefined;
  return [...text.matchAll(COMMENT_LINE)].map(({ index, 0: { length } }) => ({ start: index, end: index + length }));
}
