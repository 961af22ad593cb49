import { BOM, type Span } from './spans';

/** Each line with its line end. As for Claude Code, only LF ends a line. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** For a reader who takes a lone CR for a line end too. Every offset stays. */
export function withoutLoneCr(text: string): string {
  return text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
}

export function withoutEnd(line: string): string {
  return line.replace(/\r?\n$/, '');
}

/** Whether a line belongs to the list item above it. */
export function isIndented(line = ''): boolean {
  return /^[ \t]+\S/.test(line);
}

/** The line end that new lines in this text get. */
export function eolOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

export function withEol(text: string, eol: string): string {
  return text.replace(/\r?\n/g, eol);
}

export function bomOf(text: string): string {
  return text.startsWith(BOM) ? BOM : '';
}

export function withoutBom(text: string): string {
  return text.slice(bomOf(text).length);
}

/** With its last line ended, so that another can follow. */
export function ended(text: string, eol: string): string {
  return withoutBom(text) === '' || text.endsWith('\n') ? text : text + eol;
}

/** Adds a block at the end, after a blank line, and with the line ends of `text`. */
export function appendBlock(text: string, block: string): string {
  const eol = eolOf(text.includes('\n') ? text : block);
  const start = ended(text, eol);
  const gap = withoutBom(start) === '' || /\n[ \t\r]*\n$/.test(start) ? '' : eol;
  return start + gap + ended(withEol(block, eol), eol);
}

/** The whole lines that a span touches, with the last line end. */
export function wholeLines(text: string, { start, end }: Span): Span {
  const first = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  const last = text.indexOf('\n', Math.max(start, end - 1));
  return { start: Math.max(first, bomOf(text).length), end: last < 0 ? text.length : last + 1 };
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}
