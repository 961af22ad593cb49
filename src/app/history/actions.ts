import { realOf } from '../../core/model/world';
import type { Journal } from '../../host/history/journal';
import { Lock } from '../../host/history/lock';
import { type Purge, purgeOfFile } from '../../host/history/purge';
import { purgeOfSecrets } from '../../host/history/purgeSecrets';
import { findChange, listChanges } from '../../host/history/undo';
import { Writer } from '../../host/writing/writer';
import type { PurgeReport, PurgeRequest } from '../../protocol/history';
import type { Snapshot } from '../snapshot';
import { journalOf } from './recording';
import { isNew } from './reports';

/** Marks changes as looked at, and returns the ids of those that were new. */
export function keep(journal: Journal, ids: readonly string[]): Promise<string[]> {
  return Lock.hold(journal, async (lock) => {
    const changes = listChanges(journal);
    const chosen = [...new Set(ids)].map((id) => findChange(journal, id, changes)).filter(isNew);
    for (const { undone: _, ...entry } of chosen) {
      await lock.check();
      journal.save('done', { ...entry, kept: true }, { durable: false });
    }
    return chosen.map(({ id }) => id);
  });
}

/** Says what a purge takes out, and with `write` does it. The history should have caught up first. */
export async function purge(snapshot: Snapshot, request: PurgeRequest, write: boolean): Promise<PurgeReport> {
  const journal = journalOf(snapshot);
  const plan = (): Purge =>
    'path' in request
      ? purgeOfFile(journal, realOf(snapshot.world, request.path))
      : purgeOfSecrets(journal, 'secret' in request ? request.secret : undefined);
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
