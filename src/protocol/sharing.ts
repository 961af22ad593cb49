/** Memory on several machines. Scripts depend on the reports: add fields, and change none. */

import type { FileText } from './changes';
import { counted } from './counted';

/** The operations that make one note of two, such as the two versions that a conflict leaves. */
export interface SharingOperations {
  merge: { note: string; into: string };
}

/** What is given changes the user's standing choices. */
export interface SyncChoices {
  readonly remote?: string;
  readonly personal?: boolean;
  /** `as` is the project's name on the remote, where its repository does not tell. */
  readonly add?: readonly { readonly dir: string; readonly as?: string }[];
  readonly remove?: readonly string[];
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
  readonly heldBack: readonly { readonly name: string; readonly reason: string }[];
  /** `copy` has the other version. It is null for an index, which keeps both lines. */
  readonly conflicts: readonly { readonly path: string; readonly copy: string | null }[];
}

/** Of a sync, an export or an import. */
export interface SharingReport {
  readonly title: string;
  readonly folders: readonly FolderReport[];
  /** To files on this machine. */
  readonly changes: readonly FileText[];
  readonly notes: readonly string[];
  /** What the other side has and is not taken, with the project here that it seems to be. */
  readonly unmatched: readonly {
    readonly name: string;
    readonly project: string | null;
    readonly matchedBy: string | null;
  }[];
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
}

export interface ExportChoices {
  /** Undefined for every project. */
  readonly projects?: readonly string[];
  readonly personal: boolean;
}

const SIGNS = { add: '+', change: '~', delete: '-' };

/** What travels, folder by folder, as plain text. `label` shortens a path. */
export function sharingLines({ folders, written }: SharingReport, label: (path: string) => string): string[] {
  const files = ({ length }: readonly unknown[]): string => counted(length, 'file');
  return folders.flatMap(({ name, project, matchedBy, incoming, deleted, outgoing, heldBack, conflicts }) => {
    const traffic = [incoming.length > 0 && `${files(incoming)} in`, outgoing.length > 0 && `${files(outgoing)} out`];
    return [
      `${name}${project ? ` (${label(project)})` : ''}: ${traffic.filter(Boolean).join(', ') || 'up to date'}`,
      ...(matchedBy ? [`  Matched by ${matchedBy}.`] : []),
      ...deleted.map((file) => `  in  - ${file}`),
      ...outgoing.flatMap(({ action, name: file }) =>
        written && action !== 'delete' ? [] : `  out ${SIGNS[action]} ${file}`,
      ),
      ...heldBack.map((file) => `  Held back: ${file.name} ${file.reason}.`),
      ...conflicts.map(
        ({ path, copy }) =>
          `  Conflict in ${label(path)}: ${copy ? `the other version is ${copy.replace(/^.*[/\\]/, '')}` : 'both lines are kept'}.`,
      ),
    ];
  });
}
