import type { Span } from '../text/spans';

export interface Edit extends Span {
  readonly text: string;
}

/** Every other byte stays. Of edits that overlap, only the first is made. */
export function splice(text: string, edits: readonly Edit[]): string {
  let result = '';
  let at = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < at) continue;
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at);
}

export function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

export function replace({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}

/** Takes whole lines out, and with them a blank line that would be left beside another. */
export function removeLines(text: string, { start, end }: Span): Edit {
  const blankAbove = /\n[ \t\r]*\n$/.test(text.slice(Math.max(0, start - 100), start));
  const blankBelow = /^[ \t\r]*\n/.exec(text.slice(end, end + 100))?.[0] ?? '';
  return replace({ start, end: end + (blankAbove ? blankBelow.length : 0) }, '');
}

/** The one edit that turns `before` into `after`. It splits neither a CRLF nor a surrogate pair. */
export function editBetween(before: string, after: string): Edit {
  const splitsPair = (at: number): boolean => /^(?:\r\n|.[\uDC00-\uDFFF])$/s.test(before.slice(at - 1, at + 1));
  const most = Math.min(before.length, after.length);
  let start = 0;
  while (start < most && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  if (splitsPair(start)) start--;
  let tail = 0;
  const fromEnd = (text: string): number => text.charCodeAt(text.length - 1 - tail);
  while (tail < most - start && fromEnd(before) === fromEnd(after)) tail++;
  if (tail > 0 && splitsPair(before.length - tail)) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
