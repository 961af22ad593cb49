import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { remember } from '../core/lists';
import type { Content, Fault, Files, FolderEntry, Listing, Stat } from '../core/model/world';

const FAULTS: Record<string, Fault> = {
  ENOENT: 'missing',
  ENOTDIR: 'missing',
  ENAMETOOLONG: 'missing',
  ERR_INVALID_ARG_VALUE: 'missing',
  ELOOP: 'link-loop',
  EACCES: 'denied',
  EPERM: 'denied',
};

/** FAT keeps times to two seconds. */
const COARSEST_TIME_MS = 2000;
const CLOCK_TICK_MS = 20;

/** One look at the disk. Each answer is kept, so the look is consistent, and so is each question, for the watcher. */
export class Disk implements Files {
  private readonly probes = new Map<string, fs.Stats | Fault>();
  private readonly realPaths = new Map<string, string>();
  private readonly listings = new Map<string, Listing>();
  private readonly contents = new Map<string, Content | Fault>();

  private readonly startedAt = Date.now();
  private earlier?: Disk;

  /** A new look, which takes over what this one read from files and folders that have not changed since. */
  next(): Disk {
    const next = new Disk();
    next.earlier = this;
    this.earlier = undefined;
    return next;
  }

  /** The paths that were asked about, found or not, and where their links lead. */
  get asked(): Iterable<string> {
    return this.probes.keys();
  }

  /** Grows with every new question. */
  get questions(): number {
    return this.probes.size + this.listings.size;
  }

  get listed(): Iterable<string> {
    return this.listings.keys();
  }

  stat(path: string): Stat | undefined {
    const stats = this.probe(path);
    if (typeof stats === 'string') return undefined;
    const inode = stats.nlink > 1 && stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
    return { type: typeOf(stats), bytes: stats.size, modified: stats.mtimeMs, inode };
  }

  realPath(path: string): string {
    return remember(this.realPaths, path, () => {
      if (!this.stat(path)) return path;
      const real = attempt(() => ({ path: fs.realpathSync.native(path) }));
      return typeof real === 'string' ? path : real.path;
    });
  }

  list(path: string): Listing {
    return remember(this.listings, path, () => {
      const stats = this.probe(path);
      const known = this.unchangedSince(path)?.listings.get(path);
      if (known) return known;
      const entries = typeof stats === 'string' ? stats : attempt(() => entriesOf(path));
      return typeof entries === 'string' ? { entries: [], fault: entries } : { entries };
    });
  }

  read(path: string, maxBytes: number): Content | Fault {
    const stats = this.probe(path);
    if (typeof stats === 'string') return stats;
    const fault = refusal(stats, maxBytes);
    if (fault) return fault;
    return remember(this.contents, path, () => {
      const known = this.unchangedSince(path)?.contents.get(path);
      return typeof known === 'object' ? known : attempt(() => contentOf(path, stats, maxBytes));
    });
  }

  /** Whether a new look would find anything else, at these paths or at all that were asked about. */
  isOutdated(paths: readonly string[] = [...this.probes.keys()]): boolean {
    const fresh = new Disk();
    return paths.some((path) => {
      const contentMatters = this.listings.has(path) || this.contents.has(path);
      return fingerprint(this.probe(path), contentMatters) !== fingerprint(fresh.probe(path), contentMatters);
    });
  }

  /** Whether this look began after a file and its folder last changed, and found both as they are. */
  hasSeen(path: string): boolean {
    const predates = (stats?: fs.Stats | Fault): boolean =>
      // A time in whole seconds is too coarse to say which came first.
      typeof stats === 'object' && stats.ctimeMs % 1000 !== 0 && stats.ctimeMs < this.startedAt - CLOCK_TICK_MS;
    const folder = dirname(path);
    const now = attempt(() => fs.lstatSync(path));
    return (
      this.listings.has(folder) &&
      predates(this.probes.get(folder)) &&
      (now === 'missing' || predates(now)) &&
      !this.isOutdated(this.probes.has(path) ? [folder, path] : [folder])
    );
  }

