import type { Memory } from '../model/memory';
import { type Note, readNote } from '../model/notes';
import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { addEntry } from './addEntry';
import { freePath } from './names';
import { entryFor } from './noteText';
import type { Surroundings } from './relocation/holders';
import { Relocation } from './relocation/relocation';
import { requireOrdinary, takeEntries } from './takeEntries';

/** Returns the new path. */
export function transferNote(
  draft: Draft,
  surroundings: Surroundings,
  from: Memory,
  note: Note,
  to: Memory,
  mode: 'move' | 'copy',
): string {
  const { paths, files } = draft.world;
  if (paths.same(files.realPath(from.dir), files.realPath(to.dir))) {
    throw new Refusal('bad-path', `${note.name} is already in that project's memory.`);
  }
  requireOrdinary(draft, from, note);
  const path = freePath(draft, paths.join(to.dir, note.name));
  const name = paths.relative(to.dir, path);
  if (name !== note.name) draft.note(`That project has a ${note.name} of its own, so this one becomes ${name}.`);
  const { lines, section } = takeEntries(draft, from, [note.path], { remove: mode === 'move' });
  const relocation = new Relocation(draft, surroundings, from, to);
  const entries = relocation.lift(from.indexPath, lines);
  relocation[mode](note.path, path);
  relocation.follow();
  // The entry of a copy is to lead to the copy.
  relocation.moves.add(note.path, path);
  const entry = relocation.put(entries, to.indexPath) || entryFor(readNote(draft.world, { path, name }));
  draft.keepAsPrivate(to.indexPath, lines === '' ? note.path : from.indexPath);
  addEntry(draft, to, entry, { type: note.type, section: section || undefined });
  return path;
}
