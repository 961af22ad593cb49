import type { Memory } from './memory';
import { INDEX_NAME } from './notes';
import type { Session } from './session';
import type { Skip } from './skips';
import { isFile, isFolder, type World } from './world';

const IN_FOLDER = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md'];

/** Files that look meant for Claude Code, under a name or in a place where it does not look. */
export function findMisnamed(session: Session, nestedFolders: readonly string[], memory: Memory): Skip[] {
  const { world, cwd, root, config } = session;
  const { paths } = world;
  const launch = paths.chain(cwd).filter((folder) => paths.contains(root, folder));
  const dotFolders = [config.dir, ...launch.map((folder) => paths.join(folder, '.claude'))];
  return [
    ...launch.flatMap((folder) => inOtherCase(world, folder, IN_FOLDER)),
    ...nestedFolders
      .flatMap((folder) => inOtherCase(world, folder, ['CLAUDE.md']))
      .map((skip): Skip => ({ ...skip, code: 'other-name' })),
    ...dotFolders.flatMap((folder) => inOtherCase(world, folder, ['CLAUDE.md'])),
    ...dotFolders.flatMap((folder) => inOtherFolder(world, folder)),
    ...inOtherCase(world, memory.dir, [INDEX_NAME]),
    ...dotFolders
      .map((folder) => paths.join(folder, 'CLAUDE.local.md'))
      .filter((path) => isFile(world, path))
      .map(
        (path): Skip => ({ path, code: 'misnamed', subject: 'a CLAUDE.local.md in a project folder, not in .claude' }),
      ),
    ...launch
      .flatMap((folder) => ['AGENTS.local.md', 'AGENTS.override.md'].map((name) => paths.join(folder, name)))
      .filter((path) => isFile(world, path))
      .map((path): Skip => ({ path, code: 'other-name', subject: 'AGENTS.md' })),
  ];
}

/** Rules in `rule`, or in `Rules` where letter case counts. */
function inOtherFolder(world: World, dotFolder: string): Skip[] {
  const { files, paths } = world;
  return [paths.child(dotFolder, 'rule'), ...inOtherCase(world, dotFolder, ['rules']).map(({ path }) => path)]
    .filter(
      (folder) =>
        isFolder(world, folder) && !paths.same(files.realPath(folder), files.realPath(paths.child(dotFolder, 'rules'))),
    )
    .flatMap((folder) => files.list(folder).entries.map(({ name }) => paths.child(folder, name)))
    .filter((path) => path.endsWith('.md'))
    .map((path) => ({ path, code: 'misnamed', subject: 'a folder named rules, in small letters' }));
}

/** Where the file system ignores case, the right name exists too, and Claude Code finds it. */
function inOtherCase(world: World, folder: string, names: readonly string[]): Skip[] {
  const { files, paths } = world;
  const missing = names.filter((name) => !files.stat(paths.child(folder, name)));
  return (missing.length > 0 ? files.list(folder).entries : []).flatMap((entry): Skip[] => {
    const name = missing.find((right) => right !== entry.name && right.toLowerCase() === entry.name.toLowerCase());
    if (!name) return [];
    return [{ path: paths.join(folder, entry.name), code: 'misnamed', subject: `${name}, in that letter case` }];
  });
}
