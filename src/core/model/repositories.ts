/** `link` is tracked as a symlink. `untracked` is what `git add` would take, whether or not it exists yet. */
export type CommitState = 'tracked' | 'link' | 'untracked' | 'ignored';

/** What git knows. An answer is undefined outside a repository, where git may not run, and until it has answered. */
export interface Repositories {
  commitState(path: string): CommitState | undefined;
  /** Whether the state is `ignored`, which takes less asking. */
  ignores(path: string): boolean | undefined;
  /** The files that commits behind `HEAD` deleted or renamed, from the repository's root. Some may be back. */
  removedFiles(root: string): readonly string[] | undefined;
  /** What the history of a `package.json` has taken out of it, line by line. */
  removedLines(path: string): string | undefined;
  /** The answers so far. Half-typed names are not worth a question each. */
  known(): Repositories;
}
