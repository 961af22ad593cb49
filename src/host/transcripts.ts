import { readSync } from 'node:fs';
import { isRecord } from '../core/text/frontMatter';
import { attempt, withFile } from './disk';

/** The first row with a folder is nearly always in the first read, but may follow a pasted image. */
const READ_SIZES = [16 * 1024, 8 * 1024 * 1024];

/** Where conversations started. That never changes, so each transcript is read once. */
export class TranscriptStarts {
  private readonly known = new Map<string, string>();

  readonly startOf = (path: string): string | undefined => {
    const start = this.known.get(path) ?? readStart(path);
    if (start) this.known.set(path, start);
    return start;
  };
}

function readStart(path: string): string | undefined {
  for (const size of READ_SIZES) {
    const buffer = Buffer.allocUnsafe(size);
    const length = attempt(() => withFile(path, (descriptor) => readSync(descriptor, buffer, 0, size, 0)));
    if (typeof length === 'string') return undefined;
    for (const line of buffer.toString('utf8', 0, length).split(/[\r\n]/)) {
      const row: unknown = line.includes('"cwd"') ? attempt(() => JSON.parse(line.trim())) : undefined;
      if (isRecord(row) && typeof row.cwd === 'string') return row.cwd;
    }
    if (length < size) break;
  }
  return undefined;
}
