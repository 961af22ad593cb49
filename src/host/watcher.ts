import { basename, dirname, join, normalize } from 'node:path';
import { remember } from '../core/lists';
import type { Disk } from './disk';
import { OWN_LOCK } from './files';
import { inTurns, type Steps } from './steps';
import { type Wanted, Watches } from './watches';

/** Long enough to take the start of hundreds of watches as one. */
const COMPARE_MILLISECONDS = 50;
const COMPARED_AT_ONCE = 200;

interface Interest {
  /** The entries that were asked about. */
  readonly names: Set<string>;
  /** The folder was listed, so any entry that comes or goes matters. */
  listed: boolean;
}

export interface WatcherEvents {
  changed(path?: string): void;
  /** What is at this real path, beside it or below it may have changed. */
  touched(path: string): void;
  /** A folder has come, before `changed` tells of it. */
  came(folder: string): void;
  /** `exhausted` has changed. */
  state(): void;
  failed(error: unknown): void;
}

/** Watches what one look at the disk depended on. */
export class Watcher {
  private readonly watches: Watches;
  private interests = new Map<string, Interest>();
  private followed?: { readonly disk: Disk; readonly questions: number };
  private comparing?: NodeJS.Timeout;

  constructor(private readonly events: WatcherEvents) {
    this.watches = new Watches({
      ...events,
      event: (folder, kind, path) => {
        if (basename(path) === OWN_LOCK) return;
        // A note matters to the history and to search even if no view has read it.
        if (kind === 'change' && !this.interests.get(folder)?.names.has(nameKey(path)) && !path.endsWith('.md')) return;
        if (kind === 'addDir') events.came(normalize(path));
        events.touched(normalize(path));
        events.changed(normalize(path));
      },
      missed: (folder) => {
        events.touched(join(folder, '*'));
        this.compareSoon();
      },
    });
  }

  /** The system has run out of watches, so some folders are compared every few seconds instead. */
  get exhausted(): boolean {
    return this.watches.exhausted;
  }

  follow(disk: Disk): void {
    if (this.followed?.disk === disk && this.followed.questions === disk.questions) return;
    this.interests = interestsOf(disk);
    this.followed = { disk, questions: disk.questions };
    this.watches.follow(new Map([...this.interests].map(([folder, own]) => [folder, wanted(disk, folder, own)])));
    // A write to a path that was not asked about before has raised no event.
    this.compareSoon();
  }

  close(): void {
    this.followed = undefined;
    clearTimeout(this.comparing);
    this.watches.close();
  }

  private compareSoon(): void {
    clearTimeout(this.comparing);
    this.comparing = setTimeout(() => inTurns(this.compare()), COMPARE_MILLISECONDS);
  }

  private *compare(): Steps {
    const { followed } = this;
    const paths = [...(followed?.disk.asked ?? [])];
    for (let at = 0; at < paths.length && this.followed === followed; at += COMPARED_AT_ONCE) {
      if (followed?.disk.isOutdated(paths.slice(at, at + COMPARED_AT_ONCE))) return this.events.changed();
      yield;
    }
  }
}

/** A missing path is watched from its nearest folder, and every folder from its parent, which sees it replaced. */
function interestsOf(disk: Disk): Map<string, Interest> {
  const interests = new Map<string, Interest>();
  const interestIn = (folder: string): Interest | undefined =>
    disk.stat(folder)?.type === 'folder'
      ? remember(interests, disk.realPath(folder), () => ({ names: new Set(), listed: false }))
      : undefined;
  // Asking about a parent adds it to `asked`, so this loop climbs to the root by itself.
  for (const path of disk.asked) {
    const parent = dirname(path);
    if (parent !== path) interestIn(parent)?.names.add(nameKey(path));
  }
  for (const folder of disk.listed) {
    const interest = interestIn(folder);
    if (interest) interest.listed = true;
  }
  return interests;
}

/** A watch has to start afresh when its folder was replaced, or it filters for other names. */
function wanted(disk: Disk, folder: string, { names, listed }: Interest): Wanted {
  const isChild = (path: string): boolean => normalize(path) !== folder && dirname(normalize(path)) === folder;
  return {
    signature: [disk.identityOf(folder), ...(listed ? [] : [...names].sort())].join('/'),
    options: {
      followSymlinks: false,
      ignored: listed ? undefined : (path) => isChild(path) && !names.has(nameKey(path)),
    },
  };
}

/** In lower case, since `claude.md` answers for CLAUDE.md on most Macs and on Windows. */
function nameKey(path: string): string {
  return basename(path).toLowerCase();
}
