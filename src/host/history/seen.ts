import { existsSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Sighting } from '../../core/history/followed';
import { groupBy, remember } from '../../core/lists';
import { attempt } from '../files';
import { hashOf } from '../hash';
import { type Entry, FORMAT, type KnownFile, type RecordedFile, type SeenFolder } from './formats';
import type { Journal } from './journal';

/** What the history takes one folder to hold. */
export interface Expected extends Pick<SeenFolder, 'folder' | 'time' | 'memory' | 'gitLog'> {
  /** By name. */
  readonly files: Map<string, KnownFile>;
  readonly sighted: ReadonlyMap<string, Sighting>;
  /** `files` differs from what is stored. */
  stale: boolean;
  /** What was stored cannot be read, so a file that is not in `files` need not be new. */
  readonly damaged: boolean;
}

/**
 * Folders as they were last seen, with every later entry of the history played on top. So the writer need not keep
 * them up, and a crash between an entry and its folder records nothing twice. Without `only`, all that are known.
 */
export function expectedIn(journal: Journal, sightings: readonly Sighting[], only?: readonly string[]): Expected[] {
  const sighted = new Map<string, Map<string, Sighting>>();
  for (const sighting of sightings) {
    const [folder, name] = [dirname(sighting.path), basename(sighting.path)];
    const names = remember(sighted, folder, () => new Map());
    if (!names.has(name) || names.get(name)?.importedFrom) names.set(name, sighting);
  }
  const stored = new Map(
    (only?.map(hashOf) ?? journal.seen.names()).flatMap((name) => {
      const seen = journal.seen.get(name);
      return seen ? [[seen.folder, seen]] : [];
    }),
  );
  const folders = only ?? [...new Set([...stored.keys(), ...sighted.keys()])];
  // A file that is not known yet may be of our own making, from any time.
  const startOf = (folder: string): number => {
    const { files = [], upTo = 0 } = stored.get(folder) ?? {};
    const known = new Set(files.map(({ name }) => name));
    return [...(sighted.get(folder)?.keys() ?? [])].every((name) => known.has(name)) ? upTo : 0;
  };
  const earliest = folders.reduce((least, folder) => Math.min(least, startOf(folder)), Infinity);
  const later = byFolder(journal.entries('done', earliest).reverse());

  return folders.map((folder) => {
    const { files = [], upTo = 0, time = 0, memory, gitLog } = stored.get(folder) ?? {};
    const names = sighted.get(folder) ?? new Map<string, Sighting>();
    const expected: Expected = {
      folder,
      time,
      gitLog,
      memory: memory ?? [...names.values()].find((sighting) => sighting.memory)?.memory,
      files: new Map(files.map(({ name, ...known }) => [name, known])),
      sighted: names,
      stale: false,
      damaged: !stored.has(folder) && isSeen(journal, folder),
    };
    const unknown = new Set([...names.keys()].filter((name) => !expected.files.has(name)));
    for (const [entry, file] of later.get(folder) ?? [])
      if (!file.redacted && (Number(entry.id) > upTo || unknown.has(basename(file.path)))) play(expected, entry, file);
    return expected;
  });
}

export function isSeen(journal: Journal, folder: string): boolean {
  return existsSync(journal.seen.pathOf(hashOf(folder)));
}

/** What is stored of the folder that a file is in. */
export function seenAround(journal: Journal, path: string): SeenFolder | undefined {
  return journal.seen.get(hashOf(dirname(path)));
}

export function saveSeen(
  journal: Journal,
  { folder, memory, files, gitLog }: Expected,
  upTo: number,
  time: number,
): void {
  const stats = attempt(() => statSync(folder));
  const mode = typeof stats === 'string' ? journal.seen.get(hashOf(folder))?.mode : stats.mode & 0o7777;
  const list = [...files].map(([name, known]) => ({ name, ...known }));
  journal.seen.put(
    hashOf(folder),
    { format: FORMAT, folder, time, upTo, gitLog, mode, memory, files: list },
    { durable: false },
  );
}

/** Brings every stored folder up to date with the entries, so that entries can go. */
export function settleSeen(journal: Journal): void {
  const [folders, upTo] = [expectedIn(journal, []), journal.lastId()];
  for (const folder of folders) if (folder.stale) saveSeen(journal, folder, upTo, folder.time);
}

/** Our own changes also reach settings and other agents' files, which are not followed. */
function play(expected: Expected, { time }: Entry, file: RecordedFile): void {
  const { path, after, binary, written, withheld = 0 } = file;
  const mode = file.mode && file.mode & ~withheld;
  const { files, sighted, memory } = expected;
  const name = basename(path);
  if (!files.has(name) && !sighted.has(name) && !(memory && name.endsWith('.md'))) return;
  const { importedFrom } = files.get(name) ?? {};
  if (after === null) files.delete(name);
  else files.set(name, { text: after, binary, mode, modified: written ?? Date.parse(time), importedFrom });
  expected.stale = true;
}

function byFolder(entries: readonly Entry[]): Map<string, (readonly [Entry, RecordedFile])[]> {
  const files = entries.flatMap((entry) => entry.files.map((file) => [entry, file] as const));
  return groupBy(files, ([, { path }]) => dirname(path));
}
