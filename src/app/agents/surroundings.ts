import type { Context } from '../../core/model/context';
import type { Surroundings } from '../../core/ops/relocation/holders';
import type { Draft } from '../../core/plan/draft';
import { NOTHING_WRITTEN, Refusal } from '../../core/refusal';
import type { Snapshot } from '../snapshot';

/** An agent writes only in the memory that is open to it, and is not told the names of other files. */
export function surroundingsOfAgent(
  { world, facts, sources }: Snapshot,
  draft: Draft,
  contexts: Context[] = [],
): Surroundings {
  return {
    world,
    contexts,
    projects: facts.projects,
    skimmer: sources.skimmer,
    onBarred(importsNote) {
      if (importsNote)
        throw new Refusal(
          'not-writable',
          `One of the user's instruction files imports this note, and only the user can change that. Ask them to do this with Memory Lens.${NOTHING_WRITTEN}`,
        );
      draft.note('A file that is not open to you links this note, and that link now leads nowhere. Tell the user.');
    },
  };
}
