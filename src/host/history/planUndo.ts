import { basename } from 'node:path';
import { noteKey, notesNamedIn } from '../../core/history/listedNotes';
import { kindOf } from '../../core/history/titles';
import type { World } from '../../core/model/world';
import { linesOnlyIn } from '../../core/plan/merge';
import { mergeStamped } from '../../core/plan/mergeStamped';
import type { FileChange, Plan } from '../../core/plan/plan';
import { orRefusal, Refusal } from '../../core/refusal';
import { count } from '../../core/text/figures';
import { ChangeLog } from './changeLog';
import { isHandMade, OURS, undoneBy } from './formats';
import type { Journal, RecordedChange } from './journal';
import { type Change, type Reversal, reversalOf } from './undo';
import { UndoDraft } from './undoDraft';
import { changeToVersion, latestName } from './versions';

export interface UndoRequest {
  /** Without any, our own latest change that is still in effect and is not itself an undo. */
  readonly ids: readonly string[];
  /** Where a later write is in the way, the earlier text comes back beside it. */
  readonly keepBoth?: boolean;
  /** The later changes that are in the way are undone too. */
  readonly withLater?: boolean;
}

/** The change whose undo has met a later write. */
class Blocked {
  constructor(
    readonly change: Change,
    readonly refusal: Refusal,
  ) {}
}

/** One plan that takes the changes back, newest first. If one of them cannot be, none is. */
export function planUndo(journal: Journal, world: World, { ids, keepBoth = false, withLater }: UndoRequest): Reversal {
  const log = new ChangeLog(journal, world);
  const asked = ids.length > 0 ? log.find(ids) : [latestOwn(log)];
  let chosen = withLater ? log.find([...asked, ...laterWritesToNew(log, asked)].map(({ id }) => id)) : asked;
  for (;;) {
    const result = reverseAll(log, chosen, keepBoth);
    if (!(result instanceof Blocked)) {
      const others = chosen.filter((change) => !asked.includes(change));
      const also = others.map(({ id, title }) => `Change ${id}, "${title}", is undone with it.`);
      return { ...result, notes: [...also, ...result.notes] };
    }
    const later = withLater ? inTheWay(log, result, chosen) : undefined;
    if (!later) throw result.refusal;
    chosen = log.find([...chosen, later].map(({ id }) => id));
  }
}

/** Gives a file the whole text of one of its versions. A deleted note gets its entry back too. */
export function planVersion(journal: Journal, world: World, path: string, version: string): Plan {
  const change = changeToVersion(journal, path, version);
  const title = `Restore version ${version} of ${basename(path)}`;
  if (change.before === change.after)
    return { title, changes: [], notes: [`${basename(path)} already has that text.`] };
  if (change.before !== null) return { title, changes: [change], notes: [] };
  const log = new ChangeLog(journal, world);
  const draft = new UndoDraft(log);
  draft.add(
    [change],
    log.all.find(({ files }) => files.some((file) => file.path === path)),
  );
  return { title, ...draft.finish() };
}

function latestOwn({ all }: ChangeLog): Change {
  const change = all.find(({ author, undone, undoes }) => author === OURS && !undone && !undoes);
  if (change) return change;
  throw new Refusal('bad-input', "There is no change to undo. Someone else's is undone by its id, from the history.");
}

function reverseAll(log: ChangeLog, chosen: readonly Change[], keepBoth: boolean): Reversal | Blocked {
  const draft = new UndoDraft(log);
  const done = new Set<Change>();
  for (const change of chosen) {
    requireUndoable(change);
    const { files, entries } = log.partsOf(change, {
      isUndone: (other) => other.undone || done.has(other),
      textOf: (path) => draft.read({ path }),
    });
    const own = files.map((file) => underLatestName(log, change, file, draft));
    const reversal = orRefusal(() => reversalOf(change, own, { read: draft.read, keepBoth }));
    if (reversal instanceof Refusal) return new Blocked(change, reversal);
    draft.add(reversal.changes, change);
    draft.notes.push(...reversal.notes);
    if (isHandMade(change) && staysAdded(own, draft))
      draft.notes.push('To take it away whole, undo the later changes to it too.');
    for (const entry of entries) reverseEntry(log.world, draft, change, own, entry);
    done.add(change);
  }
  const [undoes = '', ...alsoUndoes] = chosen.map(({ id }) => id);
  const subject = chosen.length > 1 ? count(chosen.length, 'change') : `"${chosen[0]?.title}"`;
  const { changes, notes } = draft.finish();
  const unchanged = `The files are already as they were before ${subject}. An earlier change can be undone from the history.`;
  return {
    title: `Undo ${subject}`,
    changes,
    notes: changes.length > 0 || notes.length > 0 ? notes : [unchanged],
    vacated: chosen.flatMap(({ folders }) => folders),
    undoes,
    alsoUndoes: alsoUndoes.length > 0 ? alsoUndoes : undefined,
  };
}

