import type { Plan } from '../../core/plan/plan';
import { reverse } from '../../core/plan/reverse';
import { Refusal } from '../../core/refusal';
import { Paths } from '../../core/text/paths';
import { platform } from '../machine';
import type { Entry, Journal, RecordedChange } from './journal';
import { readCurrent, resolveLinks } from './target';

export interface Change extends Entry {
  /** An undo of it is in effect. */
  readonly undone: boolean;
}

export interface Reversal extends Plan {
  readonly changes: readonly RecordedChange[];
  readonly undoes: string;
}

/** Newest first. */
export function listChanges(journal: Journal): Change[] {
  const undone = new Set<string | undefined>();
  return journal.entries('done').map((entry) => {
    if (!undone.has(entry.id)) undone.add(entry.undoes);
    return { ...entry, undone: undone.has(entry.id) };
  });
}

/** Without an id, the latest change that is still in effect and is not itself an undo. */
export function planUndo(journal: Journal, id?: string): Reversal {
  const changes = listChanges(journal);
  const change = changes.find((other) => (id === undefined ? !other.undone && !other.undoes : other.id === id));
  if (!change)
    throw new Refusal(
      'bad-input',
      id === undefined ? 'There is no change to undo.' : `The history has no change ${id}.`,
    );
  if (change.undone) throw new Refusal('conflict', `Change ${change.id}, "${change.title}", is already undone.`);
  const reversal = reversalOf(change, journal.changesOf(change));
  if (reversal.changes.length > 0) return reversal;
  return {
    ...reversal,
    notes: [
      `The files are already as they were before "${change.title}". An earlier change can be undone from the history.`,
    ],
  };
}

export function reversalOf({ id, title, folders }: Entry, changes: readonly RecordedChange[]): Reversal {
  const diverted = changes.find(({ path }) => resolveLinks(path) !== path);
  if (diverted) {
    throw new Refusal(
      'conflict',
      `${diverted.path} now leads to ${resolveLinks(diverted.path)}, so nothing was written.`,
    );
  }
  const plan = reverse(new Paths(platform), title, changes, readCurrent);
  const recorded = new Map(changes.map((change) => [change.path, change]));
  const withStats = plan.changes.map((change) => {
    const { mode, modified } = recorded.get(change.path) ?? {};
    return { ...change, mode, modified };
  });
  return { ...plan, changes: withStats, vacated: folders, undoes: id };
}