  /** The earlier look, if the path is as it was then. */
  private unchangedSince(path: string): Disk | undefined {
    const before = this.earlier?.probes.get(path);
    if (!this.earlier || typeof before !== 'object' || !isSettled(before, this.earlier.startedAt)) return undefined;
    return fingerprint(before, true) === fingerprint(this.probe(path), true) ? this.earlier : undefined;
  }

  private probe(path: string): fs.Stats | Fault {
    const known = this.probes.get(path);
    if (known) return known;
    const own = attempt(() => fs.lstatSync(path, { throwIfNoEntry: false }) ?? 'missing');
    const isLink = typeof own !== 'string' && own.isSymbolicLink();
    const stats = isLink ? attempt(() => fs.statSync(path, { throwIfNoEntry: false }) ?? 'broken-link') : own;
    this.probes.set(path, stats);
    if (isLink) attempt(() => this.probe(resolve(this.realPath(dirname(path)), fs.readlinkSync(path))));
    return stats;
  }
}

/** Opens without waiting, in case the path has become a FIFO since it was checked. */
export function withFile<T>(path: string, use: (descriptor: number) => T): T {
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

let scratch: Buffer | undefined;

/** The start of a file, valid until the next call. It spares whoever reads thousands of files a buffer for each. */
export function readOpening(path: string, maxBytes: number): Buffer | undefined {
  if (!scratch || scratch.length < maxBytes) scratch = Buffer.allocUnsafeSlow(maxBytes);
  return readInto(scratch.subarray(0, maxBytes), path);
}

/** The text of a file that a listing has just called regular, for a command that reads thousands once and watches none. */
export function readListed(path: string, maxBytes: number): string | undefined {
  const bytes = readOpening(path, maxBytes + 1);
  return bytes && bytes.length <= maxBytes ? bytes.toString(isUtf16(bytes) ? 'utf16le' : 'utf8') : undefined;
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

function fingerprint(stats: fs.Stats | Fault, withContent: boolean): string {
  if (typeof stats === 'string') return stats;
  return withContent ? signatureOf(stats) : String(stats.ino);
}

/** Changes with every write, once the file `isSettled`. */
export function signatureOf({ ino, size, mtimeMs, ctimeMs }: fs.Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

/** Times are coarse, so a write that follows a recent one may leave them as they are. */
export function isSettled({ ctimeMs }: fs.Stats, now: number): boolean {
  return ctimeMs <= now - COARSEST_TIME_MS;
}

/** `stats` are from just before. A file that has since grown, or become something else, is looked at again. */
export function contentOf(path: string, stats: fs.Stats, maxBytes: number): Content | Fault {
  const bytes =
    refusal(stats, maxBytes) ??
    withFile(path, (descriptor) => {
      // Files of the kernel claim to be empty, and some of them never end.
      const buffer = Buffer.allocUnsafe(stats.size && stats.size + 1);
      if (fs.readSync(descriptor, buffer, 0, buffer.length, 0) === stats.size) return buffer.subarray(0, stats.size);
      return refusal(fs.fstatSync(descriptor), maxBytes) ?? fs.readFileSync(descriptor);
    });
  if (typeof bytes === 'string') return bytes;
  const utf16 = isUtf16(bytes) ? bytes.toString('utf16le') : undefined;
  const validUtf8 = isUtf8(bytes);
  return { text: bytes.toString('utf8'), validUtf8, utf16, base64: validUtf8 ? undefined : bytes.toString('base64') };
}

function refusal(stats: fs.Stats, maxBytes: number): Fault | undefined {
  const type = typeOf(stats);
  if (type !== 'file') return type;
  return stats.size > maxBytes ? 'too-large' : undefined;
}

// readdirSync sorts the names, and Claude Code takes rules in the order of the file system.
function entriesOf(path: string): FolderEntry[] {
  const folder = fs.opendirSync(path, { bufferSize: 256 });
  try {
    const entries: FolderEntry[] = [];
    for (let entry = folder.readSync(); entry; entry = folder.readSync()) {
      entries.push({ name: entry.name, type: entry.isSymbolicLink() ? 'link' : typeOf(entry) });
    }
    return entries;
  } finally {
    folder.closeSync();
  }
}

function typeOf(entry: fs.Stats | fs.Dirent): Stat['type'] {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'folder' : 'special';
}
