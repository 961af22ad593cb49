import { dirname } from 'node:path';
import { archivedIn } from '../../core/history/followed';
import { listNotes } from '../../core/model/notes';
import { dataDir } from '../../core/model/ownData';
import { readText, type World } from '../../core/model/world';
import type { Entry } from '../history/formats';
import { Journal } from '../history/journal';
import { expectedIn } from '../history/seen';

/** A file that went or came. Its path has no symlinks. */
export interface FileEvent {
  readonly path: string;
  readonly time: number;
  text(): string | undefined;
  /** Where it went, if it is known to have moved. */
  readonly to?: string;
}

/** Each list has its oldest event first. */
interface Moves {
  readonly gone: readonly FileEvent[];
  /** These are new files that are not known to come from another. */
  readonly born: readonly FileEvent[];
}

interface MovesOf {
  recorded(since: number): Moves;
  /** What has happened in a memory folder since the history last looked at it, if one of `missing` was there then. */
  unrecorded(dir: string, missing: readonly string[]): Moves;
}

const NOTHING: Moves = { gone: [], born: [] };

/** What the history knows of files that came and went. It is only read, and no further back than it is asked about. */
export function movesIn(world: World): MovesOf {
  const journal = new Journal(dataDir(world));
  const textOf = (hash: string | null) => (): string | undefined => (hash ? journal.texts.get(hash) : undefined);

  return {
    recorded(since) {
      const gone: FileEvent[] = [];
      const born: FileEvent[] = [];
      for (const entry of entriesSince(journal, since)) {
        const time = Date.parse(entry.time);
        const movedTo = new Map(entry.files.flatMap(({ path, source, moved }) => (moved ? [[source, path]] : [])));
        for (const { path, before, after, source } of entry.files) {
          if (after === null) gone.push({ path, time, text: textOf(before), to: movedTo.get(path) });
          else if (before === null && source === undefined) born.push({ path, time, text: textOf(after) });
        }
      }
      return { gone, born };
    },

    unrecorded(dir, missing) {
      if (missing.length === 0) return NOTHING;
      const known = (paths: readonly string[]): Map<string, string | null> =>
        new Map(
          expectedIn(journal, [], [...new Set(paths.map(dirname))]).flatMap(({ folder, files }) =>
            [...files].map(([name, { text }]) => [world.paths.child(folder, name), text] as const),
          ),
        );
      const time = Date.now();
      const lastSeen = known(missing);
      const gone = missing.flatMap((path) => {
        const hash = lastSeen.get(path);
        return hash ? { path, time, text: textOf(hash) } : [];
      });
      if (gone.length === 0) return NOTHING;
      const present = [...listNotes(world, dir).files, ...archivedIn(world, { dir })].map(({ path }) => path);
      const seen = known(present);
      const born = present.filter((path) => !seen.has(path));
      return { gone, born: born.map((path) => ({ path, time, text: () => readText(world, path) })) };
    },
  };
}

/** Oldest first. */
function entriesSince(journal: Journal, since: number): Entry[] {
  const done = journal.in('done');
  const entries: Entry[] = [];
  for (const id of done.names().sort((a, b) => Number(b) - Number(a))) {
    const entry = done.get(id);
    if (entry && Date.parse(entry.time) < since) break;
    if (entry) entries.push(entry);
  }
  return entries.reverse();
}
