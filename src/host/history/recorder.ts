import { basename, dirname, join } from 'node:path';
import { indexAlerts, shrinkAlerts } from '../../core/history/alerts';
import { byFrontMatter } from '../../core/history/authorship';
import { type Followed, followed } from '../../core/history/followed';
import { Memory } from '../../core/model/memory';
import { INDEX_NAME } from '../../core/model/notes';
import type { World } from '../../core/model/world';
import { count } from '../../core/text/figures';
import { hashOf } from '../hash';
import { inTurns, type Steps } from '../steps';
import { resolveLinks } from '../writing/target';
import { claudeIn } from './authors';
import { bytesOf, compare, type Difference, looksUnchanged } from './differences';
import { type Entry, FORMAT } from './formats';
import { type Act, actsIn } from './grouping';
import type { Journal, RecordedChange } from './journal';
import { Lock } from './lock';
import { type Expected, expectedIn, saveSeen } from './seen';

const LOOKS = 'looks';
const MAX_ALERTS = 10;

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
    for (const expected of expectedIn(journal, wanted.files)) {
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
  if (folders.length > 0 || wanted.places.some((place) => !Object.hasOwn(places, place)))
    await Lock.hold(journal, (lock) => recordIn(lock, world, wanted, folders));
}

/** Before a write of our own, so that what others did to those folders is in the history, and comes first. */
export async function recordBefore(lock: Lock, world: World, paths: readonly string[]): Promise<void> {
  const folders = [...new Set(paths.map((path) => dirname(resolveLinks(path))))];
  const seen = folders.flatMap((folder) => lock.journal.seen.get(hashOf(folder)) ?? []);
  if (seen.length === 0) return;
  const memories = seen.flatMap(({ memory }) => (memory ? new Memory(world, memory.dir, memory.owner) : []));
  // A link in a note's place is followed only where its project is known, and with that whether it leaves it.
  const files = followed(world, memories, []).files.filter(({ memory }) => memory);
  await recordIn(
    lock,
    world,
    { files, places: [], starts: [] },
    seen.map(({ folder }) => folder),
  );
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
  function* differences(): Steps<Difference[]> {
    let found: Difference[] = [];
    for (const folder of folders) {
      found = found.concat(yield* compare(journal.texts, folder, firstLooks));
      for (const name of unimported(folder, wanted)) folder.files.delete(name);
    }
    return found;
  }
  for (const act of actsIn(await inTurns(differences()))) {
    await lock.check();
    const changes = act.differences.map((one) => changeOf(one, act));
    const entry = await journal.draw(changes, aboutAct(world, act, changes));
    // The entry names a damaged text as it is, so that nothing is ever restored from a blank in its place.
    const files = entry.files.map((file, at) => {
      const { was } = act.differences[at] ?? {};
      return was?.damaged ? { ...file, before: was.text } : file;
    });
    journal.save('done', { ...entry, files });
  }
  const upTo = journal.lastId();
  for (const folder of folders) {
    await lock.check();
    if (folder.time > 0 || folder.stale || folder.files.size > 0) saveSeen(journal, folder, upTo, time);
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

function changeOf(one: Difference, { moves }: Act): RecordedChange {
  const { path, was, is } = one;
  const binary = was?.binary || is?.binary;
  const textOf = (side: Difference['is']): string | null =>
    side === undefined ? null : binary ? bytesOf(side).toString('base64') : side.stored;
  const source = moves.get(one)?.path;
  const times = { mode: was?.mode, modified: was?.modified, written: is?.modified };
  return { path, before: textOf(was), after: textOf(is), binary, ...times, ...(source && { source, moved: true }) };
}

function aboutAct(world: World, act: Act, changes: readonly RecordedChange[]): Pick<Entry, 'title'> & Partial<Entry> {
  const { differences } = act;
  const [only] = changes;
  const stamp =
    only?.after &&
    !only.binary &&
    !differences[0]?.was?.damaged &&
    changes.length === 1 &&
    differences[0]?.folder.memory
      ? byFrontMatter(world.parser, only.before ?? '', only.after, only.written ?? 0)
      : undefined;
  const alerts = differences.flatMap((one) => alertsOn(world, one));
  return {
    title: titleOf(act),
    since: differences.reduce((least, { folder }) => Math.min(least, folder.time), Infinity),
    alerts:
      alerts.length > MAX_ALERTS
        ? [...alerts.slice(0, MAX_ALERTS), `And ${alerts.length - MAX_ALERTS} more like these.`]
        : alerts.length > 0
          ? alerts
          : undefined,
    ...(stamp ? claudeIn(stamp, 'front matter') : { author: 'outside' }),
  };
}

function alertsOn(world: World, { path, folder: { memory }, was, is }: Difference): string[] {
  if (was?.damaged)
    return [`The history's copy of the earlier ${basename(path)} is damaged, so this cannot be undone.`];
  if (!is) return [];
  const [before, after] = [was ? bytesOf(was).toString() : '', bytesOf(is).toString()];
  const isIndex = memory && path === join(memory.dir, INDEX_NAME);
  return [
    ...shrinkAlerts(basename(path), before, after),
    ...(isIndex ? indexAlerts(world, new Memory(world, memory.dir, memory.owner), before, after) : []),
  ];
}

function titleOf({ differences, moves, goneFolder }: Act): string {
  const [first] = differences;
  const moved = differences.filter((one) => moves.has(one)).length;
  const files = count(differences.length - moved, 'file');
  const nameOf = ({ path, folder: { memory } }: Difference): string =>
    memory ? path.slice(memory.dir.length + 1) : basename(path);
  const source = first && moves.get(first);
  if (first && source && differences.length === 2)
    return nameOf(source) === nameOf(first) ? `Move ${nameOf(first)}` : `Rename ${nameOf(source)} to ${nameOf(first)}`;
  if (goneFolder && (differences.length > 1 || first?.folder.memory)) {
    const name = (source ?? first)?.folder.memory?.dir.startsWith(goneFolder)
      ? 'memory folder'
      : `folder ${basename(goneFolder)}`;
    return `${moved > 0 ? 'Move' : 'Delete'} the ${name}, with ${files}`;
  }
  const verb = differences.every(({ is }) => !is) ? 'Delete' : differences.every(({ was }) => !was) ? 'Add' : 'Edit';
  return `${verb} ${first && differences.length === 1 ? nameOf(first) : files}`;
}
