import type { Memory } from '../../core/model/memory';
import type { World } from '../../core/model/world';
import type { LeftOut } from '../../core/sharing/files';
import type { Merged } from '../../core/sharing/mergeFolder';
import { maskIn } from '../../core/text/secrets';
import type { FolderReport } from '../../protocol/sharing';

interface Carried {
  readonly name: string;
  readonly root?: string;
  readonly memory: Memory;
  readonly matchedBy?: string;
  readonly merged?: Merged;
  readonly outgoing?: FolderReport['outgoing'];
  readonly heldBack: LeftOut;
}

export function folderReport(
  { paths }: World,
  { name, root, memory: { dir }, matchedBy, merged, outgoing = [], heldBack }: Carried,
): FolderReport {
  return {
    name,
    project: root ?? null,
    memoryDir: dir,
    matchedBy: matchedBy ?? null,
    incoming: merged?.plan.changes.map(({ path }) => paths.relative(dir, path)) ?? [],
    deleted: merged?.plan.changes.flatMap(({ path, after }) => (after === null ? paths.relative(dir, path) : [])) ?? [],
    outgoing,
    heldBack: [...heldBack].map(([file, reason]) => ({ name: maskIn(file), reason })),
    conflicts: (merged?.conflicts ?? []).map((conflict) => ({
      path: paths.join(dir, conflict.name),
      copy: conflict.copy ? paths.join(dir, conflict.copy) : null,
    })),
  };
}
