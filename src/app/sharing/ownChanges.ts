import { groupBy } from '../../core/lists';
import { INDEX_NAME } from '../../core/model/notes';
import { orRefusal, Refusal } from '../../core/refusal';
import type { OwnChanges } from '../../core/sharing/deletions';
import type { Texts } from '../../core/sharing/files';
import { MANY_NOTES } from '../../core/sharing/losses';
import type { Progress } from '../../core/sharing/syncState';
import type { Reverted } from '../../core/sharing/takenBack';
import type { Paths } from '../../core/text/paths';
import { hashOf } from '../../host/hash';
import { type Entry, OURS, undoneBy } from '../../host/history/formats';
import type { Journal } from '../../host/history/journal';
import { listChanges } from '../../host/history/undo';

export const NO_CHANGES: OwnChanges = { deliberate: new Set(), takenBack: [], successors: new Map() };

/** Reads from the history what the user has done to synced folders with our own commands. */
export class OwnChangeReader {
  /** The id of the newest change. */
  readonly lastId: number;
  /** Newest first. */
  private readonly recent: readonly Entry[];
  private undone?: ReadonlySet<string>;

  /** `marks` are the ids after which the folders will be asked about. */
  constructor(
    private readonly journal: Journal,
    private readonly paths: Paths,
    marks: readonly number[],
  ) {
    this.lastId = journal.lastId();
    this.recent = journal.entries('done', Math.min(this.lastId, ...marks.map((mark) => this.usable(mark))));
  }

  /** `texts` is what the folder holds now. */
  since({ dir, lastChange = 0, lastAnswered = 0 }: Progress, texts: Texts): OwnChanges {
    const { paths } = this;
    const deliberate = new Set<string>();
    const successors = new Map<string, string[]>();
    const takenBack: Reverted[][] = [];
    const seen = new Set<string>();
    for (const entry of this.recent.filter(({ id }) => Number(id) > this.usable(lastChange))) {
      const files = entry.files.filter(({ path }) => paths.contains(dir, path));
      const isOurs = entry.author === OURS && files.length > 0;
      const syncs = isOurs ? this.syncsUndoneBy(entry) : [];
      const isOpen = syncs.length > 0 && Number(entry.id) > this.usable(lastAnswered);
      if (isOpen && this.isInEffect(entry)) takenBack.push(this.revertedBy(entry, syncs, dir));
      const isDeliberate = isOurs && syncs.length === 0 && !this.isSweeping(entry, dir);
      const takers = groupBy(isOurs ? entry.files : [], ({ source }) => source);
      for (const { path, after } of files) {
        const name = paths.relative(dir, path);
        if (seen.size === seen.add(name).size) continue;
        const text = texts.get(name);
        if (isDeliberate && after === (text === undefined ? null : hashOf(text))) deliberate.add(name);
        if (after !== null) continue;
        // Later changes have been read already, and may have passed the text on.
        const direct = takers.get(path)?.map((taker) => taker.path) ?? [];
        const later = direct.flatMap((taker) => successors.get(paths.relative(dir, taker)) ?? []);
        successors.set(name, [...direct, ...later]);
      }
    }
    return { deliberate, takenBack, successors };
  }

  /** A history that was deleted counts from one again. */
  private usable(mark: number): number {
    return mark > this.lastId ? 0 : mark;
  }

  /** The undo of an undo makes a change again, and a third undo takes it back once more. */
  private syncsUndoneBy(entry: Entry): Entry[] {
    const targetsOf = (undo: Entry): Entry[] =>
      undoneBy(undo).flatMap((id) => (Number(id) < Number(undo.id) && this.journal.in('done').get(id)) || []);
    return targetsOf(entry).flatMap((target) =>
      target.via === 'sync' ? target : targetsOf(target).flatMap((earlier) => this.syncsUndoneBy(earlier)),
    );
  }

  private isInEffect({ id }: Entry): boolean {
    this.undone ??= new Set(listChanges(this.journal).flatMap((change) => (change.undone ? change.id : [])));
    return !this.undone.has(id);
  }

  /** An undo may take other changes back at the same time. */
  private revertedBy(undo: Entry, syncs: readonly Entry[], dir: string): Reverted[] {
    const { journal, paths } = this;
    const synced = new Set(syncs.flatMap(({ files }) => files.map(({ path }) => path)));
    const files = undo.files.filter(
      ({ path, binary }) =>
        !binary && paths.contains(dir, path) && (synced.has(path) || paths.basename(path) === INDEX_NAME),
    );
    const changes = orRefusal(() => journal.changesOf({ id: undo.id, files }));
    if (changes instanceof Refusal) return [];
    return changes.map(({ path, before, after }) => ({ name: paths.relative(dir, path), before, after }));
  }

  /** A relink, or the undo of an import, empties a folder without the user having picked a note to delete. */
  private isSweeping(entry: Entry, dir: string): boolean {
    const { paths } = this;
    const index = paths.join(dir, INDEX_NAME);
    const deleted = entry.files.filter(({ path, after }) => after === null && paths.contains(dir, path));
    const movesIndex =
      deleted.some(({ path }) => path === index) &&
      entry.files.some(({ path, source }) => source === index && !paths.contains(dir, path));
    return movesIndex || (entry.undoes !== undefined && deleted.length >= MANY_NOTES * undoneBy(entry).length);
  }
}
