import { dirname } from 'node:path';
import type { Memory } from '../../core/model/memory';
import { readText } from '../../core/model/world';
import { Disk } from '../../host/disk';
import { FolderWatch } from '../../host/folderWatch';
import { hashOf } from '../../host/hash';
import { nameAuthors } from '../../host/history/authors';
import { joinActs } from '../../host/history/joining';
import type { Journal } from '../../host/history/journal';
import { recordOutside } from '../../host/history/recorder';
import { PRUNE_EVERY, prune } from '../../host/history/retention';
import { isSeen } from '../../host/history/seen';
import type { Snapshot } from '../snapshot';
import { nameUser, type Save } from './actions';
import { followedBy, journalOf, memoriesOf } from './recording';

/** A save may be a truncation and a write, or two renames, and what lies between them is no version. */
const QUIET_MILLISECONDS = 250;
const LONGEST_WAIT_MILLISECONDS = 2000;
/** The first look reads every note, and the first rows come before that. */
const START_MILLISECONDS = 1000;
/** A transcript of another project is not watched, so it is looked at again after each of these. */
const EVIDENCE_MILLISECONDS = [500, 2000, 10_000, 60_000];
/** Each write sets the first looks off anew, so they take in only the likely projects. */
const NARROW_LOOKS = 2;

export interface Window {
  readonly saved: Snapshot;
  readonly starts: readonly string[];
  readonly trusted: boolean;
}

/** Records outside changes for as long as one editor window is open. */
export class LiveHistory {
  /** Why the last attempt to record failed, if it did. */
  fault?: string;
  private readonly entries: FolderWatch;
  /** Undefined means that everything is to be compared. */
  private touched?: Set<string>;
  /** What the user has just saved, by real path. */
  private readonly saves = new Map<string, Save>();
  private readonly recorded = new WeakSet<Memory>();
  private running = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private evidenceTimer?: NodeJS.Timeout;
  private waitingSince?: number;
  private prunedAt?: number;

  constructor(
    private readonly window: Window,
    private readonly events: { recorded(): void; failed(error: unknown): void },
  ) {
    this.entries = new FolderWatch('.json', events.recorded, events.failed);
  }

  /** The window has other folders, or has come to be trusted. */
  restart(): void {
    this.touched = undefined;
    this.schedule(START_MILLISECONDS);
  }

  touch(path: string): void {
    this.touched?.add(path);
    this.schedule();
  }

  /** What the user saves here is recorded like any outside change, but is no news to them. */
  savedByUser(path: string): void {
    const { world } = this.window.saved;
    const files = new Disk();
    const [text, written] = [readText({ ...world, files }, path), files.stat(path)?.modified];
    if (text !== undefined && written !== undefined)
      this.saves.set(files.realPath(path), { text: hashOf(text), written });
    this.touch(world.files.realPath(path));
  }

  schedule(delay = QUIET_MILLISECONDS): void {
    this.waitingSince ??= Date.now();
    clearTimeout(this.timer);
    const left = this.waitingSince + LONGEST_WAIT_MILLISECONDS - Date.now();
    this.timer = setTimeout(() => this.flush(), Math.min(delay, left));
  }

  /** Resolves once all that has been heard of is recorded. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.waitingSince = undefined;
    return this.inTurn((journal) => this.record(journal));
  }

  close(): void {
    clearTimeout(this.timer);
    clearTimeout(this.evidenceTimer);
    this.entries.close();
  }

  private inTurn(work: (journal: Journal) => Promise<void>): Promise<void> {
    this.running = this.running.then(async () => {
      const before = this.fault;
      try {
        if (this.window.trusted) await work(journalOf(this.window.saved));
        this.fault = undefined;
      } catch (error) {
        [this.touched, this.fault] = [undefined, (error as Error).message];
        this.events.failed(error);
      }
      if (this.fault !== before) this.events.recorded();
    });
    return this.running;
  }

  private async record(journal: Journal): Promise<void> {
    const { saved, starts } = this.window;
    const { files, paths } = saved.world;
    const [touched, saves] = [this.touched, new Map(this.saves)];
    const parents = new Set([...(touched ?? [])].map(dirname));
    this.touched = new Set();
    this.saves.clear();
    const mayHaveChanged = (folder: string): boolean =>
      !touched || parents.has(folder) || paths.chain(folder).some((step) => touched.has(step));
    // A memory that is recalled from an earlier look has the files that it had then.
    const news = memoriesOf(saved).filter((memory) => {
      const real = files.realPath(memory.dir);
      const isTouched = mayHaveChanged(real) || [...parents].some((parent) => paths.contains(real, parent));
      return isTouched || !this.recorded.has(memory) || !isSeen(journal, real);
    });
    await recordOutside(journal, saved.world, followedBy(saved, starts, news), mayHaveChanged);
    for (const memory of news) this.recorded.add(memory);
    // Another window may keep, undo or purge.
    this.entries.follow([journal.in('done').dir]);

    await nameUser(journal, saves);
    await joinActs(journal, saved.world);
    await this.seekEvidence(journal, 0);
    const last = journal.lastId();
    if (this.prunedAt === undefined || last >= this.prunedAt + PRUNE_EVERY) {
      this.prunedAt = last;
      await prune(journal);
    }
  }

  private async seekEvidence(journal: Journal, looks: number): Promise<void> {
    const { world, sources } = this.window.saved;
    const delay = EVIDENCE_MILLISECONDS[looks];
    const open = await nameAuthors(
      journal,
      world,
      sources.activities,
      looks < NARROW_LOOKS ? sources.startIn : undefined,
    );
    clearTimeout(this.evidenceTimer);
    if (open > 0 && delay)
      this.evidenceTimer = setTimeout(() => this.inTurn(() => this.seekEvidence(journal, looks + 1)), delay);
  }
}
