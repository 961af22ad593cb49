import type { Plan } from '../../core/plan/plan';
import { reverse } from '../../core/plan/reverse';
import { rebasedOn } from '../../core/plan/undoSettings';
import { Refusal } from '../../core/refusal';
import { Paths } from '../../core/text/paths';
import { platform } from '../machine';
import { readCurrent, requireUndiverted } from '../writing/target';
import { type Entry, OURS } from './formats';
import type { Journal, RecordedChange } from './journal';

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
  return journal
    .entries('done')
    .filter(({ files }) => files.length > 0)
    .map((entry) => {
      if (!undone.has(entry.id)) undone.add(entry.undoes);
      return { ...entry, undone: undone.has(entry.id) };
    });
}

export function findChange(journal: Journal, id: string, changes: readonly Change[] = listChanges(journal)): Change {
  const change = changes.find((other) => other.id === id);
  if (change) return change;
  const done = journal.in('done');
  throw new Refusal(
    'bad-input',
    done.names().includes(id) && !done.get(id)
      ? `${done.pathOf(id)} is damaged, so change ${id} cannot be read. Its texts are still in ${journal.texts.dir}.`
      : `The history has no change ${id}.`,
  );
}

/** Without an id, our own latest change that is still in effect and is not itself an undo. */
export function planUndo(journal: Journal, id?: string): Reversal {
  const changes = listChanges(journal);
  const change =
    id === undefined
      ? changes.find(({ author, undone, undoes }) => author === OURS && !undone && !undoes)
      : findChange(journal, id, changes);
  if (!change)
    throw new Refusal('bad-input', "There is no change to undo. Someone else's is undone by its id, from the history.");
  // What is left may have gained the text that the purged file lost.
  if (change.partial && change.files.some(({ after }) => after !== null)) {
    throw new Refusal(
      'conflict',
      `Part of "${change.title}" was purged, so undoing the rest could lose text. Restore a version of a file instead.`,
    );
  }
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
  for (const { path } of changes) requireUndiverted(path);
  const rebased = changes.map((change) => rebasedOn(change, title, readCurrent));
  const plan = reverse(new Paths(platform), title, rebased, readCurrent);
  const recorded = new Map(changes.map((change) => [change.path, change]));
  const withStats = plan.changes.map((change) => {
    const { mode, modified } = recorded.get(change.path) ?? {};
    return { ...change, mode, modified };
  });
  return { ...plan, changes: withStats, vacated: folders, undoes: id };
}