function requireUndoable({ id, title, files, partial, dropped, undone }: Change): void {
  if (dropped)
    throw new Refusal('conflict', `The history has dropped the texts of change ${id}, so it cannot be undone.`);
  // What is left may have gained the text that the purged file lost.
  if (partial && files.some(({ after }) => after !== null)) {
    throw new Refusal(
      'conflict',
      `Part of "${title}" was purged, so undoing the rest could lose text. Restore a version of a file instead.`,
    );
  }
  if (undone) throw new Refusal('conflict', `Change ${id}, "${title}", is already undone.`);
}

/** A note that has been renamed since is still the note that the change wrote to. */
function underLatestName(log: ChangeLog, change: Change, file: RecordedChange, draft: UndoDraft): RecordedChange {
  if (!isHandMade(change) || change.files.length > 1 || file.after === null) return file;
  const isThere = (path: string): boolean => draft.read({ path, binary: true }) !== null;
  const path = isThere(file.path) ? file.path : latestName(laterThan(log, change), file.path);
  return isThere(path) ? { ...file, path } : file;
}

/** An entry never holds its note's undo up. What cannot be taken back line by line here is mended afterwards. */
function reverseEntry(
  world: World,
  draft: UndoDraft,
  change: Change,
  notes: readonly FileChange[],
  entry: FileChange,
): void {
  const { paths } = world;
  const kind = kindOf(notes);
  const index = draft.read(entry);
  const isListed = ({ path }: FileChange): boolean =>
    notesNamedIn(world, entry.path, index ?? '').has(noteKey(paths, paths.dirname(entry.path), path) ?? '');
  if (index === null || staysAdded(notes, draft) || (kind === 'deleted' && notes.every(isListed))) return;
  // The lines that gave way to a new note's entry have to come back, whatever has become of that entry.
  const keepBoth = kind === 'added' || kind === 'deleted';
  const reversal = orRefusal(() => reversalOf(change, [entry], { read: draft.read, keepBoth }));
  if (!(reversal instanceof Refusal)) draft.add(reversal.changes, change);
  else if (kind === 'edited')
    draft.notes.push(`Its entry in ${basename(entry.path)} was changed again since, and stays.`);
}

/** Whether new files outlast their undo, because of what was written to them since. */
function staysAdded(files: readonly FileChange[], draft: UndoDraft): boolean {
  return kindOf(files) === 'added' && files.every(({ path }) => draft.read({ path, binary: true }) !== null);
}

/** The changes after this one that are in effect, newest first. A change and its undo cancel out. */
function laterThan(log: ChangeLog, { id }: Change): Change[] {
  const isLater = (other: string): boolean => Number(other) > Number(id);
  return log.listed.filter((other) => isLater(other.id) && !other.undone && !undoneBy(other).some(isLater));
}

/** A new note is gone only if what was written to it since goes too. */
function laterWritesToNew(log: ChangeLog, changes: readonly Change[]): Change[] {
  return changes.flatMap((change) => {
    const made = new Set(kindOf(change.files) === 'added' ? change.files.map(({ path }) => path) : []);
    return made.size === 0
      ? []
      : laterThan(log, change).filter(({ files }) => files.some(({ path }) => made.has(path)));
  });
}

/** The first change that has made a blocked one impossible to undo. */
function inTheWay(log: ChangeLog, { change, refusal }: Blocked, chosen: readonly Change[]): Change | undefined {
  const path = refusal.laterWrite?.path;
  if (path === undefined) return undefined;
  const partOf = (one: Change): FileChange | undefined => {
    const { files, entries } = log.partsOf(one);
    return [...files, ...entries].find((file) => file.path === path);
  };
  const own = partOf(change) ?? log.partsOf(change).files[0];
  const blocks = (text: string | null): boolean =>
    text === null || !own?.after
      ? text !== own?.after
      : typeof mergeStamped(own.after, text, own.before ?? '') !== 'string';
  const written = new Set(linesOnlyIn(own?.after ?? null, own?.before ?? null));
  const later = laterThan(log, change)
    .filter((other) => !chosen.includes(other) && !other.dropped && log.pathsOf(other).includes(path))
    .map((other) => ({ other, part: partOf(other) }));
  // Once a first change blocks the undo, a second shows only by the lines that it has rewritten.
  const culprit =
    later.findLast(({ part }) => part && blocks(part.after) && !blocks(part.before)) ??
    later.findLast(({ part }) => part && linesOnlyIn(part.before, part.after).some((line) => written.has(line)));
  return (culprit ?? later.at(-1))?.other;
}
