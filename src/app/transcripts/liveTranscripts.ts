import { FolderWatch } from '../../host/folderWatch';
import { inTurns } from '../../host/steps';
import type { Activities } from '../../host/transcripts/activities';

/** Claude Code appends to its transcript many times a second. */
const PAUSE_MILLISECONDS = 500;
/** The folders that views asked about last. One that drops out is read again when it is next asked about. */
const MAX_WATCHED = 40;

/** Reads transcripts in the background, so that a view answers at once with what has been read so far. */
export class LiveTranscripts {
  private readonly watch: FolderWatch;
  private watched: readonly string[] = [];
  /** Since the last change on disk. */
  private readonly asked = new Set<string>();
  private readonly due = new Set<string>();
  private timer?: NodeJS.Timeout;
  private reading = false;

  constructor(
    private readonly activities: Activities,
    private readonly events: { learned(): void; failed(error: unknown): void },
  ) {
    this.watch = new FolderWatch('.jsonl', () => this.want(this.watched, PAUSE_MILLISECONDS), events.failed);
  }

  readonly catchUp = (folders: readonly string[]): void => {
    const fresh = folders.filter((folder) => !this.asked.has(folder));
    for (const folder of fresh) this.asked.add(folder);
    if (fresh.length > 0) this.want(fresh, 100);
  };

  doubt(): void {
    this.asked.clear();
  }

  close(): void {
    clearTimeout(this.timer);
    this.due.clear();
    this.watch.close();
  }

  private want(folders: readonly string[], delay: number): void {
    for (const folder of folders) this.due.add(folder);
    if (!this.reading) this.timer ??= setTimeout(() => this.read().catch(this.events.failed), delay);
  }

  private async read(): Promise<void> {
    const folders = [...this.due];
    const before = this.activities.revisionOf(folders);
    this.due.clear();
    [this.timer, this.reading] = [undefined, true];
    this.watched = [...new Set([...this.watched, ...folders])].slice(-MAX_WATCHED);
    this.watch.follow(this.watched);
    try {
      await inTurns(this.activities.catchUp(folders));
    } finally {
      this.reading = false;
    }
    if (this.activities.revisionOf(folders) !== before) this.events.learned();
    if (this.due.size > 0) this.want([], PAUSE_MILLISECONDS);
  }
}
