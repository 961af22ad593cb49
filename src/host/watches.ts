import { setTimeout as sleep } from 'node:timers/promises';
import { type ChokidarOptions, type FSWatcher, watch } from 'chokidar';

const RETRY_MILLISECONDS = 2000;
/** What Linux says when a user has no watch or watcher left, and any system when a process has no handle left. */
const EXHAUSTED = ['ENOSPC', 'EMFILE', 'ENFILE'];

export interface Wanted {
  /** A watch starts afresh when this changes. */
  readonly signature: string;
  readonly options?: Pick<ChokidarOptions, 'ignored' | 'followSymlinks'>;
}

interface Watch extends Wanted {
  readonly watcher: FSWatcher;
  failed: boolean;
}

export interface WatchEvents {
  event(folder: string, kind: string, path: string): void;
  /** Whatever happened in this folder until now has raised no event. */
  missed(folder: string): void;
  /** `exhausted` has changed. */
  state?(): void;
  failed(error: unknown): void;
}

/** One watch for each of some folders, and never for a tree. One that the system refuses is tried until it holds. */
export class Watches {
  /** The system has no watch left for some of the folders. */
  exhausted = false;
  private readonly watches = new Map<string, Watch>();
  private retrying?: NodeJS.Timeout;

  constructor(private readonly events: WatchEvents) {}

  follow(folders: ReadonlyMap<string, Wanted>): void {
    for (const folder of this.watches.keys()) if (!folders.has(folder)) this.stop(folder);
    for (const [folder, wanted] of folders)
      if (this.watches.get(folder)?.signature !== wanted.signature) void this.start(folder, wanted);
  }

  close(): void {
    clearTimeout(this.retrying);
    this.retrying = undefined;
    for (const folder of this.watches.keys()) this.stop(folder);
  }

  private start(folder: string, { signature, options }: Wanted): Promise<void> {
    this.stop(folder);
    const watcher = watch(folder, {
      depth: 0,
      atomic: false,
      ignoreInitial: true,
      ignorePermissionErrors: true,
      ...options,
    });
    const ready = new Promise<void>((resolve) => watcher.once('ready', resolve)).then(() => this.events.missed(folder));
    const own = { signature, options, watcher, failed: false };
    this.watches.set(folder, own);
    watcher
      .on('all', (kind, path) => this.events.event(folder, kind, path))
      .on('error', (error) => this.fail(own, error as NodeJS.ErrnoException));
    return ready;
  }

  private stop(folder: string): void {
    this.watches.get(folder)?.watcher.close().catch(this.events.failed);
    this.watches.delete(folder);
  }

  private fail(own: Watch, error: NodeJS.ErrnoException): void {
    if (!EXHAUSTED.includes(error.code ?? '')) this.events.failed(error);
    else {
      own.failed = true;
      this.setExhausted(true);
      this.retrying ??= setTimeout(() => this.retry(), RETRY_MILLISECONDS);
    }
  }

  private async retry(): Promise<void> {
    const failed = (): [string, Watch][] => [...this.watches].filter(([, { failed }]) => failed);
    // A start reads its whole folder, so the others wait until one has held.
    for (const [folder, own] of failed()) {
      if (this.watches.get(folder) === own) await Promise.race([this.start(folder, own), sleep(RETRY_MILLISECONDS)]);
      if (this.watches.get(folder)?.failed) break;
    }
    for (const [folder] of failed()) this.events.missed(folder);
    this.retrying = failed().length > 0 ? setTimeout(() => this.retry(), RETRY_MILLISECONDS) : undefined;
    this.setExhausted(failed().length > 0);
  }

  private setExhausted(exhausted: boolean): void {
    if (exhausted === this.exhausted) return;
    this.exhausted = exhausted;
    this.events.state?.();
  }
}
