import { listsIn, notesNamedIn, trimmedLines } from './entryLines';
import type { Texts } from './files';
import { partlyChanged } from './partialChange';
import type { Sides } from './renames';

/** An edit outlives a deletion. So does a note whose entry was edited, which would otherwise lead nowhere. */
export function editedAndDeleted({ base, mine, theirs }: Sides): string[] {
  const editedIn = (editor: Texts, deleter: Texts): string[] => {
    const deleted = [...base.keys()].filter((name) => editor.has(name) && !deleter.has(name));
    if (deleted.length === 0) return [];
    const known = new Set(listsIn(base).flatMap(([, text]) => trimmedLines(text)));
    const withNewEntry = new Set(
      listsIn(editor).flatMap(([list, text]) =>
        trimmedLines(text).flatMap((line) => (known.has(line) ? [] : notesNamedIn(list, line).slice(0, 1))),
      ),
    );
    return deleted.filter((name) => editor.get(name) !== base.get(name) || withNewEntry.has(name));
  };
  return [...editedIn(mine, theirs), ...editedIn(theirs, mine)];
}

/** Puts the entries of these notes back into the lists of the side that has taken them out. */
export function keepEntries({ base, mine, theirs }: Sides, names: ReadonlySet<string>): void {
  if (names.size === 0) return;
  for (const side of [mine, theirs]) {
    const listed = new Set(listsIn(side).flatMap(([list, text]) => notesNamedIn(list, text)));
    for (const [list, old] of listsIn(base).filter(([name]) => !names.has(name))) {
      const keeps = (line: string): boolean =>
        notesNamedIn(list, line).some((name) => names.has(name) && !listed.has(name));
      const text = side.get(list);
      if (keeps(old)) side.set(list, text === undefined ? old : (partlyChanged(old, text, { keeps }) ?? text));
    }
  }
}
