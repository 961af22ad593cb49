/** Memory on several machines. Scripts depend on the reports: add fields, and change none. */

import type { FileText } from './changes';
import { counted } from './counted';
import type { Summary } from './summary';

/** Whose lines stay where a note and its conflict copy differ. */
export const KEPT_LINES = ['note', 'copy', 'both'] as const;
export type KeptLines = (typeof KEPT_LINES)[number];

/** Takes a `ConflictTarget`, and opens the copy beside the note. */
export const RESOLVE_COMMAND = 'memoryLens.resolveConflict';

export interface ConflictTarget {
  readonly copy: string;
  /** Without it, the note that the copy is named after. */
  readonly note?: string;
}

/** The operations that make one note of two, such as the two versions that a conflict leaves. */
export interface SharingOperations {
  /** `keep` is for a conflict copy: a choice for each difference, or one for all. */
  merge: { note: string; into: string; keep?: readonly KeptLines[] };
}

/** What is given changes the user's standing choices. */
export interface SyncChoices {
  readonly remote?: string;
  readonly personal?: boolean;
  /** `as` is the project's name on the remote, where its repository does not tell. */
  readonly add?: readonly { readonly dir: string; readonly as?: string }[];
  readonly remove?: readonly string[];
}

/** The answer to the deletions that wait, in every folder. It holds for one sync. */
export interface DeletionAnswers {
  readonly confirmDeletions?: boolean;
  readonly cancelDeletions?: boolean;
}

export interface ConflictReport {
  readonly path: string;
  /** The second version. It is null for an index, which keeps both lines. */
  readonly copy: string | null;
  /** Which of the two has the lines that this machine had. Null if neither does, or if that is not known. */
  readonly ownLinesIn: 'note' | 'copy' | null;
}

/** A project that is not synced until the user has said whether it is still `name` on the remote. */
export interface Doubt {
  readonly name: string;
  readonly project: string;
  readonly reason: string;
}

export interface FolderReport {
  readonly name: string;
  /** Null for personal memory, and where the project is unknown. */
  readonly project: string | null;
  readonly memoryDir: string;
  /** How the project was matched just now. */
  readonly matchedBy: string | null;
  /** The names of the files that change here. */
  readonly incoming: readonly string[];
  /** Those of them that are deleted here. */
  readonly deleted: readonly string[];
  /** The names of those that go to the remote, or into the bundle. */
  readonly outgoing: readonly { readonly name: string; readonly action: 'add' | 'change' | 'delete' }[];
  /** `lines` are where the secrets are, from 1. */
  readonly heldBack: readonly { readonly name: string; readonly reason: string; readonly lines?: readonly number[] }[];
  readonly conflicts: readonly ConflictReport[];
  /** The files whose deletion waits for the user's answer. */
  readonly waiting: readonly {
    readonly name: string;
    readonly cause: 'deleted-here' | 'taken-back' | 'deleted-elsewhere';
  }[];
  /** Nothing of the folder comes in or goes out until that answer. */
  readonly paused: boolean;
  /** The lines of the index that have moved to an overflow list. */
  readonly movedOutOfView: readonly { readonly to: string; readonly line: string }[];
  /** The files that never travel, since they are no notes. */
  readonly leftBehind: readonly string[];
}

/** Of a sync, an export or an import. */
export interface SharingReport {
  readonly title: string;
  readonly folders: readonly FolderReport[];
  /** To files on this machine. */
  readonly changes: readonly FileText[];
  readonly notes: readonly string[];
  /** The result of those changes. An export has none. */
  readonly summary?: Summary;
  /** What the other side has and is not taken, with the project here that it seems to be. */
  readonly unmatched: readonly {
    readonly name: string;
    readonly project: string | null;
    readonly matchedBy: string | null;
    /** Only the first commit speaks for that project, so it has to be added with `as`. */
    readonly isGuess?: boolean;
  }[];
  /** Only a sync has any. */
  readonly doubts?: readonly Doubt[];
  /** The names of the folders that were chosen for a sync and could not take part. `notes` say why. */
  readonly skipped?: readonly string[];
  /** It sends a folder for the first time. */
  readonly firstPush: boolean;
  readonly token: string;
  readonly written: boolean;
  /** In the history. */
  readonly ids: readonly string[];
}

export interface SyncStatus {
  readonly remote: string | null;
  readonly personal: boolean;
  /** Those that travel, and the others on this machine. */
  readonly projects: readonly { readonly root: string; readonly name: string | null; readonly isRepository: boolean }[];
  /** The conflict copies in personal memory, in the projects that travel, and in the one at hand. */
  readonly conflicts: readonly ConflictReport[];
}

export interface ExportChoices {
  /** Undefined for every project. */
  readonly projects?: readonly string[];
  readonly personal: boolean;
}

const SIGNS = { add: '+', change: '~', delete: '-' };
const MAX_NAMED = 3;
const MAX_LEFT_BEHIND = 20;
const MAX_WAITING = 100;

/** Why a deletion waits, and what a yes would do. Each follows a number of files. */
const WAITING_WORDS = {
  'deleted-here': 'deleted or emptied here, outside Memory Lens. Your other machines keep them until you confirm',
  'taken-back': 'changed by taking a sync back. Your other machines keep what they have until you confirm',
  'deleted-elsewhere': 'deleted or emptied on the remote, and nobody has confirmed it. They stay here until you do',
};

