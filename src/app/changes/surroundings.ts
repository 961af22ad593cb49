import type { Memory } from '../../core/model/memory';
import type { Surroundings } from '../../core/ops/relocation/holders';
import type { Scope } from './scope';

/** Whatever may link into a memory: its own project, those that the operation has entered, and all others. */
export function surroundingsOf(scope: Scope, memory: Memory): Surroundings {
  const { world, facts, sources } = scope.snapshot;
  return {
    world,
    contexts: [...new Set([scope.contextOf(memory) ?? scope.context, ...scope.contexts])],
    projects: facts.projects,
    skimmer: sources.skimmer,
  };
}
