import { type Dirent, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../files';

export interface TranscriptFile {
  readonly path: string;
  /** The id of the conversation, which a subagent shares with the one that started it. */
  readonly conversation: string;
  readonly bytes: number;
  readonly modified: number;
  readonly inode: number;
}

/** The conversations of one folder under `projects/`, newest first. */
export function conversationsIn(folder: string): TranscriptFile[] {
  return filesIn(folder).sort((a, b) => b.modified - a.modified);
}

export function subagentsIn(folder: string): TranscriptFile[] {
  return entriesOf(folder)
    .filter((entry) => entry.isDirectory() && entry.name !== 'memory')
    .flatMap(({ name }) => filesIn(join(folder, name, 'subagents'), name));
}

export function transcriptPaths(folder: string): string[] {
  return entriesOf(folder).flatMap(({ name }) => (name.endsWith('.jsonl') ? join(folder, name) : []));
}

function filesIn(folder: string, conversation?: string): TranscriptFile[] {
  return transcriptPaths(folder).flatMap((path) => {
    const stats = attempt(() => statSync(path));
    if (typeof stats === 'string' || !stats.isFile()) return [];
    const { size: bytes, mtimeMs: modified, ino: inode } = stats;
    return { path, conversation: conversation ?? basename(path, '.jsonl'), bytes, modified, inode };
  });
}

function entriesOf(folder: string): Dirent[] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true }));
  return typeof entries === 'string' ? [] : entries;
}
