import { firstOfEach, groupBy } from '../../core/lists';
import { findConfig, readProjectList } from '../../core/model/config';
import { findCheckout } from '../../core/model/locations';
import { isFolder } from '../../core/model/world';
import { orRefusal, Refusal } from '../../core/refusal';
import { globalPlace, type Place, projectPlace } from '../../core/rules/place';
import { ownPlaceOf } from '../../core/sharing/ownFiles';
import { type SubagentAddress, subagentPath, subagentsAt } from '../../core/sharing/subagentFolders';
import type { ExportChoices } from '../../protocol/sharing';
import type { Snapshot } from '../snapshot';
import type { LocalProjects } from './projects';

/** Where one part of a bundle comes from: a project, a memory folder whose project is gone, or the user's own folders. */
export interface Source {
  readonly isPersonal?: boolean;
  readonly root?: string;
  readonly memoryDir?: string;
  readonly place?: Place;
  readonly subagents: readonly SubagentAddress[];
}

/** `notes` say what is left out. */
export function sourcesOf(
  snapshot: Snapshot,
  local: LocalProjects,
  { projects, personal, start }: ExportChoices & { readonly start: string },
): { sources: Source[]; notes: string[] } {
  const { world } = snapshot;
  const { files, paths } = world;
  const notes: string[] = [];
  const listed = readProjectList(world, findConfig(world)).projects.map(({ root }) => root);
  const starts = [start, ...(projects ?? []), ...listed].filter((dir) => isFolder(world, dir));
  const startsByRoot = groupBy(new Set(starts.map((dir) => files.realPath(dir))), (dir) => local.rootOf(dir));

  const subagentsOf = (root: string): SubagentAddress[] =>
    [...new Set([root, ...(startsByRoot.get(root) ?? [])])].flatMap((dir) => {
      const found = subagentsAt(world, root, paths.relative(root, dir) || undefined);
      const { gitRoot = root } = findCheckout(world, dir);
      if (paths.same(gitRoot, root)) return found;
      const parents = new Set(found.map((address) => paths.dirname(subagentPath(world, address, root))));
      for (const parent of parents) notes.push(`${parent} stays behind, since it is in a worktree.`);
      return [];
    });
  const projectAt = (root: string): Source => {
    const memory = orRefusal(() => local.memoryOf(root));
    if (memory instanceof Refusal && projects) throw memory;
    if (memory instanceof Refusal) notes.push(`The memory of ${root} is left out. ${memory.why}`);
    const memoryDir = memory instanceof Refusal ? undefined : memory.dir;
    return { root, memoryDir, place: ownPlaceOf(world, root), subagents: subagentsOf(root) };
  };

  const chosen = projects?.map((dir) => local.rootOf(snapshot.requireFolder(dir))) ?? [
    ...local.roots,
    local.rootOf(start),
  ];
  const roots = new Set(chosen);
  // Outside a repository, a project's rule list may be in a folder above it. That folder's memory was not asked for.
  const places = [...roots].flatMap((root) => projectPlace(world, root) ?? []).filter(({ root }) => !roots.has(root));
  const above = firstOfEach(places, ({ root }) => root).map((place) => ({ root: place.root, place, subagents: [] }));
  const own = { isPersonal: true, memoryDir: snapshot.personal.dir, place: globalPlace(world) };
  const stranded = projects
    ? []
    : snapshot.allMemory().map(({ dir, root }) => ({ root, memoryDir: dir, subagents: [] }));
  const sources = [
    ...(personal ? [{ ...own, subagents: subagentsAt(world) }] : []),
    ...[...roots].map(projectAt),
    ...above,
    ...stranded,
  ];
  return { sources, notes };
}
