import type { Plan } from '../../core/plan/plan';
import { reverse } from '../../core/plan/reverse';
import { rebasedOn } from '../../core/plan/undoSettings';
import { Refusal } from '../../core/refusal';
import { Paths } from '../../core/text/paths';
import { platform } from '../machine';
import { readCurrent, requireUndiverted } from '../writing/target';
import { type Entry, OURS, undoneBy } from './formats';
import type { Journal, RecordedChange } from './journal';

export interface Change extends Entry {
  /** An undo of it is in effect. */
  readonly undone: boolean;
}

export interface Reversal extends Plan {
  readonly changes: readonly RecordedChange[];
  readonly undoes: string;
  readonly alsoUndoes?: string[];
}

/** Newest first. */
export function listChanges(journal: Journal): Change[] {
  const undone = new Set<string>();
  return journal
    .entries('done')
    .filter(({ files, dropped }) => files.length > 0 || dropped)
    .map((entry) => {
      if (!undone.has(entry.id)) for (const id of undoneBy(entry)) undone.add(id);
      return { ...entry, undone: undone.has(entry.id) };
    });
}

/** Whether someone else made it, and it has been neither kept nor undone. */
export function isNew({ author, kept, undone }: Change): boolean {
  return author !== OURS && !kept && !undone;
}

/** The paths of the files that a change has left in a state, other than by moving them. */
export function lostIn({ files }: Entry, isLost: (after: string | null) => boolean): string[] {
  const moved = new Set(files.flatMap((file) => (file.moved ? file.source : [])));
  return files.flatMap(({ path, before, after }) => (before !== null && !moved.has(path) && isLost(after) ? path : []));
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

export function reversalOf(
  { id, title, folders }: Entry,
  changes: readonly RecordedChange[],
  { read = readCurrent, keepBoth = false } = {},
): Reversal {
  for (const { path } of changes) requireUndiverted(path);
  const rebased = changes.map((change) => rebasedOn(change, title, read));
  const plan = reverse(new Paths(platform), title, rebased, read, { keepBoth });
  const recorded = new Map(changes.map((change) => [change.path, change]));
  const withStats = plan.changes.map((change) => {
    const { mode, modified } = recorded.get(change.path) ?? {};
    return { ...change, mode, modified };
  });
  return { ...plan, changes: withStats, vacated: folders, undoes: id };
}
