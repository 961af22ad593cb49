import { remember } from '../../../core/lists';
import type { Repositories } from '../../../core/model/repositories';
import type { World } from '../../../core/model/world';
import { Overlay } from '../../../core/plan/overlay';
import type { FileChange } from '../../../core/plan/plan';
import { holderOf } from '../../../host/nestedFolders';
import { Snapshot } from '../../snapshot';

/** The disk as it would be once these changes are written and committed. */
export function plannedSnapshot(saved: Snapshot, changes: readonly FileChange[]): Snapshot {
  if (changes.length === 0) return saved;
  const { world, sources } = saved;
  const { paths } = world;
  const files = new Overlay(world);
  for (const change of changes) files.set(change);
  const created = changes.filter(({ before }) => before === null).map(({ path }) => path);
  const removed = changes.filter(({ after }) => after === null).map(({ path }) => path);
  const listed = new Map<string, readonly string[] | undefined>();
  return new Snapshot(
    { ...world, files },
    {
      ...sources,
      git: plannedGit(world, sources.git, changes),
      walk(root) {
        const walk = sources.walk(root);
        const owners = created.flatMap((path) => holderOf(path) ?? []).filter((owner) => paths.isBelow(root, owner));
        return { ...walk, folders: [...new Set([...walk.folders, ...owners])].sort() };
      },
      filesBelow: (root) =>
        remember(listed, root, () => {
          const names = sources.filesBelow(root);
          const [come, gone] = [namesBelow(world, root, created), new Set(namesBelow(world, root, removed))];
          return names && come.length + gone.size > 0 ? [...names.filter((name) => !gone.has(name)), ...come] : names;
        }),
    },
  );
}

/** Whether the plan itself names a file in the .gitignore beside it. */
export function ignoredByPlan({ paths }: World, changes: readonly FileChange[]): (path: string) => boolean {
  const ignoredIn = new Map(
    changes
      .filter(({ path }) => paths.basename(path) === '.gitignore')
      .map(({ path, after }) => [paths.dirname(path), after?.split(/\r?\n/)]),
  );
  return (path) => ignoredIn.get(paths.dirname(path))?.includes(paths.basename(path)) ?? false;
}

function plannedGit(world: World, git: Repositories, changes: readonly FileChange[]): Repositories {
  const removed = new Set(changes.filter(({ after }) => after === null).map(({ path }) => path));
  const getsIgnored = ignoredByPlan(world, changes);
  const removedFrom = new Map<string, readonly string[] | undefined>();
  const planned: Repositories = {
    commitState(path) {
      const state = git.commitState(path);
      if (state === 'tracked' && removed.has(path)) return 'untracked';
      return state === 'untracked' && getsIgnored(path) ? 'ignored' : state;
    },
    ignores: (path) => getsIgnored(path) || git.ignores(path),
    removedFiles: (root) =>
      remember(removedFrom, root, () => {
        const [earlier, now] = [git.removedFiles(root), namesBelow(world, root, [...removed])];
        return earlier && now.length > 0 ? [...now, ...earlier] : earlier;
      }),
    removedLines: (path) => git.removedLines(path),
    known: () => planned,
  };
  return planned;
}

function namesBelow({ paths }: World, root: string, files: readonly string[]): string[] {
  return files.filter((path) => paths.isBelow(root, path)).map((path) => paths.relative(root, path));
}
