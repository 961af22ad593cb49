import { statSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { attempt, type Disk } from './disk';

interface Interest {
  /** The entries that were asked about. */
  readonly names: Set<string>;
  /** The folder was listed, so any entry that comes or goes matters. */
  listed: boolean;
}

interface Watch {
  readonly signature: string;
  readonly watcher: FSWatcher;
  readonly ready: Promise<void>;
  interest: Interest;
}

/** Watches what one look at the disk depended on: each folder by itself, and never a tree. */
export class Watcher {
  private readonly watches = new Map<string, Watch>();
  private followed?: { readonly disk: Disk; readonly questions: number };

  constructor(
    private readonly onChange: (path?: string) => void,
    /** What is at this real path, beside it or below it may have changed. */
    private readonly onTouch: (path: string) => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  follow(disk: Disk): void {
    if (this.followed?.disk === disk && this.followed.questions === disk.questions) return;
    const interests = interestsOf(disk);
    const followed = { disk, questions: disk.questions };
    this.followed = followed;
    for (const folder of this.watches.keys()) if (!interests.has(folder)) this.stop(folder);
    for (const [folder, interest] of interests) {
      const signature = watchSignature(folder, interest);
      const current = this.watches.get(folder);
      if (current?.signature === signature) current.interest = interest;
      else this.start(folder, interest, signature);
    }
    // A write between the look and the start of its watch raises no event.
    void Promise.all([...this.watches.values()].map(({ ready }) => ready)).then(() => {
      if (this.followed === followed && disk.isOutdated()) this.onChange();
    });
  }

  close(): void {
    this.followed = undefined;
    for (const folder of this.watches.keys()) this.stop(folder);
  }

  private start(folder: string, interest: Interest, signature: string): void {
    this.stop(folder);
    const asked = (path: string): boolean => this.watches.get(folder)?.interest.names.has(nameKey(path)) ?? false;
    const isChild = (path: string): boolean => normalize(path) !== folder && dirname(normalize(path)) === folder;
    const watcher = watch(folder, {
      depth: 0,
      atomic: false,
      followSymlinks: false,
      ignoreInitial: true,
      ignorePermissionErrors: true,
      ignored: (path) => !interest.listed && isChild(path) && !interest.names.has(nameKey(path)),
    });
    const ready = new Promise<void>((resolve) => watcher.once('ready', resolve));
    void ready.then(() => this.onTouch(join(folder, '*')));
    this.watches.set(folder, { signature, watcher, ready, interest });
    watcher.on('error', this.onError).on('all', (event, path) => {
      // A note matters to the history and to search even if no view has read it.
      if (event === 'change' && !asked(path) && !path.endsWith('.md')) return;
      this.onTouch(normalize(path));
      this.onChange(normalize(path));
    });
  }

  private stop(folder: string): void {
    this.watches.get(folder)?.watcher.close().catch(this.onError);
    this.watches.delete(folder);
  }
}

/** A missing path is watched from its nearest folder, and every folder from its parent, which sees it replaced. */
function interestsOf(disk: Disk): Map<string, Interest> {
  const interests = new Map<string, Interest>();
  const interestIn = (folder: string): Interest | undefined => {
    if (disk.stat(folder)?.type !== 'folder') return undefined;
    const real = disk.realPath(folder);
    const interest = interests.get(real) ?? { names: new Set(), listed: false };
    interests.set(real, interest);
    return interest;
  };
  // Asking about a parent adds it to `asked`, so this loop climbs to the root by itself.
  for (const path of disk.asked) {
    if (dirname(path) !== path) interestIn(dirname(path))?.names.add(nameKey(path));
  }
  for (const folder of disk.listed) {
    const interest = interestIn(folder);
    if (interest) interest.listed = true;
  }
  return interests;
}

/** Changes when a watch has to start afresh: its folder was replaced, or it filters for other names. */
function watchSignature(folder: string, { names, listed }: Interest): string {
  const stats = attempt(() => statSync(folder));
  const identity = typeof stats === 'string' ? stats : `${stats.ino}:${stats.mode}`;
  return [identity, ...(listed ? [] : [...names].sort())].join('/');
}

/** In lower case, since `claude.md` answers for CLAUDE.md on most Macs and on Windows. */
function nameKey(path: string): string {
  return basename(path).toLowerCase();
}
