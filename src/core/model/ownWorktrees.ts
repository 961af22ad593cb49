import type { Paths } from '../text/paths';

// Claude Code makes worktrees in `.claude/worktrees/`. It knows them by that path alone, not by asking git.

export function isOwnWorktree(paths: Paths, folder: string): boolean {
  return /\/\.claude\/worktrees\/[^/]+$/.test(paths.withSlashes(folder));
}

/** The folders that give no files on the way into a worktree: its top, and the two above that. */
export function wayIn(paths: Paths, worktree: string): string[] {
  return paths.chain(worktree).slice(-3);
}

/** The same file in the checkout around the worktree. */
export function twinOutside(paths: Paths, worktree: string, path: string): string {
  return paths.join(worktree, '..', '..', '..', paths.relative(worktree, path));
}
