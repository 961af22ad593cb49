import type { EntryAddress } from './changes';
import type { AboutRules } from './rules';

export type Tone = 'error' | 'warning' | 'active' | 'muted';

export interface Target {
  readonly path: string;
  /** From 0. */
  readonly line: number;
}

/** One budget of an index. `share` passes 1 when the limit is passed. */
export interface Gauge {
  readonly label: string;
  readonly share: number;
  readonly tone?: Tone;
}

export interface RowEntry {
  readonly address: EntryAddress;
  /** Undefined if the line has no place for one. */
  readonly hook?: string;
  readonly pinned: boolean;
}

/** What a command that is run on a row works on. */
export interface About {
  readonly memoryDir: string;
  readonly note?: string;
  readonly entry?: RowEntry;
  /** Fit to Budget has something to do. */
  readonly full?: boolean;
  readonly stranded?: boolean;
  /** The project that stranded memory probably belongs to. */
  readonly home?: string;
}

/** A line of a report, which the side bar draws as a tree item and the terminal as text. All of it is plain text. */
export interface Row {
  /** Unique among its siblings, and the same after a refresh. */
  readonly key: string;
  readonly kind:
    | 'folder'
    | 'section'
    | 'project'
    | 'personal'
    | 'repeat'
    | 'group'
    | 'file'
    | 'index'
    | 'entry'
    | 'lost'
    | 'archived'
    | 'twin'
    | 'skipped'
    | 'rules'
    | 'rule'
    | 'target'
    | 'change'
    | 'deletion'
    | 'changes'
    | 'message';
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** A codicon's name. */
  readonly icon?: string;
  readonly tone?: Tone;
  /** What a click opens. */
  readonly target?: Target;
  readonly gauges?: readonly Gauge[];
  readonly children?: readonly Row[];
  /** The children are those of this memory folder, and are asked for when the row opens. */
  readonly memoryDir?: string;
  readonly expanded?: boolean;
  /** Its children are left out, until a request names its key as `open`. */
  readonly folded?: boolean;
  readonly about?: About;
  readonly inRules?: AboutRules;
  /** The ids of the changes that it stands for. */
  readonly changes?: readonly string[];
  readonly changedFile?: string;
}

export interface Status {
  readonly text: string;
  readonly tooltip: string;
  /** Claude Code is dropping text. */
  readonly cut: boolean;
}

/** What Claude Code loads when it starts in one folder. */
export interface ProjectView {
  /** The start folder, for display. */
  readonly label: string;
  /** Empty if there is neither an instruction file nor any memory. */
  readonly rows: readonly Row[];
  readonly status: Status;
}

export interface ProjectsView {
  /** The folder that is being read, for display. */
  readonly label: string;
  readonly rows: readonly Row[];
}

/** What others have changed, and the user has neither kept nor reverted. */
export interface ChangesView {
  readonly ids: readonly string[];
  /** Those that have a row of their own at the top. */
  readonly shown: readonly string[];
  /** Those of projects that are not open. */
  readonly elsewhere: readonly string[];
  readonly rows: readonly Row[];
}
