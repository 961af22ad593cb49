import { isEmptied } from '../history/alerts';
import { bodyOf } from '../ops/noteText';
import { isList, isStatement, listsIn, notesNamedIn, trimmedLines } from './entryLines';
import type { Texts } from './files';

/** Tidying up takes a note or two. This many at once may be an accident, in a folder of any size. */
export const MANY_NOTES = 5;
const MIN_LOST_LINES = 3;

/**
 * The files of `before` whose text is gone from `after`: notes that were deleted or emptied, other than by a rename or
 * a move to the archive, and lists of which little is left.
 */
export function lostFiles(before: Texts, after: Texts): string[] {
  const changed = [...before].filter(([name, text]) => after.get(name) !== text && !isEmptied(text));
  const gone = changed.filter(([name, text]) => !isList(name, text) && isEmptied(after.get(name) ?? ''));
  const newBodies = new Set(
    gone.length === 0 ? [] : [...after].flatMap(([name, text]) => (before.has(name) ? [] : bodyOf(text))),
  );
  const notes = gone.filter(([, text]) => !newBodies.has(bodyOf(text)));
  const lists = changed.filter(([name, text]) => isList(name, text) && isGutted(name, before, after));
  return [...notes, ...lists].map(([name]) => name);
}

/** Whether the loss of these files is more than anyone would be expected to delete in passing. */
export function isMany(lost: readonly string[], before: Texts): boolean {
  if (lost.some((name) => isList(name, before.get(name) ?? ''))) return true;
  const notes = before.size - listsIn(before).length;
  return lost.length >= MANY_NOTES || (lost.length > 1 && lost.length * 2 > notes);
}

/** Lines that have moved to another file are not lost, and the entries of deleted notes are counted with those. */
function isGutted(list: string, before: Texts, after: Texts): boolean {
  const left = trimmedLines(after.get(list)).filter(isStatement).length;
  const lines = trimmedLines(bodyOf(before.get(list) ?? '')).filter(isStatement);
  if (lines.length <= left * 2) return false;
  const present = new Set([...after.values()].flatMap(trimmedLines));
  const isGone = (name: string): boolean => before.has(name) && !after.has(name);
  const lost = lines.filter((line) => !present.has(line) && !notesNamedIn(list, line).some(isGone));
  return lost.length >= MIN_LOST_LINES && lost.length > left * 2;
}