/** Whether a sync, an export or an import has left something for the user to do. */
export function needsAttention({ folders, doubts = [], skipped = [] }: SharingReport): boolean {
  const open = folders.map(({ heldBack, conflicts, waiting }) => heldBack.length + conflicts.length + waiting.length);
  return doubts.length + skipped.length > 0 || open.some((items) => items > 0);
}

/** What a yes to the waiting files does on every machine, as the start of a sentence. */
export function confirmingWords({ folders }: SharingReport): string {
  const isRevert = folders.flatMap(({ waiting }) => waiting.map(({ cause }) => cause === 'taken-back'));
  if (!isRevert.includes(true)) return 'Delete them';
  return isRevert.includes(false) ? 'Delete or revert them' : 'Revert them';
}

/** Such as `a, b, c and 4 more`. */
export function someOf(names: readonly string[], most = MAX_NAMED): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}

/** The path of the note that a conflict copy is named after, for the front ends, which do not import core. */
export function noteOfCopy(path: string): string | undefined {
  const stem = /^(.*)\.conflict-[\da-f]{6}\.md$/s.exec(path)?.[1];
  return stem && `${stem}.md`;
}

/** Where each machine's lines are, as a clause. */
export function conflictWords({ copy, ownLinesIn }: ConflictReport): string {
  const name = copy?.replace(/^.*[/\\]/, '');
  if (name === undefined) return 'two machines rewrote one line, and both lines are kept';
  if (ownLinesIn === null) return `a second version is in ${name}`;
  return ownLinesIn === 'note'
    ? `it keeps this machine's lines, and the other machine's are in ${name}`
    : `it has another machine's lines, and this machine's are in ${name}`;
}

/** What to call each of the two files of a conflict. */
export function versionLabels({ ownLinesIn }: ConflictReport): { note: string; copy: string } {
  if (ownLinesIn === null) return { note: 'one version', copy: 'second version' };
  const [own, other] = ['this machine', 'another machine'];
  return ownLinesIn === 'note' ? { note: own, copy: other } : { note: other, copy: own };
}

/** What a front end adds below a line, to say what the user can do about it. */
export interface Advice {
  onHeldBack?(folder: FolderReport, file: FolderReport['heldBack'][number]): string[];
  onConflict?(conflict: ConflictReport): string[];
}

/** What travels, folder by folder, as plain text. `label` shortens a path. */
export function sharingLines(report: SharingReport, label: (path: string) => string, advice: Advice = {}): string[] {
  const files = ({ length }: readonly unknown[]): string => counted(length, 'file');
  const indented = (lines: readonly string[] = []): string[] => lines.map((line) => `    ${line}`);
  const capped = (names: string[]): string[] =>
    names.length > MAX_WAITING ? [...names.slice(0, MAX_WAITING), `and ${names.length - MAX_WAITING} more`] : names;
  return report.folders.flatMap((folder) => {
    const { name, project, matchedBy, incoming, deleted, outgoing, waiting, movedOutOfView, leftBehind } = folder;
    const traffic = [incoming.length > 0 && `${files(incoming)} in`, outgoing.length > 0 && `${files(outgoing)} out`];
    const isWhole = waiting.length + folder.heldBack.length === 0;
    const idle = folder.paused ? 'not synced until you answer' : isWhole ? 'up to date' : 'nothing in or out';
    return [
      `${name}${project ? ` (${label(project)})` : ''}: ${traffic.filter(Boolean).join(', ') || idle}`,
      ...(matchedBy ? [`  Matched by ${matchedBy}.`] : []),
      ...deleted.map((file) => `  in  - ${file}`),
      ...outgoing.flatMap(({ action, name: file }) =>
        report.written && action !== 'delete' ? [] : `  out ${SIGNS[action]} ${file}`,
      ),
      ...[...new Set(movedOutOfView.map(({ to }) => to))].flatMap((list) => [
        `  Out of view, so that the index fits its budget. Moved to ${list}:`,
        ...indented(movedOutOfView.flatMap(({ to, line }) => (to === list ? line : []))),
      ]),
      ...(leftBehind.length > 0
        ? [`  Stays here, since only Markdown travels: ${someOf(leftBehind, MAX_LEFT_BEHIND)}.`]
        : []),
      ...folder.heldBack.flatMap((file) => [
        `  Held back: ${file.name} ${file.reason}.`,
        ...indented(advice.onHeldBack?.(folder, file)),
      ]),
      ...folder.conflicts.flatMap((conflict) => [
        `  Conflict in ${label(conflict.path)}: ${conflictWords(conflict)}.`,
        ...indented(advice.onConflict?.(conflict)),
      ]),
      ...Object.entries(WAITING_WORDS).flatMap(([cause, words]) => {
        const names = waiting.flatMap((file) => (file.cause === cause ? file.name : []));
        return names.length > 0 ? [`  Waiting: ${files(names)} ${words}.`, ...indented(capped(names))] : [];
      }),
    ];
  });
}

/** What a written sync or import has made worse. A preview says that in its own head. */
export function worseIn({ written, summary }: SharingReport): readonly string[] {
  return written && summary ? summary.worse : [];
}
