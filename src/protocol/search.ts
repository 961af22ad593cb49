export const FILE_KINDS = ['note', 'index', 'instructions', 'rule'] as const;

export interface SearchRequest {
  readonly query: string;
  /** A project's folder. Files that load in every project are part of each. */
  readonly project?: string;
  /** A kind of file, or a note's `type`. */
  readonly types?: readonly string[];
  /** A note has to have them all. */
  readonly tags?: readonly string[];
  /** When the file was last written, in milliseconds. */
  readonly since?: number;
  readonly until?: number;
  readonly limit: number;
}

export interface SearchResult {
  readonly path: string;
  readonly line: number;
  /** The passage, on one line and with secrets masked. */
  readonly snippet: string;
  /** The file's name in its memory folder or project. */
  readonly name: string;
  /** Null for a file of the user's own, and for memory whose project is unknown. */
  readonly project: string | null;
  readonly projectName: string;
  readonly kind: (typeof FILE_KINDS)[number];
  readonly type: string | null;
  readonly modified: string;
  /** Of this line, in a conversation that starts at the top of its project. */
  readonly loads: keyof typeof LOADS;
  readonly loadsAtStart: boolean;
}

export interface SearchReport {
  /** Best first. */
  readonly results: readonly SearchResult[];
  /** The number of files that were searched. */
  readonly files: number;
  /** The files and folders in which a match may have been missed. Each `reason` is a clause. */
  readonly notSearched: readonly { readonly path: string; readonly reason: string }[];
}

export const LOADS = {
  start: 'loads at start',
  'on demand': 'loads on demand',
  cut: 'past the cut',
  never: 'does not load',
};

/** For `since` and `until`. */
export function daysAgo(days: number): number {
  return Date.now() - days * 86_400_000;
}
