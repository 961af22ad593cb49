import type { Access } from './apps';
import type { FitOptions, FitReport } from './fit';
import type { HistoryOperations } from './history';
import type { Range } from './messages';
import type { Level } from './reports';
import type { ImportOptions, InList, RuleAddress, RuleFields, RuleReport, SyncOptions, SyncReport } from './rules';
import type { SharingOperations } from './sharing';
import type { Summary } from './summary';
import type { UnifyOptions, UnifyReport } from './unify';

/** A note, for the entry that names it, or a line of an index, from 0, with the text that it is expected to have. */
export interface EntryAddress {
  readonly path: string;
  readonly line?: number;
  readonly text?: string;
}

export interface FindingAddress {
  readonly id: string;
  readonly path: string;
  /** Without either, the check's only finding in the file. */
  readonly fingerprint?: string;
  readonly line?: number;
}

export const NOTE_TYPES = ['user', 'feedback', 'project', 'reference', 'claim', 'decision', 'playbook'] as const;
export const INSTRUCTION_LEVELS = ['project', 'local', 'user', 'managed'] as const;
export const PROMOTIONS = ['project', 'local', 'user', 'rule', 'user-rule', 'personal'] as const;
export const SETTINGS_SCOPES = ['local', 'project', 'user'] as const;
export const DIRECTIONS = ['top', 'up', 'down', 'bottom'] as const;

interface NoteFields {
  /** That of the start folder, unless given. */
  readonly memoryDir?: string;
  readonly title: string;
  readonly type: string;
  readonly hook?: string;
  readonly tags?: readonly string[];
  readonly source?: string;
}

interface Selection {
  readonly path: string;
  readonly range: Range;
}

/** What a front end may ask for. A `note` is a path, or a name in the start folder's memory. */
export interface Operations extends HistoryOperations, SharingOperations {
  fit: FitOptions;
  /** Into the memory of the start folder, from a memory folder or the project's old path. Without one, from its stranded memory. */
  relink: { from?: string };
  newNote: NoteFields & { body?: string; personal?: boolean };
  editHook: { entry: EntryAddress; hook: string };
  pin: { entry: EntryAddress };
  unpin: { entry: EntryAddress };
  reorder: {
    entry: EntryAddress;
    to: (typeof DIRECTIONS)[number] | { before: EntryAddress } | { after: EntryAddress };
  };
  rename: { note: string; name: string };
  archive: { note: string };
  restore: { note: string };
  delete: { note: string };
  /** `to` is a project's folder, or a memory folder. */
  move: { note: string; to: string };
  copy: { note: string; to: string };
  promote: { note: string; to: (typeof PROMOTIONS)[number]; paths?: readonly string[] };
  extractNote: NoteFields & { selection: Selection };
  extractRule: { selection: Selection; title: string; paths: readonly string[] };
  createInstructions: { level: (typeof INSTRUCTION_LEVELS)[number]; folder?: string };
  autoMemory: { on: boolean; scope?: (typeof SETTINGS_SCOPES)[number] };
  approve: object;
  fix: { finding: FindingAddress };
  fixAll: { everyProject?: boolean; inRepo?: boolean };
  silence: { finding: FindingAddress };
  /** The selection touches the one value that is no secret. */
  allowSecret: { selection: Selection };
  severity: { id: string; level: Level | 'off'; everyProject?: boolean };
  /** The text is given, or is that of a selection or a note. */
  addRule: InList & RuleFields & { selection?: Selection; note?: string; proposedBy?: string };
  /** An empty field is taken off. */
  changeRule: InList & { rule: RuleAddress; change: RuleFields & { off?: boolean; confirm?: boolean } };
  removeRule: InList & { rule: RuleAddress };
  syncRules: InList & SyncOptions;
  unsyncRules: InList & Pick<SyncOptions, 'tools' | 'discardEdits'>;
  adoptRules: InList;
  importRules: ImportOptions;
  unifyRules: UnifyOptions;
  /** Without `apps`, those that are installed. What `Access` leaves out stays as it is. */
  connect: Access & { apps?: readonly string[] };
  disconnect: { apps?: readonly string[] };
}

export type Operation = {
  [Name in keyof Operations]: { readonly op: Name } & Readonly<Operations[Name]>;
}[keyof Operations];

export interface ChangeRequest {
  /** The folder that Claude Code starts in. */
  readonly start: string;
  readonly operation: Operation;
}

/** Null means that there is no such file. */
export interface FileText {
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
  /** The texts are Base64, of a file that is not UTF-8 and is only moved or deleted. */
  readonly binary?: boolean;
  /** The file is another program's settings, and the values that stay as they are are masked in both texts. */
  readonly redacted?: boolean;
  /** The file was at this path. */
  readonly movedFrom?: string;
}

/** Each file that changes, with the change that has its old text. A file that moves is compared with itself. */
export function withOrigins(changes: readonly FileText[]): { change: FileText; origin: FileText }[] {
  const byPath = new Map(changes.map((change) => [change.path, change]));
  const origins = new Set(changes.map(({ movedFrom }) => movedFrom));
  return changes
    .filter(({ path, after }) => after !== null || !origins.has(path))
    .map((change) => ({ change, origin: byPath.get(change.movedFrom ?? '') ?? change }));
}

export interface PlanReport {
  readonly title: string;
  readonly changes: readonly FileText[];
  /** What gets worse comes first. */
  readonly notes: readonly string[];
  readonly summary?: Summary;
  /** Stands for exactly these changes, so that applying can be made to depend on them. */
  readonly token: string;
  /** In the history, once it is written. */
  readonly id: string | null;
  /** The file that the user will want to see next. */
  readonly result?: string;
  /** The rule that is added or changed. */
  readonly rule?: RuleReport;
  readonly sync?: SyncReport;
  readonly fit?: FitReport;
  readonly unify?: UnifyReport;
}

export interface Refused {
  readonly code: string;
  readonly message: string;
  /** What was written after a change, which keeps it from being undone. */
  readonly laterWrite?: FileText;
}

export type Outcome<T> = T | { readonly refused: Refused };

/** Takes a `ChangeRequest`, and is what quick fixes and CodeLenses run. */
export const CHANGE_COMMAND = 'memoryLens.change';
export const RELINK_COMMAND = 'memoryLens.relink';
export const SEVERITY_COMMAND = 'memoryLens.setSeverity';
