import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Plan } from '../../core/plan/plan';
import { redact } from '../../core/plan/settingsValues';
import { inWriteOrder } from '../../core/plan/writeOrder';
import { Refusal } from '../../core/refusal';
import { attempt } from '../files';
import type { Behalf } from '../history/formats';
import type { Journal, RecordedChange } from '../history/journal';
import { flushFolder } from '../history/jsonFolder';
import { causeOf, Lock } from '../history/lock';
import { redactOldSettings } from '../history/oldSettings';
import { type Reversal, reversalOf } from '../history/undo';
import { missingFolders, readCurrent, requireWritable, resolveLinks, stagedPath, Target, textToWrite } from './target';

/** How long a program that opened a file just before it was replaced has to finish its write. */
const GRACE_MILLISECONDS = 100;
const MAX_OPEN_FILES = 100;

/** The one module that changes a user's files. It exists only while its process holds the per-user lock. */
export class Writer {
  /** What became of changes that a crash had interrupted. */
  readonly recovered: string[] = [];
  readonly journal: Journal;

  private constructor(readonly lock: Lock) {
    this.journal = lock.journal;
  }

  static use<T>(journal: Journal, work: (writer: Writer) => Promise<T>): Promise<T> {
    return Lock.hold(journal, async (lock) => {
      const writer = new Writer(lock);
      await writer.recover();
      await redactOldSettings(lock);
      return work(writer);
    });
  }

  /** Returns the id of the change, or undefined for an empty plan, which is not recorded. */
  async apply(plan: Plan | Reversal, behalf?: Behalf): Promise<string | undefined> {
    if (plan.changes.length === 0) return void removeEmpty(plan.vacated ?? []);
    const { undoes, alsoUndoes }: Partial<Reversal> = plan;
    await this.lock.recheck();
    const changes = inWriteOrder<RecordedChange>(plan.changes).map(checked);
    for (const change of changes) textToWrite(change, readCurrent(change));

    const folders = [...new Set(changes.flatMap(({ path }) => missingFolders(path)))];
    // What a client or another machine writes is memory, and is kept whole.
    const recorded = behalf ? changes : changes.map((change) => redact(change, this.journal.dataDir));
    const entry = await this.journal.draw(recorded, { title: plan.title, folders, undoes, alsoUndoes, ...behalf });
    this.journal.save('staging', entry);
    try {
      await this.write(changes, entry.id, () => this.journal.advance(entry, 'staging', 'pending'));
      this.journal.advance(entry, 'pending', 'done');
    } catch (error) {
      if (this.lock.lost) throw error;
      const left = await this.takeBack().catch(() => ['The next change finishes taking this one back.']);
      if (left.length === 0) throw error;
      throw new Refusal('write-failed', `${causeOf(error)}. No text is lost. ${left.join(' ')}`);
    }
    removeEmpty(plan.vacated ?? []);
    return entry.id;
  }

  private async recover(): Promise<void> {
    const titles = this.journal.entries('pending').map(({ title }) => title);
    const left = await this.takeBack();
    this.recovered.push(
      ...(left.length > 0 ? left : titles.map((title) => `"${title}" was interrupted, and has been taken back.`)),
    );
  }

  /** Reverses every unfinished change, keeping later writes. Returns a word on each that has to stay as it is. */
  private async takeBack(): Promise<string[]> {
    const { journal } = this;
    const left: string[] = [];
    for (const entry of journal.entries('pending')) {
      const written = { ...entry, files: entry.files.filter(({ path }) => !fs.existsSync(stagedPath(path, entry.id))) };
      try {
        const reversal = reversalOf(entry, journal.changesOf(written).filter(hasLanded));
        await this.write(inWriteOrder(reversal.changes), `${entry.id}-back`);
      } catch (error) {
        if (!(error instanceof Refusal) || error.code === 'stale') throw error;
        journal.save('done', { ...written, title: `${entry.title} (interrupted)` });
        left.push(
          `"${entry.title}" was interrupted, and stays half done, so some text may be there twice. ${error.message}`,
        );
      }
      // Staged files show what was not written, so they go only once the entry no longer says that any was.
      journal.advance(entry, 'pending', 'staging');
    }
    for (const entry of journal.entries('staging')) {
      for (const { path } of entry.files)
        for (const tag of [entry.id, `${entry.id}-back`]) fs.rmSync(stagedPath(path, tag), { force: true });
      removeEmpty(entry.folders);
      journal.drop('staging', entry);
    }
    return left;
  }

  private async write(changes: readonly RecordedChange[], tag: string, onStaged?: () => void): Promise<void> {
    const targets = changes.map((change) => new Target(change, stagedPath(change.path, tag)));
    const paths = changes.map(({ path }) => path);
    const watched: Target[] = [];
    try {
      for (const target of targets) await this.step(() => target.stage());
      flushParents(paths);
      onStaged?.();
      for (const [at, target] of targets.entries()) {
        // New files must be on disk before the first one loses text.
        if (changes[at]?.before !== null && changes[at - 1]?.before === null) flushParents(paths);
        watched.push(target);
        await this.step(() => target.commit());
        if (watched.length >= MAX_OPEN_FILES) await release(watched);
      }
      flushParents(paths);
    } finally {
      await release(watched);
    }
  }

  private async step(work: () => void): Promise<void> {
    await this.lock.check();
    work();
  }
}

async function release(targets: Target[]): Promise<void> {
  if (targets.some(({ isWatched }) => isWatched)) await sleep(GRACE_MILLISECONDS);
  for (const target of targets.splice(0)) {
    target.rescue();
    target.close();
  }
}

/** At its real path, with what it takes to restore the file. */
function checked(change: RecordedChange): RecordedChange {
  const path = resolveLinks(change.path);
  requireWritable(path);
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  const source = change.source && resolveLinks(change.source);
  return { ...change, path, source, ...(stats && { mode: stats.mode & 0o7777, modified: stats.mtimeMs }) };
}

/** A deletion has no staged file to tell by, and a reversal may itself have been interrupted. */
function hasLanded(change: RecordedChange): boolean {
  const { before, after } = change;
  const current = readCurrent(change);
  if (before === null || current === null) return true;
  return !current.startsWith(before) || (after !== null && after.length > before.length && current.startsWith(after));
}

function removeEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) attempt(() => fs.rmdirSync(folder));
}

function flushParents(paths: readonly string[]): void {
  for (const folder of new Set(paths.map(dirname))) flushFolder(folder);
}
