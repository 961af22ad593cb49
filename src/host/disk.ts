import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { remember } from '../core/lists';
import { type Content, type Fault, type Files, type Listing, MAX_FILE_BYTES, type Stat } from '../core/model/world';
import { Allowance } from './allowance';
import { attempt, entriesOf, isSettled, readContent, refusal, typeOf } from './files';

const CLOCK_TICK_MS = 20;
const LAST_NAME = /^(\/.+)\/(?!\.\.?$)([^/]+)$/s;

/** What is kept of a path. The system's own record holds four dates too, which for ten thousand notes is megabytes. */
interface Probe extends Omit<Stat, 'mode'>, Pick<fs.Stats, 'ino' | 'ctimeMs' | 'mode'> {
  readonly isLink: boolean;
}

interface Kept {
  readonly probe: Probe;
  readonly value: Content | Listing;
}

/** One look at the disk. Each answer is kept, so the look is consistent, and so is each question, for the watcher. */
export class Disk implements Files {
  private readonly probes = new Map<string, Probe | Fault>();
  private readonly realPaths = new Map<string, string>();
  private readonly listings = new Map<string, Listing>();
  private readonly contents = new Map<string, Content | Fault>();

  private readonly allowance = new Allowance();
  private readonly startedAt = Date.now();

  constructor(
    /** What earlier looks have read, from files and folders that had settled. */
    private readonly kept?: Map<string, Kept>,
  ) {}

  /** The first of a series of looks. */
  static first(): Disk {
    return new Disk(new Map());
  }

  /** A new look, which takes over what the series has read from files and folders that have not changed since. */
  next(): Disk {
    return new Disk(this.kept);
  }

  /** The first look of another series, which starts from what this one has read. */
  branch(): Disk {
    return new Disk(new Map(this.kept));
  }

  /** Has the series forget what this look did not ask about. */
  sweep(): void {
    for (const path of this.kept?.keys() ?? []) if (!this.probes.has(path)) this.kept?.delete(path);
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
    const { type, bytes, modified, inode } = stats;
    return { type, bytes, modified, inode, mode: process.platform === 'win32' ? undefined : stats.mode & 0o777 };
  }

  realPath(path: string): string {
    return remember(this.realPaths, path, () => {
      const stats = this.probe(path);
      if (typeof stats === 'string') return path;
      // The system would look at each folder on the way again. Elsewhere, it also tells a name's letter case.
      const [, folder, name] = (process.platform === 'linux' && !stats.isLink && LAST_NAME.exec(path)) || [];
      if (folder && name) return join(this.realPath(folder), name);
      const real = attempt(() => ({ path: fs.realpathSync.native(path) }));
      return typeof real === 'string' ? path : real.path;
    });
  }

  /** Changes when another folder takes the path, or it can no longer be read. */
  identityOf(path: string): string {
    const stats = this.probe(path);
    return typeof stats === 'string' ? stats : `${stats.ino}:${stats.mode}`;
  }

  list(path: string): Listing {
    return remember(this.listings, path, () => {
      const stats = this.probe(path);
      if (typeof stats === 'string') return { entries: [], fault: stats };
      const listing =
        stats.type === 'folder' ? this.reusing(path, stats, () => ({ entries: entriesOf(path) })) : 'missing';
      return typeof listing === 'string' ? { entries: [], fault: listing } : listing;
    });
  }

  read(path: string, maxBytes: number): Content | Fault {
    const stats = this.probe(path);
    if (typeof stats === 'string') return stats;
    const fault = refusal(stats.type, stats.bytes, maxBytes);
    if (fault) return fault;
    return remember(this.contents, path, () => {
      // JSON has a limit of its own.
      const counts = maxBytes <= MAX_FILE_BYTES;
      if (counts && !this.allowance.admits(path, stats.bytes)) return 'too-much-text';
      return this.reusing(path, stats, () => readContent(path, stats.bytes, maxBytes));
    });
  }

  /** Whether a new look would find anything else, at these paths or at all that were asked about. */
  isOutdated(paths: readonly string[] = [...this.probes.keys()]): boolean {
    const fresh = new Disk();
    return paths.some((path) => {
      const [then, now] = [this.probe(path), fresh.probe(path)];
      const listing = this.listings.get(path);
      if (!isSame(then, now, false)) return true;
      if (isSame(then, now, true)) return false;
      // A folder's times also change when an entry has come and gone again.
      return listing ? JSON.stringify(listing) !== JSON.stringify(fresh.list(path)) : this.contents.has(path);
    });
  }

  /** Whether this look began after a file and its folder last changed, and found both as they are. */
  hasSeen(path: string): boolean {
    const predates = (stats?: Pick<Probe, 'ctimeMs'> | Fault): boolean =>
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

  private reusing<T extends Content | Listing>(path: string, probe: Probe, read: () => T | Fault): T | Fault {
    const known = this.kept?.get(path);
    if (known && isSame(known.probe, probe, true)) return known.value as T;
    const value = attempt(read);
    if (typeof value === 'object' && isSettled(probe, this.startedAt)) this.kept?.set(path, { probe, value });
    return value;
  }

  private probe(path: string): Probe | Fault {
    const known = this.probes.get(path);
    if (known) return known;
    const own = attempt(() => fs.lstatSync(path, { throwIfNoEntry: false }) ?? 'missing');
    const isLink = typeof own !== 'string' && own.isSymbolicLink();
    const stats = isLink ? attempt(() => fs.statSync(path, { throwIfNoEntry: false }) ?? 'broken-link') : own;
    const probe = typeof stats === 'string' ? stats : probeOf(stats, isLink);
    this.probes.set(path, probe);
    if (isLink) attempt(() => this.probe(resolve(this.realPath(dirname(path)), fs.readlinkSync(path))));
    return probe;
  }
}

function probeOf(stats: fs.Stats, isLink: boolean): Probe {
  const { dev, ino, nlink, mode, size, mtimeMs, ctimeMs } = stats;
  const inode = nlink > 1 && stats.isFile() ? `${dev}:${ino}` : undefined;
  return { type: typeOf(stats), bytes: size, modified: mtimeMs, inode, isLink, ino, mode, ctimeMs };
}

function isSame(a: Probe | Fault, b: Probe | Fault, withContent: boolean): boolean {
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  return (
    a.ino === b.ino &&
    a.type === b.type &&
    (!withContent || (a.bytes === b.bytes && a.modified === b.modified && a.ctimeMs === b.ctimeMs))
  );
}
