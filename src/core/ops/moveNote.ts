import type { Memory } from '../model/memory';
import type { Note } from '../model/notes';
import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { addEntry } from './addEntry';
import { rewriteReferences, unlink } from './links';
import { freePath } from './names';
import { entryFor } from './noteText';
import { requireOrdinary, takeEntries } from './takeEntries';

/** Returns the new path. */
export function transferNote(draft: Draft, from: Memory, note: Note, to: Memory, mode: 'move' | 'copy'): string {
  const { paths, files } = draft.world;
  if (paths.same(files.realPath(from.dir), files.realPath(to.dir))) {
    throw new Refusal('bad-path', `${note.name} is already in that project's memory.`);
  }
  requireOrdinary(draft, from, note);
  const path = freePath(draft, paths.join(to.dir, note.name));
  const name = paths.relative(to.dir, path);
  if (name !== note.name) draft.note(`That project has a ${note.name} of its own, so this one becomes ${name}.`);
  const { lines, section } = takeEntries(draft, from, note, { name, remove: mode === 'move', abroad: true });
  if (mode === 'move') {
    rewriteReferences(draft, from, note.path, unlink);
    draft.move(note.path, path);
  } else draft.copy(note.path, path);
  draft.keepAsPrivate(to.indexPath, lines === '' ? note.path : from.indexPath);
  addEntry(draft, to, lines || entryFor(note, name), { type: note.type, section: section || undefined });
  return path;
}
