import { isEmptied } from '../../core/history/alerts';
import type { Journal } from './journal';
import { Lock } from './lock';
import { redactOldSettingsIfAny } from './oldSettings';
import { settleSeen } from './seen';
import { type Change, isNew, listChanges, lostIn } from './undo';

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
/** Flagged changes leave the rest of each bound to the latest others, which the user may be about to undo. */
const FLAGGED_SHARE = 0.9;
const DROPPED = 'The history was full, and dropped the texts of this change before anyone had reviewed it.';

/**
 * Drops the oldest changes that are past a bound, but never one that has the last copy of a deleted file. A flagged
 * change that nobody has reviewed never grows too old, goes last, and leaves its row behind.
 */
export async function prune(journal: Journal, bounds = BOUNDS): Promise<void> {
  await redactOldSettingsIfAny(journal);
  if (surplus(journal, bounds).length === 0) return;
  await Lock.hold(journal, async (lock) => {
    // The writer needs its entries as they are until it has finished with them.
    if (journal.entries('pending').length > 0) return;
    settleSeen(journal);
    for (const change of surplus(journal, bounds)) {
      await lock.check();
      const { undone: _, files, alerts = [], ...entry } = change;
      if (!isFlagged(change)) journal.forget(change);
      else
        journal.save('done', {
          ...entry,
          files: [],
          dropped: files.map(({ path }) => path),
          alerts: [DROPPED, ...alerts],
        });
    }
    journal.collect();
  });
}

function surplus(journal: Journal, { days, changes, bytes }: Bounds): Change[] {
  const all = listChanges(journal);
  const counted = new Set<string | null>([null]);
  let [total, kept] = [0, 0];
  /** Counts a change if there is room for it within this share of the bounds. */
  const fits = ({ files }: Change, share: number): boolean => {
    const hashes = [...new Set(files.flatMap(({ before, after }) => [before, after]))].filter(
      (hash) => !counted.has(hash),
    );
    const size = hashes.reduce((sum, hash) => sum + journal.texts.size(hash ?? ''), 0);
    if (kept + 1 > Math.ceil(changes * share) || total + size > bytes * share) return false;
    for (const hash of hashes) counted.add(hash);
    [total, kept] = [total + size, kept + 1];
    return true;
  };
  const isEmpty = (after: string | null): boolean => after === null || isEmptied(journal.texts.get(after) ?? 'damaged');
  const bounded = all.filter((change) => !losesFile(change, (after) => after === null));
  const flagged = bounded.filter((change) => isFlagged(change) && !change.dropped && !losesFile(change, isEmpty));
  const crowdedOut = flagged.filter((change) => !fits(change, FLAGGED_SHARE));
  const routine = bounded.filter((change) => !isFlagged(change));
  const end = routine.findIndex(
    (change) => Date.now() - Date.parse(change.time) > days * DAY_MILLISECONDS || !fits(change, 1),
  );
  const past = [...crowdedOut, ...(end < 0 ? [] : routine.slice(end))].filter((change) => !losesFile(change, isEmpty));
  // A note that stays in the history needs the change that has its entry.
  const going = new Set(past.map(({ id }) => id));
  const staying = new Set(all.filter(({ id, dropped }) => !going.has(id) && !dropped).map(({ id }) => id));
  return past.filter(({ entriesOf = [] }) => !entriesOf.some((id) => staying.has(id)));
}

function isFlagged(change: Change): boolean {
  return change.alerts !== undefined && isNew(change);
}

/** Whether a change that is in effect has left a file in a state, other than by moving it. */
function losesFile(change: Change, isLost: (after: string | null) => boolean): boolean {
  return !change.undone && lostIn(change, isLost).length > 0;
}
