import type { Platform } from '../text/paths';
import { readText, type World } from './world';

const MANAGED_DIRS: Record<Platform, string> = {
  linux: '/etc/claude-code',
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

const MAX_SLUG = 200;

export function managedDir({ env, paths }: World): string {
  return env.managedDir ?? MANAGED_DIRS[paths.platform];
}

/** The name of a project's folder under `projects/`. Two paths can share one, so it cannot be reversed. */
export function slugOf(path: string): string {
  const flat = path.replace(/[^A-Za-z0-9]/g, '-');
  if (flat.length <= MAX_SLUG) return flat;
  const hash = path.split('').reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${flat.slice(0, MAX_SLUG)}-${Math.abs(hash).toString(36)}`;
}

export interface Checkout {
  /** The nearest folder with a `.git` entry, if there is one. */
  readonly gitRoot?: string;
  /** What names the memory folder: the main checkout of a worktree, else the git root, else the folder itself. */
  readonly projectRoot: string;
}

export function findCheckout(world: World, folder: string): Checkout {
  const { files, paths } = world;
  const gitRoot = paths.chain(folder).findLast((dir) => files.stat(paths.join(dir, '.git')));
  return { gitRoot, projectRoot: gitRoot ? (mainCheckout(world, gitRoot) ?? gitRoot) : folder };
}

/** A worktree counts only while its repository still points back at it, so one moved by hand is its own project. */
function mainCheckout(world: World, worktree: string): string | undefined {
  const { files, paths } = world;
  const follow = (folder: string, name: string, prefix = ''): string | undefined => {
    const text = readText(world, paths.join(folder, name))?.trim();
    return text?.startsWith(prefix) ? paths.resolveWritten(folder, text.slice(prefix.length).trim()) : undefined;
  };
  const gitDir = follow(worktree, '.git', 'gitdir:');
  const commonDir = gitDir && follow(gitDir, 'commondir');
  const backLink = gitDir && follow(gitDir, 'gitdir');
  if (!commonDir || !backLink || !paths.same(files.realPath(backLink), paths.join(worktree, '.git'))) return undefined;
  return paths.basename(commonDir) === '.git' ? paths.dirname(commonDir) : commonDir;
}

/** How a path is shown: from `base` if it is inside, else from `~`, else whole. */
export function displayPath({ env, paths }: World, path: string, base?: string): string {
  if (base && paths.isBelow(base, path)) return paths.relative(base, path);
  if (paths.same(env.home, path)) return '~';
  return paths.contains(env.home, path) ? `~/${paths.relative(env.home, path)}` : path;
}
