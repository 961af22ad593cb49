import { isEmptied } from '../../core/history/alerts';
import type { Entry } from './formats';
import type { Journal } from './journal';
import { Lock } from './lock';
import { redactOldSettingsIfAny } from './oldSettings';
import { settleSeen } from './seen';
import { type Change, listChanges } from './undo';

export interface Bounds {
  readonly days: number;
  readonly changes: number;
  /** Of the texts that changes name. */
  readonly bytes: number;
}

export const BOUNDS: Bounds = { days: 180, changes: 5000, bytes: 200_000_000 };

/** A process that does not compare everything still prunes after this many changes. */
export const PRUNE_EVERY = 100;

const DAY_MILLISECONDS = 86_400_000;

/** Drops the oldest changes that are past a bound, but never one that has the last copy of a deleted file. */
export async function prune(journal: Journal, bounds = BOUNDS): Promise<void> {
  await redactOldSettingsIfAny(journal);
  if (surplus(journal, bounds).length === 0) return;
  await Lock.hold(journal, async (lock) => {
    // The writer needs its entries as they are until it has finished with them.
    if (journal.entries('pending').length > 0) return;
    settleSeen(journal);
    for (const entry of surplus(journal, bounds)) {
      await lock.check();
      journal.forget(entry);
    }
    journal.collect();
  });
}

function surplus(journal: Journal, { days, changes, bytes }: Bounds): Entry[] {
  const counted = new Set<string | null>([null]);
  let [total, kept] = [0, 0];
  const past = listChanges(journal).filter((change) => {
    if (losesFile(change, (after) => after === null)) return false;
    for (const hash of change.files.flatMap(({ before, after }) => [before, after])) {
      if (hash !== null && !counted.has(hash)) total += journal.texts.size(hash);
      counted.add(hash);
    }
    return ++kept > changes || total > bytes || Date.now() - Date.parse(change.time) > days * DAY_MILLISECONDS;
  });
  return past.filter(
    (change) => !losesFile(change, (after) => after === null || isEmptied(journal.texts.get(after) ?? 'damaged')),
  );
}

/** Whether a change that is in effect has left a file in a state, other than by moving it. */
function losesFile({ files, undone }: Change, isLost: (after: string | null) => boolean): boolean {
  const moved = new Set(files.flatMap((file) => (file.moved ? file.source : [])));
  return !undone && files.some(({ path, before, after }) => before !== null && !moved.has(path) && isLost(after));
}
