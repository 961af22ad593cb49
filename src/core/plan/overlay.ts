import { remember } from '../lists';
import { type Content, type Fault, type Files, type Listing, realOf, type Stat, type World } from '../model/world';
import type { FileChange } from './plan';

/** Later than any file on disk. */
const JUST_WRITTEN = Number.MAX_SAFE_INTEGER;

/** The files as they would be after some changes. */
export class Overlay implements Files {
  /** By real path, so that a linked pair is written once. */
  private readonly byKey = new Map<string, FileChange>();
  private readonly keys = new Map<string, string>();
  /** The keys of the new files below each folder. A plan can have thousands, and every `stat` asks. */
  private readonly created = new Map<string, Set<string>>();
  /** For each step that may yet be taken back, what it has replaced. */
  private readonly replaced: Map<string, FileChange | undefined>[] = [];

  constructor(private readonly saved: World) {}

  get changes(): FileChange[] {
    return [...this.byKey.values()];
  }

  get size(): number {
    return this.byKey.size;
  }

  changeAt(path: string): FileChange | undefined {
    return this.size > 0 ? this.byKey.get(this.keyOf(path)) : undefined;
  }

  set(change: FileChange): void {
    const { paths } = this.saved;
    const key = this.keyOf(change.path);
    const earlier = this.byKey.get(key);
    for (const step of this.replaced) if (!step.has(key)) step.set(key, earlier);
    this.byKey.set(key, change);
    if (earlier || change.before !== null) return;
    for (const folder of paths.chain(key).map((step) => paths.dirname(step)))
      remember(this.created, folder, () => new Set()).add(key);
  }

  /** Runs a step, and takes its changes back if it returns a failure. */
  tentatively<Failure>(step: () => Failure | undefined): Failure | undefined {
    const replaced = new Map<string, FileChange | undefined>();
    this.replaced.push(replaced);
    const failure = step();
    this.replaced.pop();
    for (const [key, change] of failure ? replaced : []) {
      if (change) this.byKey.set(key, change);
      else this.byKey.delete(key);
    }
    return failure;
  }

  realPath(path: string): string {
    return this.changeAt(path) ? realOf(this.saved, path) : this.saved.files.realPath(path);
  }

  stat(path: string): Stat | undefined {
    const { files } = this.saved;
    const change = this.changeAt(path);
    if (!change)
      return (
        files.stat(path) ??
        (this.createdBelow(path).next().done ? undefined : { type: 'folder', bytes: 0, modified: 0 })
      );
    if (change.after === null) return undefined;
    const modified = files.stat(change.moved ? (change.source ?? path) : path)?.modified ?? JUST_WRITTEN;
    return { type: 'file', bytes: change.after.length, modified, inode: files.stat(path)?.inode };
  }

  read(path: string, maxBytes: number): Content | Fault {
    const change = this.changeAt(path);
    if (!change) return this.saved.files.read(path, maxBytes);
    if (change.after === null) return 'missing';
    return change.binary
      ? { text: '', validUtf8: false, base64: change.after }
      : { text: change.after, validUtf8: true };
  }

  list(folder: string): Listing {
    const { saved } = this;
    const { files, paths } = saved;
    const listing = files.list(folder);
    if (this.size === 0) return listing;
    const entries = new Map(
      listing.entries
        .filter(({ name }) => this.changeAt(paths.child(folder, name))?.after !== null)
        .map((entry) => [entry.name, entry]),
    );
    for (const { path } of this.createdBelow(folder)) {
      const [name = '', deeper] = paths.relative(realOf(saved, folder), realOf(saved, path)).split('/');
      if (!entries.has(name)) entries.set(name, { name, type: deeper ? 'folder' : 'file' });
    }
    return entries.size > 0 ? { entries: [...entries.values()] } : { ...listing, entries: [] };
  }

  private *createdBelow(folder: string): Generator<FileChange> {
    for (const key of (this.created.size > 0 && this.created.get(this.keyOf(folder))) || []) {
      const change = this.byKey.get(key);
      if (change && change.after !== null) yield change;
    }
  }

  private keyOf(path: string): string {
    return remember(this.keys, path, () => this.saved.paths.key(realOf(this.saved, path)));
  }
}
