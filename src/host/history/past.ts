import { isList, noteKey, notesNamedIn } from '../../core/history/listedNotes';
import type { Past } from '../../core/history/mendIndex';
import { kindOf } from '../../core/history/titles';
import { remember } from '../../core/lists';
import { INDEX_NAME } from '../../core/model/notes';
import type { ChangeLog } from './changeLog';
import { isHandMade, OURS, type RecordedFile } from './formats';
import type { Change } from './undo';

/** A deleted note's entry is sought in this many versions of the index on either side of the deletion. */
const NEAR_VERSIONS = 50;

/** `undoneIn` gives the oldest change that is taken back in a file. */
export function pastOf(log: ChangeLog, dir: string, undoneIn: (path: string) => Change | undefined): Past {
  const { journal, world } = log;
  const index = world.paths.child(dir, INDEX_NAME);
  const keyOf = (path: string): string => noteKey(world.paths, dir, path) ?? '';
  const isListFile = ({ path, before, after }: RecordedFile): boolean =>
    isList(world.paths, dir, path, () => journal.texts.get(after ?? before ?? ''));
  const versions = log.all.flatMap((change) =>
    change.files
      .filter((file) => isListFile(file) && !file.binary)
      .map(({ path, before, after }) => ({ change, path, before, after })),
  );
  const undoneDeletions = new Map(
    log.all
      .filter(({ undone, files }) => undone && kindOf(files) === 'deleted')
      .flatMap((change) => change.files.filter((file) => !isListFile(file)).map(({ path }) => [path, change] as const))
      .filter(([path]) => world.paths.contains(dir, path))
      .reverse(),
  );
  const changeAt = (path: string): Change | undefined => undoneIn(path) ?? undoneDeletions.get(path);
  const names = new Map<string | null, Set<string>>();
  const namedIn = (hash: string | null): Set<string> =>
    remember(names, hash, () => notesNamedIn(world, index, (hash && journal.texts.get(hash)) || ''));
  /** The id at which the act began that changed a note. */
  const startOf = (path: string): number => {
    const change = changeAt(path);
    return change ? Math.min(...[change, ...log.indexesOf(change)].map(({ id }) => Number(id))) : Infinity;
  };
  /** Whoever adds or deletes a note file by file may have seen to its entry long before. */
  const isPiecemeal = (path: string): boolean => {
    const change = changeAt(path);
    return !!change && (isHandMade(change) || change.via === 'memory-tool') && kindOf(change.files) !== 'renamed';
  };
  return {
    wasListed(note) {
      const start = isPiecemeal(note) ? 0 : startOf(note);
      const first = versions.findLast(({ change, path }) => path === index && Number(change.id) >= start);
      // An index that has not changed since says now what it said then.
      return !first || namedIn(first.before).has(keyOf(note));
    },
    lastListing(note) {
      const start = startOf(note);
      const later = versions.filter(({ change }) => Number(change.id) >= start);
      // An index that was wiped is brought back by its own undo, and not entry by entry.
      const earlier = versions
        .slice(later.length, later.length + NEAR_VERSIONS)
        .filter(({ change, after }) => change.undone || (isPiecemeal(note) && namedIn(after).size > 0));
      const { before } =
        [...later.slice(-NEAR_VERSIONS), ...earlier].find((one) => namedIn(one.before).has(keyOf(note))) ?? {};
      return before ? journal.texts.get(before) : undefined;
    },
    restored: () => [...undoneDeletions.keys()],
    goneSince(list) {
      const id = Number(changeAt(list)?.id);
      const later = log.all.filter((change) => Number(change.id) > id && !change.undone);
      return new Set(
        later.flatMap(({ files }) => files.flatMap(({ path, after }) => (after === null ? keyOf(path) : []))),
      );
    },
    isOthers: (list) => (changeAt(list)?.author ?? OURS) !== OURS,
  };
}
