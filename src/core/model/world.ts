import type { Parser } from '../text/parser';
import type { Paths } from '../text/paths';

/** Why a path gave no content. */
export type Fault =
  | 'missing'
  | 'broken-link'
  | 'link-loop'
  | 'denied'
  | 'folder'
  | 'special'
  | 'too-large'
  | 'too-many-folders'
  | 'too-many-files'
  | 'too-much-text'
  | 'too-much-json'
  | 'failed';

export interface Content {
  /** Decoded as UTF-8, with U+FFFD for bad bytes and the BOM kept. */
  readonly text: string;
  readonly validUtf8: boolean;
  /** The same bytes decoded as UTF-16, if they start with its little-endian BOM. */
  readonly utf16?: string;
  /** The bytes themselves, if they are not valid UTF-8. */
  readonly base64?: string;
}

export interface Stat {
  readonly type: 'file' | 'folder' | 'special';
  readonly bytes: number;
  readonly modified: number;
  /** Set for a file with several hard links, and the same for each of them. */
  readonly inode?: string;
  /** The permission bits, on a system that has them. */
  readonly mode?: number;
}

export interface FolderEntry {
  readonly name: string;
  readonly type: Stat['type'] | 'link';
}

export interface Listing {
  /** In the file system's own order, which is the order Claude Code loads rules in. */
  readonly entries: readonly FolderEntry[];
  readonly fault?: Fault;
}

/** The read-only port to the disk. No call throws or blocks. */
export interface Files {
  /** Follows links. */
  stat(path: string): Stat | undefined;
  /** The path itself if it cannot be resolved. */
  realPath(path: string): string;
  list(path: string): Listing;
  read(path: string, maxBytes: number): Content | Fault;
}

export interface Environment {
  readonly home: string;
  readonly variables: Readonly<Record<string, string | undefined>>;
  /** Stands in for the platform's managed-policy folder. */
  readonly managedDir?: string;
}

/** What the transcripts show of one memory folder. Times are in milliseconds. */
export interface Opens {
  /** The period that they cover. */
  readonly from: number;
  readonly to: number;
  readonly conversations: number;
  /** When Claude opened a note, latest first. */
  of(path: string): readonly number[];
}

/** Everything the model is a function of. */
export interface World {
  readonly files: Files;
  readonly env: Environment;
  readonly paths: Paths;
  readonly parser: Parser;
  /** Undefined where no transcript tells. */
  readonly opensIn?: (memoryDir: string) => Opens | undefined;
}

/** Claude Code skips a larger instruction file or index whole. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** For one tree of rules or notes. A link or a setting in a cloned repository can name the whole disk as one. */
export const MAX_FOLDERS = 1000;
export const MAX_FILES = 20_000;
/** What one look reads of the files directly in one folder, and in all. */
export const MAX_TEXT_MIB = { folder: 32, all: 256 };

export function readText({ files }: World, path: string): string | undefined {
  const content = files.read(path, MAX_FILE_BYTES);
  return typeof content === 'string' ? undefined : content.text;
}

export function isFile({ files }: World, path: string): boolean {
  return files.stat(path)?.type === 'file';
}

export function isFolder({ files }: World, path: string): boolean {
  return files.stat(path)?.type === 'folder';
}

/** The name of a file beside a missing one that differs only in letter case. On macOS and Windows the two would be one. */
export function namesakeOf({ files, paths }: World, path: string): string | undefined {
  const name = paths.basename(path).toLowerCase();
  return files.stat(path)
    ? undefined
    : files.list(paths.dirname(path)).entries.find((entry) => entry.name.toLowerCase() === name)?.name;
}

/** Where a path leads, even if its last names do not exist yet. */
export function realOf(world: World, path: string): string {
  const { files, paths } = world;
  const parent = paths.dirname(path);
  return parent === path || files.stat(path)
    ? files.realPath(path)
    : paths.child(realOf(world, parent), paths.basename(path));
}

/** Orders by UTF-16 units, whatever the locale. */
export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}
