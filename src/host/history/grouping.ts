import { basename, dirname } from 'node:path';
import { groupBy } from '../../core/lists';
import { INDEX_NAME } from '../../core/model/notes';
import { type Difference, hasGone } from './differences';

/** More changes of one kind than this to one folder at once are a copy or a script's work, and count as one. */
const MAX_SINGLE_CHANGES = 100;

/** What was, as far as can be told, one act. */
export interface Act {
  readonly differences: readonly Difference[];
  /** Each new file that has a vanished one's very text, with that one. */
  readonly moves: ReadonlyMap<Difference, Difference>;
  /** It is gone, with all its files. */
  readonly goneFolder?: string;
  /** The commands of git that made it, if it is git's. */
  readonly commands?: readonly string[];
}

export function oneAct(differences: readonly Difference[]): Act {
  return { differences, moves: movesIn(differences) };
}

/** Oldest first. A file is an act of its own, so that it can be taken back alone. `joinActs` gives a note its entry. */
export function actsIn(found: readonly Difference[]): Act[] {
  const moves = movesIn(found);
  const sources = new Set(moves.values());
  const changes = found.filter((one) => (!one.starting || moves.has(one)) && !sources.has(one));
  const batches = groupBy(changes, batchOf);
  const folders = new Set(found.map(({ folder }) => folder.folder));
  const goneFolders = new Map([...folders].map((folder) => [folder, topGone(folder)]));
  const goneWith = (one: Difference): string => goneFolders.get((moves.get(one) ?? one).folder.folder) ?? '';

  // Its lines may be the entries of notes in any batch.
  const isIndexEdit = ({ path, was, is }: Difference): boolean => !!was && !!is && basename(path) === INDEX_NAME;
  const isMassed = (one: Difference): boolean =>
    !isIndexEdit(one) && (batches.get(batchOf(one))?.length ?? 0) > MAX_SINGLE_CHANGES;
  const acts = groupBy(changes, (one) => goneWith(one) || (isMassed(one) ? batchOf(one) : one.path));
  const timeOf = ({ differences }: Act): number => differences[0]?.is?.modified ?? Number.MAX_SAFE_INTEGER;
  return [...acts]
    .map(([key, own]) => ({
      differences: own.flatMap((one) => [one, ...[moves.get(one) ?? []].flat()]),
      moves,
      goneFolder: own.some((one) => goneWith(one) === key) ? key : undefined,
    }))
    .sort((a, b) => timeOf(a) - timeOf(b));
}

function movesIn(found: readonly Difference[]): Map<Difference, Difference> {
  const gone = new Map(found.flatMap((one) => (!one.is && one.was?.stored.trim() ? [[one.was.text, one]] : [])));
  const moves = new Map<Difference, Difference>();
  for (const one of found) {
    // An imported file was there before, and undoing a move to it would delete it.
    const source = one.is && !one.was && !one.is.importedFrom ? gone.get(one.is.text) : undefined;
    // A file of the starting state is a move only if a whole folder has gone: a renamed file would be new.
    if (!source || (one.starting && !hasGone(source.folder.folder))) continue;
    moves.set(one, source);
    gone.delete(one.is?.text ?? null);
  }
  return moves;
}

function batchOf({ folder, was, is }: Difference): string {
  return `${was ? 'was' : ''} ${is ? 'is' : ''} ${folder.memory?.dir ?? folder.folder}`;
}

/** The outermost folder around this one that has gone, or nothing if this one is there. */
function topGone(folder: string): string {
  if (!hasGone(folder)) return '';
  return (dirname(folder) !== folder && topGone(dirname(folder))) || folder;
}
