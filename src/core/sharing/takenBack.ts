import { linesOnlyIn } from '../plan/merge';
import { isList, listsIn, notesNamedIn, trimmedLines } from './entryLines';
import type { Texts } from './files';
import { mergeList, mergeNote } from './mergeText';
import { settleMovedLines } from './movedLines';

/** One file's part in the undo of a sync. Null means that there is no such file. */
export interface Reverted {
  readonly name: string;
  readonly before: string | null;
  readonly after: string | null;
}

/** An undo that only brings text back is a way to recover it, and travels like any edit. */
export function takesFromOthers(undo: readonly Reverted[], base: Texts, mine: Texts): boolean {
  const linesIn = (texts: Texts): Set<string> => new Set([...texts.values()].flatMap(trimmedLines));
  const [shared, left] = [linesIn(base), linesIn(mine)];
  return undo.some(({ name, before, after }) => {
    if (after === null && base.has(name) && !mine.has(name)) return true;
    const removed = linesOnlyIn(before, after).map((line) => line.trim());
    const lostInFile = new Set(linesOnlyIn(base.get(name) ?? null, mine.get(name) ?? null).map((line) => line.trim()));
    return removed.some((line) => lostInFile.has(line) || (shared.has(line) && !left.has(line)));
  });
}

/** Makes an undone sync again in `texts`. Returns the notes that have been edited since, so that this fails. */
export function redo(undo: readonly Reverted[], texts: Map<string, string>, base: Texts): string[] {
  const sides = { base: new Map<string, string>(), mine: new Map(texts), theirs: new Map(base) };
  const clashing: string[] = [];
  for (const { name, before, after } of undo) {
    if (after !== null) sides.base.set(name, after);
    if (before === null) continue;
    sides.theirs.set(name, before);
    const now = texts.get(name);
    const versions = { base: after ?? undefined, local: now ?? '', incoming: before };
    if (now === undefined || now === after) texts.set(name, before);
    else if (isList(name, now)) texts.set(name, mergeList(versions).text);
    else {
      const text = mergeNote(versions);
      if (text === undefined) clashing.push(name);
      else texts.set(name, text);
    }
  }
  // The folder may have been fitted since.
  settleMovedLines(texts, sides);
  // What the undo has brought back goes again, unless it or its entry has been edited.
  const listed = new Set(listsIn(texts).flatMap(([list, text]) => notesNamedIn(list, text)));
  for (const { name, before, after } of undo)
    if (before === null && texts.get(name) === after && !base.has(name) && !listed.has(name)) texts.delete(name);
  return clashing;
}
