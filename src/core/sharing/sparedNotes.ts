import { listsIn, notesNamedIn, trimmedLines } from './entryLines';
import type { Texts } from './files';
import { partlyChanged } from './partialChange';
import type { Sides } from './renames';

/** An edit outlives a deletion. So does a note whose entry was edited, which would otherwise lead nowhere. */
export function editedAndDeleted({ base, mine, theirs }: Sides): string[] {
  const editedIn = (editor: Texts, deleter: Texts): string[] => {
    const deleted = [...base.keys()].filter((name) => editor.has(name) && !deleter.has(name));
    if (deleted.length === 0) return [];
    const known = entriesIn(base);
    const withNewEntry = new Set([...entriesIn(editor)].flatMap(([entry, name]) => (known.has(entry) ? [] : name)));
    return deleted.filter((name) => editor.get(name) !== base.get(name) || withNewEntry.has(name));
  };
  return [...editedIn(mine, theirs), ...editedIn(theirs, mine)];
}

/** The note that each line of a list names first. The same line means another note in the archive's index. */
function entriesIn(texts: Texts): Map<string, string> {
  const entries = new Map<string, string>();
  for (const [list, text] of listsIn(texts))
    for (const line of trimmedLines(text)) {
      const [name] = notesNamedIn(list, line);
      if (name !== undefined) entries.set(`${name}\n${line}`, name);
    }
  return entries;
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
