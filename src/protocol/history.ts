import type { FileText } from './changes';
import { counted } from './counted';

/** The operations that go back to what the history holds. */
export interface HistoryOperations {
  /** `ids` are undone together with `id`. `keepBoth` and `withLater` are the ways past a later write that is in the way. */
  undo: { id?: string; ids?: readonly string[]; keepBoth?: boolean; withLater?: boolean };
  /** `version` is the id of a `VersionSummary`. */
  restoreVersion: { path: string; version: string };
}

export interface ChangeSummary {
  readonly id: string;
  /** When it was recorded. */
  readonly time: string;
  /** `memlens`, `claude`, `git`, `user`, `outside`, or with `via` the name of a client. */
  readonly author: string;
  readonly via: 'mcp' | 'memory-tool' | 'sync' | null;
  readonly title: string;
  readonly paths: readonly string[];
  /** Those of them that it deleted, if it deleted any other than by a rename. */
  readonly deleted?: readonly string[];
  readonly undone: boolean;
  readonly undoes: string | null;
  /** The older ones of several changes that it undoes at once. */
  readonly alsoUndoes?: readonly string[];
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
  ['git', 'git'],
  ['user', 'You'],
  ['outside', 'Unknown author'],
  ['sync', 'Another machine'],
]);

export function authorOf({ author }: Pick<ChangeSummary, 'author'>): string {
  return AUTHORS.get(author) ?? author;
}

/** The options that are left to try for an undo that a later write to this file has blocked. */
export function waysPast(path: string, tried: HistoryOperations['undo']): ('keepBoth' | 'withLater')[] {
  const ways = /\.mdc?$/i.test(path) ? (['withLater', 'keepBoth'] as const) : (['withLater'] as const);
  return ways.filter((way) => !tried[way]);
}

/** What is said once changes are kept. `elsewhere` counts those that are still new in other projects. */
export function keptText(kept: readonly Pick<ChangeSummary, 'title' | 'alerts'>[], elsewhere = 0): string {
  const flagged = kept.filter(({ alerts }) => alerts.length > 0).length;
  const what = kept.length === 1 ? `"${kept[0]?.title}"` : counted(kept.length, 'change');
  const warned = kept.length === 1 ? ', which has a warning' : `, ${flagged} of them with a warning`;
  const done = kept.length === 0 ? 'Nothing is new here.' : `Kept ${what}${flagged > 0 ? warned : ''}.`;
  const others = elsewhere === 1 ? '1 change in another project is' : `${elsewhere} changes in other projects are`;
  return elsewhere > 0 ? `${done} ${others} still new.` : done;
}

/** Such as `2026-03-09 14:05`, in the local time. */
export function localTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
