import { type Entry, type EntryList, headingOf, isListed, overflowNotes } from '../model/entries';
import type { Memory } from '../model/memory';
import type { Note } from '../model/notes';
import type { Draft } from '../plan/draft';
import { removeLines, splice } from '../plan/edits';
import { Refusal } from '../refusal';
import { ended, eolOf } from '../text/lines';

import { retarget, unlink } from './links';
import { listsOf, standAlone } from './listEdits';

interface Taken {
  /** Empty if the note has no entry of its own. */
  readonly lines: string;
  /** The heading that the first stood under, or '' for none. */
  readonly section?: string;
}

interface Taking {
  /** What the note is going to be called. */
  readonly name?: string;
  readonly remove?: boolean;
  /** They go where the other notes that they mention are not. */
  readonly abroad?: boolean;
  /** An entry with facts nested in it stays, because it is not going anywhere that Claude looks. */
  readonly bareOnly?: boolean;
}

/** The entries that are about one note. Unless `remove` is false, they leave their files. */
export function takeEntries(
  draft: Draft,
  folder: Memory,
  note: Note,
  { name = note.name, remove = true, abroad, bareOnly }: Taking = {},
): Taken {
  const { world } = draft;
  const lists = listsOf(draft, folder);
  const withOwnEntry = new Set(lists.flatMap(({ entries }) => entries.map(({ references }) => references[0]?.target)));
  let lines = '';
  let section: string | undefined;
  for (const list of lists) {
    const parents = new Set(list.entries.map(({ block }) => block.parent));
    const own = list.entries.filter(
      (entry) =>
        isAbout(entry, note.path) &&
        !parents.has(entry.block) &&
        entry.references.every(({ target }) => withOwnEntry.has(target)) &&
        !(bareOnly && /\n\s*(?:[-*+] |\d+[.)] |```|\n\s*\S)/.test(entry.text)),
    );
    for (const entry of own) {
      lines += ended(standAlone(list, entry, rewritten(list, entry)), eolOf(list.text));
      section ??= headingOf(list, entry) ?? '';
    }
    if (remove)
      draft.edit(
        list.path,
        own.map(({ block }) => removeLines(list.text, block)),
      );
  }
  return { lines, section };

  function rewritten({ path, text }: EntryList, { block, references }: Entry): string {
    const edits = references.flatMap((reference) => {
      if (reference.target !== note.path) return (abroad && unlink(reference, path, text)) || [];
      return name === note.name ? [] : retarget(world, reference, path, world.paths.join(folder.dir, name));
    });
    const inEntry = edits.map((edit) => ({ ...edit, start: edit.start - block.start, end: edit.end - block.start }));
    return splice(
      text.slice(block.start, block.end),
      inEntry.filter(({ start }) => start >= 0),
    );
  }
}

export function requireOrdinary({ world }: Draft, memory: Memory, note: Note): void {
  if (!overflowNotes(world, memory).some(({ path }) => path === note.path)) return;
  throw new Refusal('bad-input', `${note.name} holds entries of MEMORY.md. Without it, Claude would lose their notes.`);
}

/** A sentence that ends with "see the note" is a fact of its own, and a row of links is about each of them. */
function isAbout(entry: Entry, note: string): boolean {
  const { block, text, references } = entry;
  const [first] = references;
  if (!isListed(entry) || first?.target !== note) return false;
  const wordsIn = (start: number, end: number): number =>
    text
      .slice(start - block.start, Math.min(end - block.start, start - block.start + 2000))
      .replace(/\[[^\n]*$/, '')
      .match(/\p{L}+/gu)?.length ?? 0;
  const other = references.find(({ target }) => target !== note);
  return (
    (block.kind === 'row' || wordsIn(block.start, first.start) <= 1) && (!other || wordsIn(first.end, other.start) > 1)
  );
}
