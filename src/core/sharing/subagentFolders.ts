import { memoryChoice } from '../model/autoMemory';
import { findConfig } from '../model/config';
import { subagentsDir } from '../model/subagents';
import { byName, isFolder, type World } from '../model/world';
import { guardFor } from '../ops/guard';
import { orRefusal, Refusal } from '../refusal';
import type { BundleSubagent } from './bundle';
import { NO_PORTABLE_NAME } from './folderReader';
import { canName, isStorable } from './names';

/** What tells a subagent's memory folder on any machine. */
export type SubagentAddress = Pick<BundleSubagent, 'name' | 'scope' | 'start'>;

/** For reports, such as `web/agent-memory-local/reviewer`. */
export function subagentLabel({ name, scope, start }: SubagentAddress): string {
  return [start, scope === 'local' ? 'agent-memory-local' : 'agent-memory', name].filter(Boolean).join('/');
}

/** All that stands where subagents keep their memory: the user's, or with `root` that of one start in a project. */
export function subagentsAt(world: World, root?: string, start?: string): SubagentAddress[] {
  const scopes = root === undefined ? (['user'] as const) : (['project', 'local'] as const);
  return scopes.flatMap((scope) =>
    world.files
      .list(parentOf(world, { scope, start }, root))
      .entries.toSorted(byName)
      .map(({ name }) => ({ name, scope, start })),
  );
}

export function subagentPath(world: World, address: SubagentAddress, root?: string): string {
  return world.paths.join(parentOf(world, address, root), address.name);
}

/** Why a subagent's folder is neither read nor written, as words to follow its path. A clone's symlinks can lead anywhere. */
export function objectionToSubagent(world: World, address: SubagentAddress, root?: string): string | undefined {
  const { files, paths } = world;
  const { name, start } = address;
  const dir = subagentPath(world, address, root);
  const steps = start === undefined ? name : `${start}/${name}`;
  if (!isStorable(steps) || !canName(paths, steps)) return NO_PORTABLE_NAME;
  if (files.stat(dir) && !isFolder(world, dir)) return 'is no folder';
  if (root === undefined) return undefined;
  if (!isFolder(world, paths.resolve(root, start))) return 'belongs to a folder that the project does not have';
  const isLink = files.list(paths.dirname(dir)).entries.some((entry) => entry.name === name && entry.type === 'link');
  const guard = guardFor([memoryChoice(world, root)], []);
  return isLink || orRefusal(() => guard(paths.join(dir, '.any'))) instanceof Refusal
    ? 'is a symlink, or lies behind one'
    : undefined;
}

function parentOf(world: World, { scope, start }: Omit<SubagentAddress, 'name'>, root = world.env.home): string {
  return subagentsDir(world, findConfig(world), world.paths.resolve(root, start), scope);
}
