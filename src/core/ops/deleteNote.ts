import type { Memory } from '../model/memory';
import type { Note } from '../model/notes';
import type { Draft } from '../plan/draft';
import type { Surroundings } from './relocation/holders';
import { Relocation } from './relocation/relocation';
import { requireOrdinary, takeEntries } from './takeEntries';

export function deleteNote(draft: Draft, surroundings: Surroundings, memory: Memory, note: Note): void {
  requireOrdinary(draft, memory, note);
  const hadEntry = deleteFiles(draft, surroundings, memory, [note.path]);
  draft.note(
    `${note.name}${hadEntry ? ' and its index entry' : ''} will be only in the history. Archive keeps a note on disk.`,
  );
}

/** Their entries go too, and other links to them become plain words. Returns whether any had an entry. */
export function deleteFiles(
  draft: Draft,
  surroundings: Surroundings,
  memory: Memory,
  paths: readonly string[],
): boolean {
  const notes = paths.filter((path) => memory.noteAt(path));
  const hadEntry = notes.length > 0 && takeEntries(draft, memory, notes, { bareOnly: true }).lines !== '';
  const relocation = new Relocation(draft, surroundings, memory);
  for (const path of paths) relocation.remove(path);
  relocation.follow();
  return hadEntry;
}
