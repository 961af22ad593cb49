import { dirname, isAbsolute } from 'node:path';
import { parseRow } from '../../core/transcripts/rows';
import { attempt, readOpening } from '../files';
import { conversationsIn, transcriptPaths } from './conversations';

/** The first row with a folder is nearly always in the first read, but may follow a pasted image. */
const READ_SIZES = [2048, 64 * 1024, 8 * 1024 * 1024];

const LATEST_TRANSCRIPTS = 10;
const OPENING_BYTES = 512 * 1024;
const INDEX_SENT = /"path":\s*("(?:[^"\\]|\\.){1,4096}"),\s*"type":\s*"AutoMem"/;

/** Where conversations started. That never changes, so each transcript is read once. */
export class TranscriptStarts {
  private readonly known = new Map<string, string>();

  private readonly memories = new Map<string, { readonly dir?: string; readonly modified: number }>();

  /** The memory folders whose index the latest conversations were sent. */
  readonly loadedFrom = (folder: string): string[] => {
    const latest = conversationsIn(folder).slice(0, LATEST_TRANSCRIPTS);
    const dirs = latest.flatMap(({ path, modified }) => {
      const known = this.memories.get(path);
      const dir = known?.dir ?? (known?.modified === modified ? undefined : readMemoryDir(path));
      this.memories.set(path, { dir, modified });
      return dir ?? [];
    });
    return [...new Set(dirs)];
  };

  /** Where the conversations of a folder started. They share its name, so one of them tells. */
  readonly startIn = (folder: string): string | undefined => {
    let start = this.known.get(folder);
    for (const path of start ? [] : transcriptPaths(folder).slice(0, LATEST_TRANSCRIPTS)) start ??= this.startOf(path);
    if (start) this.known.set(folder, start);
    return start;
  };

  readonly startOf = (path: string): string | undefined => {
    const start = this.known.get(path) ?? readStart(path);
    if (start) this.known.set(path, start);
    return start;
  };
}

function readStart(path: string): string | undefined {
  for (const size of READ_SIZES) {
    const opening = readOpening(path, size);
    for (const [line] of opening?.toString().matchAll(/[^\r\n]+/g) ?? []) {
      const cwd = line.includes('"cwd"') ? parseRow(line)?.cwd : undefined;
      if (cwd !== undefined) return cwd;
    }
    if (!opening || opening.length < size) break;
  }
  return undefined;
}

function readMemoryDir(path: string): string | undefined {
  const opening = readOpening(path, OPENING_BYTES);
  if (!opening?.includes('"AutoMem"')) return undefined;
  const index: unknown = attempt(() => JSON.parse(INDEX_SENT.exec(opening.toString())?.[1] ?? '0'));
  return typeof index === 'string' && isAbsolute(index) ? dirname(index) : undefined;
}
