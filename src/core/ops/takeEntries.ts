import { groupBy } from '../lists';
import { type Entry, type EntryList, entriesOf, headingOf, isListed, overflowNotes, pinMarkIn } from '../model/entries';
import { fileReferences } from '../model/fileReferences';
import type { Memory } from '../model/memory';
import type { NoteReference } from '../model/noteReferences';
import type { Note } from '../model/notes';
import { shortForms } from '../model/shortenedEntries';
import type { World } from '../model/world';
import type { Draft } from '../plan/draft';
import { splice } from '../plan/edits';
import { Refusal } from '../refusal';
import { ended, eolOf } from '../text/lines';
import { definitionsIn, holds, partOf } from './links';
import { listsOf, pinFor, standAlone } from './listEdits';
import { withEmptied, withoutEntries } from './listPieces';

interface Taken {
  /** Empty if the note has no entry of its own. Their links start at the memory folder. */
  readonly lines: string;
  /** The heading that the first stood under, or '' for none. */
  readonly section?: string;
}

interface Taking {
  readonly remove?: boolean;
  /** An entry with facts nested in it stays, because it is not going anywhere that Claude looks. */
  readonly bareOnly?: boolean;
  /** A heading stays even if nothing is left under it. */
  readonly keepHeadings?: boolean;
}

const HAS_NESTED = /\n\s*(?:[-*+] |\d+[.)] |```|\n\s*\S)/;

/** The entries that are about these notes. Unless `remove` is false, they leave their files. */
export function takeEntries(
  draft: Draft,
  memory: Memory,
  notes: readonly string[],
  { remove = true, bareOnly, keepHeadings }: Taking = {},
): Taken {
  const { world } = draft;
  const lists = linkedLists(draft, memory);
  const own = entriesAbout(lists, notes, bareOnly).filter(({ entry }) => !isDefinition(entry));
  for (const [list, found] of remove ? groupBy(own, (each) => each.list) : []) {
    const entries = found.map(({ entry }) => entry);
    draft.write(list.path, withoutEntries(list, keepHeadings ? new Set(entries) : withEmptied(list, entries)));
  }
  // Of an entry that Fit to Budget has shortened, the full line stands for both.
  const fullOf = shortForms(lists);
  const isOwn = new Set<Entry | undefined>(own.map(({ entry }) => entry));
  const shortened = own.filter(({ entry }) => isOwn.has(fullOf.get(entry))).map(({ entry }) => entry);
  const lines = own
    .filter(({ entry }) => !shortened.includes(entry))
    .map(({ list, entry }) => {
      const text = partOf(world, list.text, entry.block);
      const takesPin = !pinMarkIn(entry) && shortened.some((short) => fullOf.get(short) === entry && pinMarkIn(short));
      return ended(standAlone(list, entry, takesPin ? splice(text, [pinFor(text)]) : text), eolOf(list.text));
    });
  const [first] = own;
  return { lines: lines.join(''), section: first && (headingOf(first.list, first.entry) ?? '') };
}

export function requireOrdinary({ world }: Draft, memory: Memory, note: Note): void {
  if (!overflowNotes(world, memory).some(({ path }) => path === note.path)) return;
  throw new Refusal('bad-input', `${note.name} holds entries of MEMORY.md. Without it, Claude would lose their notes.`);
}

export function linkedLists(draft: Draft, memory: Memory): EntryList[] {
  const drafted = memory.in(draft.world);
  return listsOf(draft, memory).map((list) => withAllLinks(draft.world, drafted, list));
}

/** A list whose entries also know of the archived notes that they name, and of links that go through a label. */
export function withAllLinks(world: World, memory: Memory, list: EntryList): EntryList {
  const definitions = definitionsIn(world, list.text);
  const references = fileReferences(world, { path: list.path, memory }, list.text)
    .flatMap((reference): NoteReference[] => {
      const { target = '' } = reference;
      const note = memory.noteAt(target) ?? memory.archive.noteAt(target);
      if (!note || note.path === list.path) return [];
      const uses = definitions.find((definition) => holds(definition, reference))?.uses ?? [];
      return [reference, ...uses].map(({ start, end }) => ({ ...reference, start, end, target: note.path }));
    })
    .sort((a, b) => a.start - b.start);
  const blocks = list.entries.map(({ block }) => block);
  return { ...list, entries: entriesOf(list.text, blocks, references) };
}

/** An entry that is all there is to lead to another note is not about this one alone. */
export function entriesAbout(
  lists: readonly EntryList[],
  notes: readonly string[],
  bareOnly = false,
): { list: EntryList; entry: Entry }[] {
  const wanted = new Set(notes);
  const isWanted = (entry: Entry, note = ''): boolean => wanted.has(note) && isAbout(entry, note);
  const withOwnEntry = new Set(lists.flatMap(({ entries }) => entries.map(({ references }) => references[0]?.target)));
  return lists.flatMap((list) => {
    const parents = new Set(list.entries.map(({ block }) => block.parent));
    return list.entries
      .filter(
        (entry) =>
          isWanted(entry, entry.references[0]?.target) &&
          !parents.has(entry.block) &&
          entry.references.every(({ target }) => withOwnEntry.has(target)) &&
          !(bareOnly && HAS_NESTED.test(entry.text)),
      )
      .map((entry) => ({ list, entry }));
  });
}

export function isDefinition({ text }: Pick<Entry, 'text'>): boolean {
  return /^ {0,3}\[[^[\]\n]+\]:[ \t]/.test(text);
}

/** A sentence that ends with "see the note" is a fact of its own, and a row of links is about each of them. */
export function isAbout(entry: Entry, note: string): boolean {
  const { block, text, references } = entry;
  const [first] = references;
  if (!isListed(entry) || first?.target !== note) return false;
  const wordsIn = (start: number, end: number): number =>
    text
      .slice(start - block.start, Math.min(end - block.start, start - block.start + 2000))
      .replace(/(?:\[|<a\s)[^\n]*$/, '')
      .match(/\p{L}+/gu)?.length ?? 0;
  const other = references.find(({ target }) => target !== note);
  return (
    (block.kind === 'row' || wordsIn(block.start, first.start - (first.lead?.length ?? 0)) <= 1) &&
    (!other || wordsIn(first.end, other.start) > 1)
  );
}
