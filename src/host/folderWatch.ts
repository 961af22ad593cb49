import { type FSWatcher, watch } from 'chokidar';

/** Tells of any write to a file directly in some folders, which need not exist yet. */
export class FolderWatch {
  private readonly watchers = new Map<string, FSWatcher>();

  constructor(
    private readonly extension: string,
    private readonly onChange: () => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  follow(folders: readonly string[]): void {
    for (const [folder, watcher] of this.watchers) {
      if (folders.includes(folder)) continue;
      watcher.close().catch(this.onError);
      this.watchers.delete(folder);
    }
    for (const folder of folders.filter((other) => !this.watchers.has(other))) {
      const watcher = watch(folder, { depth: 0, atomic: false, ignoreInitial: true, ignorePermissionErrors: true })
        .on('error', this.onError)
        .on('ready', this.onChange)
        .on('all', (_, path) => path.endsWith(this.extension) && this.onChange());
      this.watchers.set(folder, watcher);
    }
  }
}
