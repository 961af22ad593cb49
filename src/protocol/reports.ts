/** The JSON of the `memlens` command. Scripts depend on it: add fields, and change none. */

import type { Range } from './messages';

export const LEVELS = ['error', 'warning', 'info', 'hint'] as const;
export type Level = (typeof LEVELS)[number];

export interface LoadedEntry {
  readonly path: string;
  readonly kind: 'managed' | 'user' | 'project' | 'local' | 'auto';
  readonly text: string;
  readonly truncated: boolean;
  /** The file that imports it. */
  readonly parent?: string;
}

export interface IndexFigures {
  readonly lines: number;
  readonly units: number;
  readonly lostLines: number;
  /** MEMORY.md is missing, and these are the figures of the one that Claude Code will write. */
  readonly rebuilt: boolean;
}

export interface ContextReport {
  readonly launch: readonly LoadedEntry[];
  readonly onDemand: readonly (LoadedEntry & { readonly after: string })[];
  readonly deferred: readonly {
    readonly path: string;
    readonly kind: LoadedEntry['kind'];
    readonly folder: string;
    readonly paths: readonly string[] | null;
  }[];
  readonly skipped: readonly { readonly path: string; readonly reason: string; readonly code: string }[];
  /** Every subfolder was searched, so `deferred` and `skipped` miss nothing. */
  readonly complete: boolean;
  readonly memoryDir: string | null;
  readonly index: IndexFigures | null;
  readonly subagents: readonly {
    readonly name: string;
    readonly scope: string;
    readonly memoryDir: string;
    readonly text: string;
    readonly index: IndexFigures | null;
  }[];
}

export interface ListReport {
  readonly projects: readonly {
    readonly root: string | null;
    readonly memoryDir: string;
    readonly notes: number;
    readonly index: IndexFigures | null;
  }[];
  readonly personal: Omit<ListReport['projects'][number], 'root'>;
}

export interface PersonalReport {
  readonly memoryDir: string;
  readonly notes: readonly { readonly path: string; readonly type: string | null; readonly tags: readonly string[] }[];
  /** What several projects say, and personal memory does not. */
  readonly repeats: readonly {
    readonly snippet: string;
    readonly copies: readonly { readonly path: string; readonly project: string | null }[];
  }[];
}

export interface ReportedFinding {
  readonly id: string;
  readonly severity: Level;
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** Stays the same when the finding's line moves. */
  readonly fingerprint: string;
  /** What `--fix` does about it. */
  readonly fix: string | null;
  /** The project that stranded memory probably belongs to. */
  readonly home?: string;
}

export interface CheckReport {
  readonly findings: readonly ReportedFinding[];
}

export interface Problem {
  readonly id: string;
  readonly severity: Level;
  readonly path: string;
  readonly range?: Range;
  readonly message: string;
}

export interface AutoMemoryReport {
  readonly on: boolean;
  /** Null if nothing does, and it is on by default. */
  readonly decidedBy: string | null;
  readonly memoryDir: string;
  readonly summary: string;
}
