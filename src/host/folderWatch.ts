import { Watches } from './watches';

/** Tells of any write to a file directly in some folders, which need not exist yet. */
export class FolderWatch {
  private readonly watches: Watches;

  constructor(extension: string, onChange: () => void, failed: (error: unknown) => void) {
    this.watches = new Watches({
      event: (_folder, _kind, path) => path.endsWith(extension) && onChange(),
      missed: onChange,
      failed,
    });
  }

  follow(folders: readonly string[]): void {
    this.watches.follow(new Map(folders.map((folder) => [folder, { signature: '' }])));
  }

  close(): void {
    this.watches.close();
  }
}
