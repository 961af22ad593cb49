import { basename, dirname } from 'node:path';
import { type Followed, followed } from '../../core/history/followed';
import { firstOfEach } from '../../core/lists';
import { Memory } from '../../core/model/memory';
import type { World } from '../../core/model/world';
import { Allowance } from '../allowance';
import { inTurns, type Steps } from '../steps';
import { resolveLinks } from '../writing/target';
import { compare, type Difference, looksUnchanged } from './differences';
import { FORMAT } from './formats';
import { actsWithGit, repositoryAround } from './gitWork';
import type { Journal } from './journal';
import { Lock } from './lock';
import { entryFor } from './outsideEntry';
import { type Expected, expectedIn, saveSeen, seenAround } from './seen';

const LOOKS = 'looks';

/**
 * Records what others have changed. `mayHaveChanged` says which folders are worth comparing. Most looks find
 * nothing, so the lock is taken only for folders whose stats differ; under it, a second window finds the work done.
 */
export async function recordOutside(
  journal: Journal,
  world: World,
  wanted: Followed,
  mayHaveChanged: (folder: string) => boolean = () => true,
): Promise<void> {
  function* changed(): Steps<string[]> {
    const folders: string[] = [];
    const known = journal.seen.names().flatMap((name) => journal.seen.get(name) ?? []);
    // A memory folder that is neither sighted nor touched has nothing new, and all of them together are slow to unfold.
    const due = known.filter(({ folder, memory }) => !memory || mayHaveChanged(folder)).map(({ folder }) => folder);
    const withFiles = wanted.files.map(({ path }) => dirname(path));
    for (const expected of expectedIn(journal, wanted.files, [...new Set([...due, ...withFiles])])) {
      const { folder, files, sighted } = expected;
      const hasNews = [...sighted.keys()].some((name) => !files.has(name));
      if (hasNews || unimported(expected, wanted).length > 0 || (mayHaveChanged(folder) && !looksUnchanged(expected)))
        folders.push(folder);
      yield;
    }
    return folders;
  }
  const folders = await inTurns(changed());
  const { places = {} } = journal.looks.get(LOOKS) ?? {};
  for (const folder of folders) await repositoryAround(folder)?.atRest();
  if (folders.length > 0 || wanted.places.some((place) => !Object.hasOwn(places, place)))
    await Lock.hold(journal, (lock) => recordIn(lock, world, wanted, folders));
}

/** Before a write of our own, so that what others did to those folders is in the history, and comes first. */
export async function recordBefore(lock: Lock, world: World, paths: readonly string[]): Promise<void> {
  const { wanted, folders } = around(lock.journal, world, paths.map(resolveLinks));
  if (folders.length > 0) await recordIn(lock, world, wanted, folders);
}

/** Like `recordOutside`, for the folders of these files alone, and for the top of the memory that each is in. */
export async function recordAround(journal: Journal, world: World, paths: readonly string[]): Promise<void> {
  const { wanted, folders } = around(journal, world, paths);
  const due = new Set([...folders, ...wanted.files.flatMap(({ memory }) => memory?.dir ?? [])]);
  if (due.size > 0) await recordOutside(journal, world, wanted, (folder) => due.has(folder));
}

/** Those folders of some files that are followed, and the memory that they are in. */
function around(journal: Journal, world: World, paths: readonly string[]): { wanted: Followed; folders: string[] } {
  const seen = firstOfEach(paths, dirname).flatMap((path) => seenAround(journal, path) ?? []);
  const memories = firstOfEach(
    seen.flatMap(({ memory }) => memory ?? []),
    ({ dir }) => dir,
  ).map(({ dir, owner }) => new Memory(world, dir, owner));
  // A link in a note's place is followed only where its project is known, and with that whether it leaves it.
  const files = seen.length > 0 ? followed(world, memories, []).files.filter(({ memory }) => memory) : [];
  return { wanted: { files, places: [], starts: [] }, folders: seen.map(({ folder }) => folder) };
}

async function recordIn(lock: Lock, world: World, wanted: Followed, only: readonly string[]): Promise<void> {
  const { journal } = lock;
  const time = Date.now();
  const firstLooks = new Map(Object.entries(journal.looks.get(LOOKS)?.places ?? {}));
  // What an interrupted change has written is no outside change, and the next writer takes it back.
  const unfinished = new Set(journal.entries('pending').flatMap(({ files }) => files.map(({ path }) => dirname(path))));
  const folders = expectedIn(
    journal,
    wanted.files,
    only.filter((folder) => !unfinished.has(folder)),
  );
  // A move that git logs during the comparison may not show in it, so the next look starts from before that.
  const gitLogs = new Map(folders.map(({ folder }) => [folder, repositoryAround(folder)?.logSize()]));
  const sinceOf = ({ folder, path }: Difference): number =>
    folder.time || (firstLooks.get(folder.sighted.get(basename(path))?.place ?? '') ?? time);
  function* differences(): Steps<Difference[]> {
    const allowance = new Allowance();
    let found: Difference[] = [];
    for (const folder of folders) {
      found = found.concat(yield* compare(journal.texts, folder, firstLooks, allowance));
      for (const name of unimported(folder, wanted)) folder.files.delete(name);
    }
    return found;
  }
  for (const act of await actsWithGit(journal, await inTurns(differences()), sinceOf)) {
    await lock.check();
    journal.save('done', await entryFor(journal, world, act));
  }
  const upTo = journal.lastId();
  for (const folder of folders) {
    await lock.check();
    if (folder.time > 0 || folder.stale || folder.files.size > 0)
      saveSeen(journal, { ...folder, gitLog: gitLogs.get(folder.folder) }, upTo, time);
  }
  const added = wanted.places.filter((place) => !firstLooks.has(place)).map((place) => [place, time] as const);
  if (added.length > 0)
    journal.looks.put(LOOKS, { format: FORMAT, places: Object.fromEntries([...firstLooks, ...added]) });
}

/** Files that an import once led to. They are a project's ordinary files again. */
function unimported({ files, sighted }: Expected, { starts }: Followed): string[] {
  return [...files].flatMap(([name, { importedFrom = '' }]) =>
    starts.includes(importedFrom) && !sighted.has(name) ? name : [],
  );
}
