import { mayHoldSettings } from '../../core/plan/settingsValues';
import { type Entry, FORMAT, OURS, type RecordedFile } from './formats';
import type { Journal } from './journal';
import { Lock } from './lock';

const STEP = 'redacted';

/**
 * Release 1.0.0 stored other programs' settings whole, with their tokens. This replaces those texts with redacted
 * ones. It goes on from the last change that it has seen, since that release may still share the folder.
 */
export async function redactOldSettings(lock: Lock): Promise<void> {
  const { journal } = lock;
  const upTo = journal.lastId();
  const due = dueIn(journal);
  for (const entry of due) {
    await lock.check();
    journal.save('done', { ...entry, files: await Promise.all(entry.files.map((file) => journal.redacted(file))) });
  }
  // An entry that is redacted already counts too, since a crash may have left its old texts. So may a failed write.
  if (due.length > 0 || seenUpTo(journal) === 0) journal.collect();
  if (upTo > seenUpTo(journal)) journal.progress.put(STEP, { format: FORMAT, upTo }, { durable: false });
}

/** For a process that would not take the lock otherwise. */
export async function redactOldSettingsIfAny(journal: Journal): Promise<void> {
  if (dueIn(journal).length > 0) await Lock.hold(journal, redactOldSettings);
}

function seenUpTo(journal: Journal): number {
  return journal.progress.get(STEP)?.upTo ?? 0;
}

function dueIn(journal: Journal): Entry[] {
  const editsSettings = ({ path, before, after }: RecordedFile): boolean =>
    before !== null && after !== null && mayHoldSettings(path, journal.dataDir);
  return journal
    .entries('done', seenUpTo(journal))
    .filter(({ author, files }) => author === OURS && files.some(editsSettings));
}
