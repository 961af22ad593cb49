import { mkdirSync } from 'node:fs';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../core/refusal';
import type { Journal } from './journal';

/** A holder renews the lock every second, and one that was killed gives it up after five. */
const LOCK = { stale: 5000, update: 1000, retries: { retries: 600, factor: 1, minTimeout: 50 } };

const CAUSES: Record<string, string> = {
  ENOSPC: 'The disk is full',
  EDQUOT: 'The disk quota is used up',
  EFBIG: 'A file would be larger than the system allows',
  EROFS: 'The disk is read-only',
  EACCES: 'Permission is denied',
  EPERM: 'Permission is denied',
};

/** The per-user lock, which every change to a user's files or to the history is made under. */
export class Lock {
  lost = false;
  private since = Date.now();

  private constructor(readonly journal: Journal) {}

  /** Another `folder` has a lock of its own, for long work that must not keep writers waiting. */
  static async hold<T>(journal: Journal, work: (held: Lock) => Promise<T>, folder = journal.dir): Promise<T> {
    const held = new Lock(journal);
    const onCompromised = (): void => {
      held.lost = true;
    };
    try {
      journal.create();
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      // Loading it takes over the process's signals, and Ctrl+C then waits for any work that does not pause.
      const { lock } = await import('proper-lockfile');
      const release = await lock(folder, { ...LOCK, onCompromised });
      try {
        return await work(held);
      } finally {
        await release().catch(() => {});
      }
    } catch (error) {
      throw asRefusal(error);
    }
  }

  /** The pause lets the lock be renewed. */
  async check(): Promise<void> {
    await nextTurn();
    if (this.lost)
      throw new Refusal('busy', 'This change stalled, and another Memory Lens process took over. Try again.');
  }

  /** After work that does not pause, which may have let the lock lapse. Its next renewal would tell. */
  async recheck(): Promise<void> {
    if (Date.now() - this.since > LOCK.stale / 2) await sleep(LOCK.update * 1.5);
    this.since = Date.now();
    await this.check();
  }
}

function asRefusal(error: unknown): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code === 'ELOCKED')
    return new Refusal('busy', 'Another Memory Lens process has been writing for 30 seconds. Try again.');
  return syscall ? new Refusal('write-failed', `${causeOf(error)}, so nothing was changed.`) : error;
}

export function causeOf(error: unknown): string {
  if (error instanceof Refusal) return 'A file changed while this was being written';
  const { code = '', path, message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ? `${CAUSES[code]}${path ? ` (${path})` : ''}` : message;
}
