import { basename, join } from 'node:path';
import { indexAlerts, shrinkAlerts } from '../../core/history/alerts';
import { byFrontMatter } from '../../core/history/authorship';
import { Memory } from '../../core/model/memory';
import { INDEX_NAME } from '../../core/model/notes';
import type { World } from '../../core/model/world';
import { count } from '../../core/text/figures';
import { claudeIn } from './authors';
import { bytesOf, type Difference } from './differences';
import type { Entry } from './formats';
import type { Act } from './grouping';
import type { Journal, RecordedChange } from './journal';

const MAX_ALERTS = 10;

/** Stores the texts of an outside change, and returns its entry. */
export async function entryFor(journal: Journal, world: World, act: Act): Promise<Entry> {
  const changes = act.differences.map((one) => changeOf(one, act));
  const entry = await journal.draw(changes, aboutAct(world, act, changes));
  // The entry names a damaged text as it is, so that nothing is ever restored from a blank in its place.
  const files = entry.files.map((file, at) => {
    const { was } = act.differences[at] ?? {};
    return was?.damaged ? { ...file, before: was.text } : file;
  });
  return { ...entry, files };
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
  const more = alerts.length > MAX_ALERTS ? [`And ${alerts.length - MAX_ALERTS} more like these.`] : [];
  return {
    title: titleOf(act),
    since: differences.reduce((least, { folder }) => Math.min(least, folder.time), Infinity),
    alerts: alerts.length > 0 ? [...alerts.slice(0, MAX_ALERTS), ...more] : undefined,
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
