import { findHeader } from '../text/frontMatter';
import { splitLines } from '../text/lines';
import { hasSameFields, stampedLike } from '../text/stamps';
import { type Conflict, merge, mergeKeepingBoth } from './merge';

/** The same as `merge`, except that what Claude Code does to a header at each write counts as no edit. */
export function mergeStamped(base: string, current: string, target: string): string | Conflict {
  if (!hasSameFields(base, current)) return merge(stampedLike(base, current), current, stampedLike(target, current));
  const [was, is] = [partsOf(base), partsOf(current)];
  if (was.body === is.body) return target;
  const result = merge(base, was.header + is.body, target);
  if (typeof result !== 'string')
    return { line: result.line + splitLines(is.header).length - splitLines(was.header).length };
  return withLaterStamp(result, current);
}

/**
 * Where both have changed one line of the body, both lines stay. A header can hold a field only once, so one that
 * does not merge stays as it is now, and `keptHeader` says so.
 */
export function mergeStampedKeepingBoth(
  base: string,
  current: string,
  target: string,
): { text: string; keptHeader: boolean } {
  const [was, is, wanted] = [partsOf(base), partsOf(current), partsOf(target)];
  const header = mergeStamped(was.header, is.header, wanted.header);
  const keptHeader = typeof header !== 'string';
  const body = mergeKeepingBoth(was.body, is.body, wanted.body);
  return { text: withLaterStamp((keptHeader ? is.header : header) + body, current), keptHeader };
}

/** What a later write has added stays in the note, and so does the stamp of that write. */
function withLaterStamp(merged: string, current: string): string {
  if (!hasSameFields(merged, current)) return stampedLike(merged, current);
  return partsOf(current).header + partsOf(merged).body;
}

/** The header takes in the blank lines after it, but not the indentation of the first line of the body. */
export function partsOf(text: string): { header: string; body: string } {
  const end = text.slice(0, findHeader(text)?.removed.end ?? 0).replace(/(?<=\n)[ \t]+$/, '').length;
  return { header: text.slice(0, end), body: text.slice(end) };
}
