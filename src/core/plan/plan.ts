/** One file's part in a plan. Null means that there is no such file. */
export interface FileChange {
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
  /** The file is not UTF-8 and is only moved or deleted, so `before` and `after` are in Base64. */
  readonly binary?: boolean;
  /** The file that its new text comes from. A new file gets that one's permissions. */
  readonly source?: string;
  /** The new file is `source` itself, under another name. */
  readonly moved?: boolean;
  /** `before` and `after` have the values masked that the change left alone, so neither is the file's text. */
  readonly redacted?: boolean;
  /** The permissions of a new file, if they are not the usual ones. */
  readonly mode?: number;
  /** The file takes in private text, and loses these permission bits. */
  readonly withheld?: number;
  /** The time of a new file that is brought back, in milliseconds. */
  readonly modified?: number;
  /** The permissions of the folders around a new file, innermost first. Only a folder that has to be made gets them. */
  readonly folderModes?: readonly number[];
}

/** A change to files, complete enough to preview, to check against the disk and to reverse. */
export interface Plan {
  readonly title: string;
  readonly changes: readonly FileChange[];
  /** What the user should know before agreeing. */
  readonly notes: readonly string[];
  /** Folders to remove if the change leaves them empty. */
  readonly vacated?: readonly string[];
}
