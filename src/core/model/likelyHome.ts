import { remember } from '../lists';
import { findCheckout } from './locations';
import type { Memory } from './memory';
import { looseName } from './notes';
import { isFile, isFolder, readText, type World } from './world';

/** A folder that may be where a vanished project went. */
interface Candidate {
  readonly root: string;
  /** It has no memory of its own, as a project has just after it is renamed. */
  readonly fresh: boolean;
  /** Worth reading files in. */
  readonly examine: boolean;
}

/** How much speaks for a candidate: 0 for nothing. */
export type Scorer = (candidate: Candidate) => number;

/** From this score up, there is more to go by than where a folder lies. */
export const GOOD_EVIDENCE = 2;

const MAX_SIBLINGS = 50;
const MAX_NAMED_FILES = 20;
const MAX_NOTES_READ = 50;
const FILE_PATH = /(?<=^|[\s`(])\w[\w-]*(?:\/[\w-][\w.-]*)+\.\w{1,5}\b/g;

/** The repository around a vanished project's `parent`, for a worktree that was inside it, and the folders in that parent. */
export function foldersAround(world: World, parent: string): string[] {
  const { files, paths } = world;
  const around = paths.chain(parent).findLast((folder) => isFolder(world, folder));
  const siblings = files.list(parent).entries.filter(({ name, type }) => type === 'folder' && !name.startsWith('.'));
  return [
    ...(around ? [around] : []),
    ...siblings.slice(0, MAX_SIBLINGS).map(({ name }) => paths.child(parent, name)),
  ].flatMap((folder) => {
    const { gitRoot, projectRoot } = findCheckout(world, folder);
    return folder === around && !gitRoot ? [] : [projectRoot];
  });
}

export function scorer(world: World, oldRoot: string, memory: Memory): Scorer {
  const { env, paths } = world;
  const oldName = looseName(paths.basename(oldRoot));
  return ({ root, fresh, examine }) => {
    if (paths.contains(root, env.home)) return 0;
    const name = looseName(paths.basename(root));
    const isSibling = paths.same(paths.dirname(root), paths.dirname(oldRoot));
    const around = paths.isBelow(root, oldRoot) && findCheckout(world, root).gitRoot !== undefined;
    const extended = isSibling && (oldName.startsWith(`${name}-`) || name.startsWith(`${oldName}-`));
    const named = examine ? remember(namedFiles, memory, () => filesNamedIn(memory)) : [];
    const shared = named.filter((file) => isFile(world, paths.join(root, file))).length;
    return (
      (around ? 4 : 0) +
      (name === oldName ? 3 : 0) +
      (examine && namesOf(world, root).includes(oldName) ? 3 : 0) +
      (extended ? 2 : 0) +
      (shared > 0 && shared * 2 >= named.length ? Math.min(shared, 3) : 0) +
      (isSibling && fresh ? 1 : 0)
    );
  };
}

/** What a project calls itself, which a rename of its folder leaves as it was. */
function namesOf(world: World, root: string): string[] {
  const read = (...names: string[]): string => readText(world, world.paths.join(root, ...names)) ?? '';
  const names = [
    /^\s*url\s*=.*[/:]([^/\s]+?)(?:\.git)?\s*$/m.exec(read('.git', 'config'))?.[1],
    /"name"\s*:\s*"(?:@[^/"]+\/)?([^"]+)"/.exec(read('package.json'))?.[1],
  ];
  return names.flatMap((name) => (name ? [looseName(name)] : []));
}

const namedFiles = new WeakMap<Memory, string[]>();

function filesNamedIn({ world, index, noteFiles }: Memory): string[] {
  const notes = noteFiles.slice(0, MAX_NOTES_READ).map(({ path }) => readText(world, path) ?? '');
  const texts = [index?.content.text ?? '', ...notes].filter((text) => text.includes('/'));
  const names = texts.flatMap((text) => text.match(FILE_PATH) ?? []);
  return [...new Set(names)].slice(0, MAX_NAMED_FILES);
}
