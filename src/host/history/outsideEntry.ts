import { basename } from 'node:path';
import { alertsOn, firstAlerts, secretAlerts } from '../../core/history/alerts';
import { byFrontMatter } from '../../core/history/authorship';
import { titleFor } from '../../core/history/titles';
import type { World } from '../../core/model/world';
import { count, inWords } from '../../core/text/figures';
import { maskIn } from '../../core/text/secrets';
import { claudeIn } from './authors';
import { bytesOf, type Difference } from './differences';
import { type Entry, GIT, UNKNOWN } from './formats';
import type { Act } from './grouping';
import type { Journal, RecordedChange } from './journal';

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
  const { differences, commands } = act;
  const since = differences.reduce((least, { folder }) => Math.min(least, folder.time), Infinity);
  // A checkout takes text away all the time, and git still has it.
  if (commands)
    return {
      title: titleOfGit(commands, changes),
      since,
      alerts: firstAlerts(secretAlerts(world, changes)),
      author: GIT,
      kept: true,
    };
  const [only] = changes;
  const memories = new Map(differences.map(({ path, folder }) => [path, folder.memory]));
  const damaged = differences.filter(({ was }) => was?.damaged);
  const stamp =
    only?.after && !only.binary && damaged.length === 0 && changes.length === 1 && memories.get(only.path)
      ? byFrontMatter(world.parser, only.before ?? '', only.after, only.written ?? 0)
      : undefined;
  const alerts = [
    ...damaged.map(
      ({ path }) => `The history's copy of the earlier ${basename(path)} is damaged, so this cannot be undone.`,
    ),
    ...alertsOn(world, changes.map(asText), (path) => memories.get(path)),
  ];
  return {
    title: titleOfGoneFolder(act) ?? titleFor(world, differences[0]?.folder.memory?.dir, changes),
    since,
    alerts: firstAlerts(alerts),
    ...(stamp ? claudeIn(stamp, 'front matter') : { author: UNKNOWN }),
  };
}

/** A file that is not UTF-8 can shrink too, and what can be read of it shows that. */
function asText(change: RecordedChange): RecordedChange {
  const read = (stored: string | null): string | null => stored && bytesOf({ stored, binary: true }).toString();
  return change.binary ? { ...change, before: read(change.before), after: read(change.after), binary: false } : change;
}

function titleOfGit(commands: readonly string[], changes: readonly RecordedChange[]): string {
  const sources = new Set(changes.map(({ source }) => source));
  const files = changes.filter(({ path }) => !sources.has(path));
  const what = files.length === 1 ? maskIn(basename(files[0]?.path ?? '')) : count(files.length, 'file');
  return `${inWords(commands).replace(/^./, (letter) => letter.toUpperCase())}: ${what}`;
}

function titleOfGoneFolder({ differences, moves, goneFolder }: Act): string | undefined {
  const [first] = differences;
  const source = first && moves.get(first);
  const moved = differences.filter((one) => moves.has(one)).length;
  if (!goneFolder || (source && differences.length === 2) || (differences.length === 1 && !first?.folder.memory))
    return undefined;
  const name = (source ?? first)?.folder.memory?.dir.startsWith(goneFolder)
    ? 'memory folder'
    : `folder ${basename(goneFolder)}`;
  return `${moved > 0 ? 'Moved' : 'Deleted'}: the ${name}, with ${count(differences.length - moved, 'file')}`;
}
