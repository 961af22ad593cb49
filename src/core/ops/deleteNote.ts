import type { Memory } from '../model/memory';
import type { Note } from '../model/notes';
import type { Draft } from '../plan/draft';
import { rewriteReferences, unlink } from './links';
import { requireOrdinary, takeEntries } from './takeEntries';

export function deleteNote(draft: Draft, memory: Memory, note: Note): void {
  requireOrdinary(draft, memory, note);
  const { lines } = takeEntries(draft, memory, note, { bareOnly: true });
  rewriteReferences(draft, memory, note.path, unlink);
  draft.remove(note.path);
  draft.note(
    `${note.name}${lines === '' ? '' : ' and its index entry'} will be only in the history. Archive keeps a note on disk.`,
  );
}
