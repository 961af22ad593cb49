import { type Conflict, conflictCopiesIn } from '../model/conflictCopies';
import type { Check } from './check';

export const syncConflict: Check = {
  id: 'sync-conflict',
  severity: 'warning',
  summary: 'Two machines changed the same line of a note, and both versions wait for you to choose.',
  brief: 'sync conflict',
  *run({ world, memories }) {
    for (const memory of memories) {
      for (const conflict of conflictCopiesIn(world, memory)) {
        const { name, copy } = conflict;
        const message = memory.noteFiles.some((other) => other.name === name)
          ? `${whoseLines(conflict)} Claude reads only ${name}. Choose the lines to keep, with Resolve Sync Conflict or memlens note merge.`
          : `This is a second version of ${name}, which is gone, and no entry leads to it. Rename it, or merge it into the note that has taken that one's place.`;
        yield { path: world.paths.join(memory.dir, copy), message };
      }
    }
  },
};

function whoseLines({ name, ownLinesIn }: Conflict): string {
  if (ownLinesIn === undefined) return `This and ${name} are two machines' versions of one note.`;
  return ownLinesIn === 'copy'
    ? `This has the lines that this machine had, where ${name} now has another machine's.`
    : `This has another machine's lines, where ${name} has those of this machine.`;
}
