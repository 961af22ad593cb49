import * as v from 'valibot';
import type { MemoryChoice } from './autoMemory';
import { readJson } from './jsonFile';
import type { World } from './world';

const Approvals = v.object({
  format: v.literal(1),
  approved: v.array(v.object({ project: v.string(), memoryDir: v.string() })),
});

/** Where Memory Lens keeps its own files. */
export function dataDir({ env, paths }: World): string {
  const chosen = env.variables.MEMLENS_HOME;
  return chosen ? paths.resolve(chosen) : paths.join(env.home, '.memlens');
}

export function personalDir(world: World): string {
  return world.paths.join(dataDir(world), 'memory');
}

export function approvalsPath(world: World): string {
  return world.paths.join(dataDir(world), 'approvals.json');
}

/** Whether the user has agreed to where this project's own settings put its memory. */
export function isApproved({ world, session, autoMemory }: MemoryChoice): boolean {
  const json = readJson(world, approvalsPath(world));
  const { success, output } = v.safeParse(Approvals, typeof json === 'string' ? json : json.values);
  const { paths } = world;
  return (
    success &&
    output.approved.some(
      ({ project, memoryDir }) => paths.same(project, session.projectRoot) && paths.same(memoryDir, autoMemory.dir),
    )
  );
}
