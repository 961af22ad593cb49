// An undo takes lines back one for one. Since the change, a note's entry may have been written, reworded, moved or
// removed by some other change. This brings the index in line with the notes that the undo removes or brings back.
import { firstOfEach } from '../lists';
import { listFiles, withIndex } from '../model/entries';
import { Memory } from '../model/memory';
import { noteReferences } from '../model/noteReferences';
import { readNote } from '../model/notes';
import type { World } from '../model/world';
import { retarget, unlink } from '../ops/links';
import { takeEntries } from '../ops/takeEntries';
import { Draft } from '../plan/draft';
import { mergeKeepingBoth } from '../plan/merge';
import { Overlay } from '../plan/overlay';
import type { FileChange, Plan } from '../plan/plan';
import { Refusal } from '../refusal';
import { count, firstInWords } from '../text/figures';
import { bomOf } from '../text/lines';
import { IndexEdit, linesOf } from './indexEdit';
import { isList, noteKey, notesNamedIn } from './listedNotes';

/** What the history knows of one memory folder. Each `path` is that of a file which the undo changes. */
export interface Past {
  /** Whether the index named this note even before the change that made it. */
  wasListed(path: string): boolean;
  /** The last text of an index that had the entry of this deleted note. */
  lastListing(path: string): string | undefined;
  /** The notes whose deletion has been undone. */
  restored(): readonly string[];
  /** The keys of the notes that have gone since the change to this index. */
  goneSince(path: string): ReadonlySet<string>;
  /** Whether the change to this index was someone else's. */
  isOthers(path: string): boolean;
}

