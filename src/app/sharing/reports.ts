import type { Conflict } from '../../core/model/conflictCopies';
import type { Memory } from '../../core/model/memory';
import type { World } from '../../core/model/world';
import type { Cause } from '../../core/sharing/deletions';
import type { Hold } from '../../core/sharing/heldBack';
import type { Merged } from '../../core/sharing/mergeFolder';
import { maskIn } from '../../core/text/secrets';
import type { ConflictReport, FolderReport } from '../../protocol/sharing';

interface Carried {
  readonly name: string;
  readonly root?: string;
  readonly memory: Pick<Memory, 'dir'>;
  readonly matchedBy?: string;
  readonly merged?: Pick<Merged, 'plan' | 'conflicts'> & Partial<Pick<Merged, 'movedOutOfView'>>;
  readonly outgoing?: FolderReport['outgoing'];
  /** By name. A string is the reason alone. */
  readonly heldBack: ReadonlyMap<string, Hold | string>;
  readonly waiting?: ReadonlyMap<string, Cause>;
  readonly isPaused?: boolean;
  readonly leftBehind?: readonly string[];
}

export function folderReport(world: World, carried: Carried): FolderReport {
  const { name, root, memory, matchedBy, merged, outgoing = [], heldBack, waiting = [], leftBehind = [] } = carried;
  const changes = merged?.plan.changes ?? [];
  const nameOf = ({ path }: { path: string }): string => world.paths.relative(memory.dir, path);
  return {
    name,
    project: root ?? null,
    memoryDir: memory.dir,
    matchedBy: matchedBy ?? null,
    incoming: changes.map(nameOf),
    deleted: changes.filter(({ after }) => after === null).map(nameOf),
    outgoing,
    heldBack: [...heldBack].map(([file, hold]) => {
      const { reason, lines }: Hold = typeof hold === 'string' ? { reason: hold } : hold;
      return { name: maskIn(file), reason: maskIn(reason), lines };
    }),
    conflicts: (merged?.conflicts ?? []).map((conflict) => conflictReport(world, memory, conflict)),
    waiting: [...waiting].map(([file, cause]) => ({ name: maskIn(file), cause })),
    paused: carried.isPaused ?? false,
    movedOutOfView: merged?.movedOutOfView ?? [],
    leftBehind: leftBehind.map((file) => maskIn(file)),
  };
}

export function conflictReport({ paths }: World, { dir }: Pick<Memory, 'dir'>, conflict: Conflict): ConflictReport {
  const { name, copy, ownLinesIn = null } = conflict;
  return { path: paths.join(dir, name), copy: copy ? paths.join(dir, copy) : null, ownLinesIn };
}
