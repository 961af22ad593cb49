import { allowedValues } from '../../core/model/secrets';
import { realOf } from '../../core/model/world';
import { ChangeLog } from '../../host/history/changeLog';
import { type Entry, GIT, isHandMade, type RecordedFile, USER } from '../../host/history/formats';
import type { Journal } from '../../host/history/journal';
import { Lock } from '../../host/history/lock';
import { type Purge, purgeOfFile } from '../../host/history/purge';
import { purgeOfSecrets } from '../../host/history/purgeSecrets';
import { type Change, isNew } from '../../host/history/undo';
import { Writer } from '../../host/writing/writer';
import type { ChangeSummary, PurgeReport, PurgeRequest } from '../../protocol/history';
import type { Snapshot } from '../snapshot';
import { journalOf } from './recording';
import { summaryIn } from './reports';

/** Marks changes as looked at, or with `undo` as new again. Returns those that this makes a difference to. */
export function keep(snapshot: Snapshot, ids: readonly string[], { undo = false } = {}): Promise<ChangeSummary[]> {
  const journal = journalOf(snapshot);
  return Lock.hold(journal, async (lock) => {
    const log = new ChangeLog(journal, snapshot.world);
    const chosen = log.find(ids).filter((change) => (undo ? change.kept && wasNew(change) : isNew(change)));
    for (const { undone: _, ...entry } of chosen) {
      await lock.check();
      journal.save('done', { ...entry, kept: undo ? undefined : true }, { durable: false });
    }
    return chosen.map((change) => summaryIn(log, { ...change, kept: !undo }));
  });
}

function wasNew(change: Change): boolean {
  return isNew({ ...change, kept: false }) && (change.via !== undefined || ![GIT, USER].includes(change.author));
}

/** What the editor has saved to a file. */
export interface Save {
  readonly text: string;
  /** The file's own time, which tells this write from an earlier one of the same text. */
  readonly written: number;
}

/** Names the user as the author of the changes that these saves have made. They are no news to them. */
export async function nameUser(journal: Journal, saves: ReadonlyMap<string, Save>): Promise<void> {
  const isSaved = ({ path, after, written }: RecordedFile): boolean =>
    saves.get(path)?.text === after && saves.get(path)?.written === written;
  const own = (): Entry[] =>
    journal
      .entries('done')
      .filter((entry) => isHandMade(entry) && entry.files.length > 0 && entry.files.every(isSaved));
  if (saves.size === 0 || own().length === 0) return;
  await Lock.hold(journal, async () => {
    for (const entry of own()) journal.save('done', { ...entry, author: USER, claude: undefined, kept: true });
  });
}

/** Says what a purge takes out, and with `write` does it. The history should have caught up first. */
export async function purge(snapshot: Snapshot, request: PurgeRequest, write: boolean): Promise<PurgeReport> {
  const journal = journalOf(snapshot);
  const plan = (): Purge =>
    'path' in request
      ? purgeOfFile(journal, realOf(snapshot.world, request.path))
      : purgeOfSecrets(journal, allowedValues(snapshot.world), 'secret' in request ? request.secret : undefined);
  const report = ({ summary, paths, notes }: Purge): PurgeReport => ({ title: summary, paths, notes });
  if (!write) return report(plan());
  // An interrupted change names texts too, so it is taken back first.
  return Writer.use(journal, async ({ lock }) => {
    const planned = plan();
    await lock.recheck();
    await planned.run(lock);
    return report(planned);
  });
}