/** The changes that follow on `changes`, which are those of an undo in one memory folder. */
export function mendIndex(
  world: World,
  folder: Pick<Memory, 'dir' | 'owner'>,
  changes: readonly FileChange[],
  past: Past,
): Plan {
  const { files, paths } = world;
  const isListChange = ({ path, before, after }: FileChange): boolean =>
    isList(paths, folder.dir, path, () => after ?? before);
  const [lists, notes] = [changes.filter(isListChange), changes.filter((change) => !isListChange(change))];
  if (lists.length === 0 && notes.every(({ before, after }) => before !== null && after !== null))
    return { title: '', changes: [], notes: [] };
  // A reference is known by the note that it leads to, so the notes that go stay in place for now.
  const overlay = new Overlay(world);
  for (const change of changes) if (change.after !== null || isListChange(change)) overlay.set(change);
  const draft = new Draft({ ...world, files: overlay }, (path) => {
    if (overlay.realPath(path) !== path) throw new Refusal('not-writable', `${path} is a link.`);
  });
  const memory = (): Memory => new Memory(draft.world, folder.dir, folder.owner);
  const keyOf = ({ path }: Pick<FileChange, 'path'>): string => noteKey(paths, folder.dir, path) ?? '';
  const named = (): Set<string> =>
    new Set(listFiles(draft.world, memory()).flatMap(({ path, text }) => [...notesNamedIn(world, path, text)]));
  const namesOf = (notes: readonly Pick<FileChange, 'path'>[]): string =>
    firstInWords(notes, ({ path }) => paths.basename(path));
  const renamedTo = new Map(notes.flatMap(({ path, source, moved }) => (moved && source ? [[source, path]] : [])));
  const going = notes.filter(({ path, after }) => after === null && files.stat(path) && !past.wasListed(path));

  const followRenames = (): void => {
    const renamed = new Set(going.filter(({ path }) => renamedTo.has(path)).map(({ path }) => path));
    const now = memory();
    for (const { path, text } of renamed.size > 0 ? withIndex(now, now.notes) : []) {
      const edits = noteReferences(draft.world, now, path, text)
        .filter(({ target, form, text: name }) => renamed.has(target) && (form === 'link' || isNameOf(name, target)))
        .map((reference) => retarget(world, reference, path, renamedTo.get(reference.target) ?? ''));
      if (!renamed.has(path)) draft.edit(path, edits);
    }
  };
  const isNameOf = (name: string, path: string): boolean =>
    keyOf({ path: paths.join(folder.dir, name) }) === keyOf({ path });

  const removeEntries = (): void => {
    const listed = named();
    const deleted = going.filter((note) => !renamedTo.has(note.path) && listed.has(keyOf(note)));
    for (const { path } of deleted) {
      const note = readNote(draft.world, { path, name: paths.relative(folder.dir, path) });
      takeEntries(draft, memory(), [note.path], { bareOnly: true, keepHeadings: true });
      const now = memory();
      for (const list of listFiles(draft.world, now)) {
        const references = noteReferences(draft.world, now, list.path, list.text).filter(
          ({ target }) => target === path,
        );
        draft.edit(
          list.path,
          references.flatMap((reference) => unlink(world, reference, list.text)),
        );
      }
    }
    if (deleted.length > 0) draft.note(`What the index says of ${namesOf(deleted)} goes too.`);
  };

  const restoreEntries = (): void => {
    const { indexPath } = memory();
    const listed = named();
    // A note that came back while the index was missing could not be given its entry then.
    const earlier = lists.some(({ before }) => before === null) ? past.restored().map((path) => ({ path })) : [];
    const back = firstOfEach([...notes.filter(({ before }) => before === null), ...earlier], keyOf).filter(
      (note) => !listed.has(keyOf(note)) && draft.exists(note.path),
    );
    // Claude Code rebuilds an index that is missing, and one with a single entry would stop that.
    for (const note of draft.exists(indexPath) ? back : []) {
      const listing = past.lastListing(note.path);
      if (listing === undefined) continue;
      const others = linesOf(world, indexPath, listing).filter(({ notes: [first] }) => first !== keyOf(note));
      const without = bomOf(listing) + others.map(({ text }) => text).join('');
      draft.write(indexPath, mergeKeepingBoth(without, draft.text(indexPath), listing));
    }
  };

  const leaveOutDeadEntries = (): void => {
    const there = new Set(memory().noteFiles.map(keyOf));
    for (const { path, before, after } of lists) {
      const gone = past.goneSince(path);
      if (after === null || gone.size === 0) continue;
      const edit = new IndexEdit(world, path, before ?? '', draft.text(path));
      const dead = [...edit.namedAfter].filter((key) => gone.has(key) && !there.has(key) && !edit.namedBefore.has(key));
      const text = edit.textWith((owner = '') => !dead.includes(owner));
      if (text === draft.text(path)) continue;
      draft.write(path, text);
      draft.note(
        `${count(dead.length, 'entry stays', 'entries stay')} out, since ${dead.length > 1 ? 'their notes have' : 'its note has'} gone.`,
      );
    }
  };

  const remarkOnResult = (): void => {
    const listed = named();
    const unlisted = new Set(
      lists.flatMap(({ path, before, after }) =>
        before && after && past.isOthers(path) ? [...notesNamedIn(world, path, before)] : [],
      ),
    );
    const removed = new Set(notes.filter(({ after }) => after === null).map(({ path }) => path));
    const now = memory();
    const orphans = now.noteFiles.filter(
      (note) => unlisted.has(keyOf(note)) && !listed.has(keyOf(note)) && !removed.has(note.path),
    );
    if (orphans.length > 0) draft.note(`This leaves ${namesOf(orphans)} without an entry, as before the change.`);
    if (past.isOthers(now.indexPath) && now.index?.cut && !now.in(world).index?.cut)
      draft.note('This takes MEMORY.md over its limit. Fit to Budget brings it back.');
  };

  for (const step of [followRenames, removeEntries, restoreEntries, leaveOutDeadEntries, remarkOnResult]) {
    const refusal = draft.attempt(step);
    if (refusal) draft.note(`The index could not be brought in line with this: ${refusal.why}`);
  }
  return draft.toPlan('');
}
