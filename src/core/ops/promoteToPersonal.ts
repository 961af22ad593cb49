import { hasHook } from '../connect/connections';
import { type Memory, personalMemory } from '../model/memory';
import { type Note, type NoteFile, readNote, textOf } from '../model/notes';
import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { count } from '../text/figures';
import { archiveNote } from './archive';
import { transferNote } from './moveNote';
import { bodyOf } from './noteText';
import type { Surroundings } from './relocation/holders';
import { takeEntries } from './takeEntries';

export interface Held {
  readonly memory: Memory;
  readonly file: Pick<NoteFile, 'path' | 'name'>;
}

/**
 * Returns the note's path in personal memory. `twins` are the notes of other projects that say about the same.
 * A project gives up its copy only if Claude Code then gets every word of it in another way.
 */
export function promoteToPersonal(draft: Draft, surroundings: Surroundings, own: Held, twins: readonly Held[]): string {
  const { world } = draft;
  if (own.memory.owner === 'personal') throw new Refusal('bad-path', `${own.file.name} is in personal memory already.`);
  const read = ({ file }: Held): Note => readNote(world, file);
  const personal = personalMemory(world);
  const body = bodyOf(textOf(read(own)));
  const isSame = (note: Note): boolean => body !== '' && bodyOf(textOf(note)) === body;
  const path =
    personal.notes.find(isSame)?.path ?? transferNote(draft, surroundings, own.memory, read(own), personal, 'copy');
  if (!hasHook(world, 'claude-code')) {
    draft.note(
      'Each project keeps its copy, since Claude Code gets personal memory at its start only once it is connected with the hook.',
    );
    return path;
  }
  const kept = personal.in(world);
  const known = new Set(
    wordsAround(draft, { memory: kept, file: { path, name: world.paths.relative(kept.dir, path) } }),
  );
  for (const word of wordsIn(body)) known.add(word);
  const same = [own, ...twins].filter(
    (held) => isSame(read(held)) && wordsAround(draft, held).every((word) => known.has(word)),
  );
  for (const held of same) archiveNote(draft, surroundings, held.memory, read(held), { bareOnly: true });
  if (same.length > 0)
    draft.note(`${count(same.length, 'copy moves', 'copies move')} to the archive, so that Claude is not told twice.`);
  const others = twins.length + 1 - same.length;
  if (others > 0)
    draft.note(`${count(others, 'note that is worded otherwise stays', 'notes that are worded otherwise stay')}.`);
  return path;
}

/** Those of a note's description and hook, which may hold an exception that its body lacks. */
function wordsAround(draft: Draft, { memory, file }: Held): string[] {
  const note = readNote(draft.world, file);
  const { lines } = takeEntries(draft, memory, [note.path], { remove: false });
  return wordsIn(`${note.description ?? ''} ${lines.replace(/\[[^\]]*\]\([^)]*\)/g, '')}`);
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
