// Single reads of the file system. `Disk` is what keeps their answers.
import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import { type Content, type Fault, type FolderEntry, MAX_FILE_BYTES, type Stat } from '../core/model/world';
import { Allowance } from './allowance';

const FAULTS: Record<string, Fault> = {
  ENOENT: 'missing',
  ENOTDIR: 'missing',
  ENAMETOOLONG: 'missing',
  ERR_INVALID_ARG_VALUE: 'missing',
  ELOOP: 'link-loop',
  EACCES: 'denied',
  EPERM: 'denied',
};

/** It comes and goes with each change that is recorded, which must not count as another change. */
export const OWN_LOCK = 'history.lock';

/** A file's time comes from a coarser clock than ours, so one that is written just after a look may seem older. */
export const CLOCK_TICK_MILLISECONDS = 20;

/** FAT keeps times to two seconds. */
const COARSEST_TIME_MS = 2000;

/** Opens without waiting, in case the path has become a FIFO since it was checked. */
export function withFile<T>(path: string, use: (descriptor: number) => T): T {
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

const SCRATCH_BYTES = 8 * 1024 * 1024;
let scratch: Buffer | undefined;

/** Valid until the next call. It spares whoever reads thousands of files a buffer for each. */
function scratchOf(bytes: number): Buffer {
  scratch ??= Buffer.allocUnsafeSlow(SCRATCH_BYTES);
  return bytes > SCRATCH_BYTES ? Buffer.allocUnsafe(bytes) : scratch.subarray(0, bytes);
}

/** The start of a file, valid until any file is read. */
export function readOpening(path: string, maxBytes: number): Buffer | undefined {
  return readInto(scratchOf(maxBytes), path);
}

/** The text of a file that a listing has just called regular, for a command that reads thousands once and watches none. */
export function readListed(path: string, allowance = new Allowance()): string | undefined {
  const bytes = readOpening(path, Math.min(MAX_FILE_BYTES, allowance.roomFor(path)) + 1);
  if (!bytes || bytes.length > MAX_FILE_BYTES || !allowance.admits(path, bytes.length)) return undefined;
  return bytes.toString(isUtf16(bytes) ? 'utf16le' : 'utf8');
}

/** Makes a `readListed` for one piece of work, which has one allowance. */
export function skimmer(): (path: string) => string | undefined {
  const allowance = new Allowance();
  return (path) => readListed(path, allowance);
}

/** The part of `buffer` that one read has filled, or undefined if the file cannot be read. */
export function readInto(buffer: Buffer, path: string, position = 0): Buffer | undefined {
  const length = attempt(() =>
    withFile(path, (descriptor) => fs.readSync(descriptor, buffer, 0, buffer.length, position)),
  );
  return typeof length === 'string' ? undefined : buffer.subarray(0, length);
}

/** Empty if the folder cannot be listed. */
export function namesIn(folder: string): string[] {
  const names = attempt(() => fs.readdirSync(folder));
  return typeof names === 'string' ? [] : names;
}

function isUtf16(bytes: Buffer): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xfe;
}

export function attempt<T>(work: () => T): T | Fault {
  try {
    return work();
  } catch (error) {
    return FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? 'failed';
  }
}

/** Changes with every write, once the file `isSettled`. */
export function signatureOf({ ino, size, mtimeMs, ctimeMs }: fs.Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

/** Times are coarse, so a write that follows a recent one may leave them as they are. */
export function isSettled({ ctimeMs }: Pick<fs.Stats, 'ctimeMs'>, now: number): boolean {
  return ctimeMs <= now - COARSEST_TIME_MS;
}

/** `stats` are from just before. */
export function contentOf(path: string, stats: fs.Stats, maxBytes: number): Content | Fault {
  return refusal(typeOf(stats), stats.size, maxBytes) ?? readContent(path, stats.size, maxBytes);
}

/** A file that has grown from `size`, or become something else, is looked at again. */
export function readContent(path: string, size: number, maxBytes: number): Content | Fault {
  const bytes = withFile(path, (descriptor) => {
    // Files of the kernel claim to be empty, and some of them never end.
    const buffer = scratchOf(size && size + 1);
    if (fs.readSync(descriptor, buffer, 0, buffer.length, 0) === size) return buffer.subarray(0, size);
    const now = fs.fstatSync(descriptor);
    return refusal(typeOf(now), now.size, maxBytes) ?? fs.readFileSync(descriptor);
  });
  if (typeof bytes === 'string') return bytes;
  const utf16 = isUtf16(bytes) ? bytes.toString('utf16le') : undefined;
  const validUtf8 = isUtf8(bytes);
  return { text: bytes.toString('utf8'), validUtf8, utf16, base64: validUtf8 ? undefined : bytes.toString('base64') };
}

export function refusal(type: Stat['type'], size: number, maxBytes: number): Fault | undefined {
  if (type !== 'file') return type;
  return size > maxBytes ? 'too-large' : undefined;
}

// readdirSync sorts the names, and Claude Code takes rules in the order of the file system.
export function entriesOf(path: string): FolderEntry[] {
  const folder = fs.opendirSync(path, { bufferSize: 256 });
  try {
    const entries: FolderEntry[] = [];
    for (let entry = folder.readSync(); entry; entry = folder.readSync()) {
      if (entry.name === OWN_LOCK) continue;
      entries.push({ name: entry.name, type: entry.isSymbolicLink() ? 'link' : typeOf(entry) });
    }
    return entries;
  } finally {
    folder.closeSync();
  }
}

export function typeOf(entry: fs.Stats | fs.Dirent): Stat['type'] {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'folder' : 'special';
}
