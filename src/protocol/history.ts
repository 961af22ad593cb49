import type { FileText } from './changes';

/** The operations that go back to what the history holds. */
export interface HistoryOperations {
  undo: { id?: string };
  /** `version` is the id of a `VersionSummary`. */
  restoreVersion: { path: string; version: string };
}

export interface ChangeSummary {
  readonly id: string;
  /** When it was recorded. */
  readonly time: string;
  /** `memlens`, `claude`, `outside`, or with `via` the name of a client. */
  readonly author: string;
  readonly via: 'mcp' | 'memory-tool' | 'sync' | null;
  readonly title: string;
  readonly paths: readonly string[];
  readonly undone: boolean;
  readonly undoes: string | null;
  /** When it was made, as far as that is known. */
  readonly written: string;
  /** Claude's conversation, if that is known. */
  readonly conversation: string | null;
  /** What shows that Claude made it. */
  readonly shownBy: 'transcript' | 'front matter' | null;
  readonly alerts: readonly string[];
  /** Someone else made it, and it has been neither kept nor undone. */
  readonly new: boolean;
}

export interface HistoryReport {
  readonly changes: readonly ChangeSummary[];
  /** The titles of changes that a crash interrupted, which the next write takes back. */
  readonly interrupted: readonly string[];
}

export interface ChangeReport extends ChangeSummary {
  readonly files: readonly FileText[];
}

export interface VersionSummary {
  readonly id: string;
  readonly time: string;
  /** Null for a text that no recorded change made. */
  readonly change: ChangeSummary | null;
  /** Null where the file was deleted. */
  readonly bytes: number | null;
}

export interface VersionsReport {
  readonly path: string;
  /** Newest first. */
  readonly versions: readonly VersionSummary[];
}

/** A file's versions, one secret, or every secret that is recognised. */
export type PurgeRequest = { readonly path: string } | { readonly secret: string } | { readonly recognised: true };

export interface PurgeReport {
  readonly title: string;
  /** The files whose versions it reaches. Empty if there is nothing to purge. */
  readonly paths: readonly string[];
  readonly notes: readonly string[];
}

export const SHOW_CHANGE_COMMAND = 'memoryLens.showChange';

const AUTHORS = new Map([
  ['memlens', 'Memory Lens'],
  ['claude', 'Claude'],
  ['outside', 'Unknown author'],
  ['sync', 'Another machine'],
]);

export function authorOf({ author }: Pick<ChangeSummary, 'author'>): string {
  return AUTHORS.get(author) ?? author;
}

/** Such as `2026-03-09 14:05`, in the local time. */
export function localTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
