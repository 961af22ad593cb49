import type { Facts, Finding } from '../core/checks/check';
import { byGravity, INDEX_CHECKS, PLACEMENT_CHECKS, runChecks } from '../core/checks/checks';
import { memorySubject } from '../core/checks/subject';
import { remember } from '../core/lists';
import type { Memory } from '../core/model/memory';
import type { Project } from '../core/model/projects';
import type { World } from '../core/model/world';

export interface CheckedProject {
  readonly root?: string;
  readonly memory: Memory;
  /** Of the index alone. */
  readonly findings: readonly Finding[];
}

/** By project root. A memory that is recalled brings them along, since they were asked of its own world. */
const ofIndex = new WeakMap<Memory, Map<string | undefined, Finding[]>>();

export function checkProject(world: World, facts: Facts, project: Project): CheckedProject {
  const [root, memory] = [project.root, project.memory()];
  const own = remember(
    remember(ofIndex, memory, () => new Map()),
    root,
    () => runChecks([memorySubject(memory.world, facts, memory, 'index', root)], INDEX_CHECKS),
  );
  const subject = { world, facts, projectRoot: root, memories: [memory], documents: [], unreadable: [] };
  const placed = runChecks([{ ...subject, depth: 'index' }], PLACEMENT_CHECKS);
  return { root, memory, findings: [...own, ...placed].sort(byGravity) };
}
