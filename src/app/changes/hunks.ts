import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { editBetween } from '../../core/plan/edits';
import { MAX_DIFFERENCES } from '../../core/plan/merge';
import { splitLines } from '../../core/text/lines';
import type { Span } from '../../core/text/spans';

const CONTEXT_LINES = 3;
/** Among equal lines, a comparison may place a change a little outside the part that differs. */
const MARGIN_LINES = 100;

/** Those of a unified diff. Texts that differ in too many lines get one, which replaces the whole file. */
export function hunksOf(before: string, after: string): StructuredPatchHunk[] {
  // A file may have tens of megabytes that stay as they are.
  const { start, end } = withMargin(before, editBetween(before, after));
  const [old, fresh] = [before.slice(start, end), after.slice(start, end + after.length - before.length)];
  const patch = structuredPatch('', '', old, fresh, '', '', { context: CONTEXT_LINES, maxEditLength: MAX_DIFFERENCES });
  if (!patch) return [wholeFile(before, after)];
  const above = before.slice(0, start).split('\n').length - 1;
  return patch.hunks.map((hunk) => ({ ...hunk, oldStart: hunk.oldStart + above, newStart: hunk.newStart + above }));
}

function withMargin(text: string, span: Span): Span {
  let { start, end } = span;
  for (let line = 0; line < MARGIN_LINES; line++) {
    start = start < 2 ? 0 : text.lastIndexOf('\n', start - 2) + 1;
    end = text.indexOf('\n', end) + 1 || text.length;
  }
  return { start, end };
}

function wholeFile(before: string, after: string): StructuredPatchHunk {
  const marked = (mark: string, text: string): string[] =>
    splitLines(text).map((line) => mark + line.replace(/\n$/, ''));
  const [removed, added] = [marked('-', before), marked('+', after)];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added] };
}
