import { isList, noteKey, notesNamedIn } from '../../core/history/listedNotes';
import type { Past } from '../../core/history/mendIndex';
import { remember } from '../../core/lists';
import { INDEX_NAME } from '../../core/model/notes';
import type { ChangeLog } from './changeLog';
import { OURS } from './formats';
import type { Change } from './undo';

/** `changeAt` gives the oldest change that is taken back in a file. */
export function pastOf(log: ChangeLog, dir: string, changeAt: (path: string) => Change | undefined): Past {
  const { journal, world } = log;
  const index = world.paths.child(dir, INDEX_NAME);
  const keyOf = (path: string): string => noteKey(world.paths, dir, path) ?? '';
  const versions = log.all.flatMap((change) =>
    change.files
      .filter(({ path, binary }) => isList(world.paths, dir, path) && !binary)
      .map(({ path, before }) => ({ change, path, before })),
  );
  const names = new Map<string | null, Set<string>>();
  const namedIn = (hash: string | null): Set<string> =>
    remember(names, hash, () => notesNamedIn(world, index, (hash && journal.texts.get(hash)) || ''));
  /** The id at which the act began that a file's change is part of. */
  const startOf = (path: string): number => {
    const change = changeAt(path);
    return change ? Math.min(...[change, ...log.indexesOf(change)].map(({ id }) => Number(id))) : Infinity;
  };
  return {
    wasListed(note) {
      const start = startOf(note);
      const next = versions.findLast(({ change, path }) => path === index && Number(change.id) >= start);
      // An index that has not changed since says now what it said then.
      return !next || namedIn(next.before).has(keyOf(note));
    },
    lastListing(note) {
      const start = startOf(note);
      const { path, before } =
        versions.find(
          ({ change, before: hash }) => (Number(change.id) >= start || change.undone) && namedIn(hash).has(keyOf(note)),
        ) ?? {};
      return path && before ? journal.texts.get(before) : undefined;
    },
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
