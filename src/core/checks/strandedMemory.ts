import { displayPath } from '../model/locations';
import type { Stranded } from '../model/placement';
import type { World } from '../model/world';
import { count } from '../text/figures';
import type { Check } from './check';

/** It has no fix: only the user can tell a renamed project from a drive that is not mounted. */
export const strandedMemory: Check = {
  id: 'stranded-memory',
  severity: 'warning',
  summary: 'Memory was left behind when its project was renamed or moved, or its folder was changed.',
  *run({ world, context, memories, facts }) {
    const found = context
      ? facts.placement().strandedFor(context)
      : memories.flatMap(({ dir }) => facts.placement().strandedAt(dir) ?? []);
    for (const stranded of found) {
      // A guess must not fail the check of a project that may have nothing to do with it.
      const severity = context && stranded.guessed ? 'info' : undefined;
      yield { path: stranded.memory.dir, severity, home: stranded.home, message: describe(world, stranded) };
    }
  },
};

function describe(world: World, { memory, cause, gone, home, guessed }: Stranded): string {
  const what = memory.noteFiles.length > 0 ? `this memory (${count(memory.noteFiles.length, 'note')})` : 'this memory';
  const where = home && gone ? ` ${guessed ? 'It may now be' : 'It is probably now'} ${displayPath(world, home)}.` : '';
  const advice = gone
    ? 'Relink the memory, unless the project is on a drive that is not mounted.'
    : 'Relink it to merge the two.';
  return `Claude Code no longer reads ${what}, because ${cause}.${where} ${advice}`;
}
