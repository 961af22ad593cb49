import * as v from 'valibot';
import type { MemoryChoice } from '../model/autoMemory';
import { dataDir } from '../model/ownData';
import { OWN_SCOPES } from '../model/settings';
import type { World } from '../model/world';
import type { Draft } from '../plan/draft';
import { readStored } from '../storedFile';
import { setJson } from './jsonEdits';

const Approvals = v.object({
  format: v.literal(1),
  approved: v.array(v.object({ project: v.string(), memoryDir: v.string() })),
});
const WAY_OUT = 'Mend it, or delete it and approve each memory folder again';

/** The memory folder, if a project's own settings place it outside that project. */
export function foreignMemoryDir({ world, session, autoMemory: { dir, chosenIn } }: MemoryChoice): string | undefined {
  if (!chosenIn || OWN_SCOPES.includes(chosenIn.scope)) return undefined;
  const inside = [session.root, session.projectRoot].some((root) => world.paths.contains(root, dir));
  return inside ? undefined : dir;
}

/** Whether the user has agreed to where this project's own settings put its memory. Refuses a damaged record. */
export function isApproved({ world, session, autoMemory }: MemoryChoice): boolean {
  const { paths } = world;
  const { approved = [] } = readStored(world, approvalsPath(world), Approvals, WAY_OUT) ?? {};
  return approved.some(
    ({ project, memoryDir }) => paths.same(project, session.projectRoot) && paths.same(memoryDir, autoMemory.dir),
  );
}

export function approve(draft: Draft, choice: MemoryChoice): void {
  const memoryDir = foreignMemoryDir(choice);
  if (!memoryDir || isApproved(choice)) {
    draft.note('This project has nothing that waits for approval.');
    return;
  }
  const path = approvalsPath(draft.world);
  setJson(draft, path, ['format'], 1);
  setJson(draft, path, ['approved', -1], { project: choice.session.projectRoot, memoryDir });
}

function approvalsPath(world: World): string {
  return world.paths.join(dataDir(world), 'approvals.json');
}
