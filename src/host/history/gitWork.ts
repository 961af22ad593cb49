import { relative, sep } from 'node:path';
import { type GitTraces, isSame, type Stretch, stretchesOf } from '../../core/history/byGit';
import { groupBy } from '../../core/lists';
import { readObjects, rootOf } from '../git';
import { GitFiles, type HeadMove } from '../gitFiles';
import { hashOf } from '../hash';
import type { Difference } from './differences';
import { GIT } from './formats';
import { type Act, actsIn, oneAct } from './grouping';
import type { Journal } from './journal';

/** git logs whole seconds, and does so after it has written the files. */
const LOG_SLACK_MILLISECONDS = 2000;
const INDEX_SLACK_MILLISECONDS = 1000;
/** A stash that comes back is recognised if it was made within this many changes. */
const STASH_MEMORY = 500;
const NO_COMMIT = /^0+$/;

/** One file's part in one turn. Turns are git's and others' alternately, and the odd ones are git's. */
interface Part {
  readonly difference: Difference;
  readonly turn: number;
  readonly commands: readonly string[];
}

export function repositoryAround(folder: string): GitFiles | undefined {
  const root = rootOf(folder);
  return root === undefined ? undefined : new GitFiles(root);
}

/**
 * Oldest first. What git did to a repository at a stretch is one act. `sinceOf` gives a time before a difference came
 * about, for a folder of which it is not known how far git's log had got.
 */
export async function actsWithGit(
  journal: Journal,
  found: readonly Difference[],
  sinceOf: (difference: Difference) => number,
): Promise<Act[]> {
  const folders = new Set(found.flatMap(({ folder, starting }) => (starting ? [] : folder.folder)));
  const roots = new Map([...folders].map((folder) => [folder, rootOf(folder)]));
  const isComparable = ({ starting, was, is }: Difference): boolean =>
    !starting && !was?.binary && !is?.binary && !was?.damaged;
  const acts: Act[] = [];
  const latest: Difference[][] = [];
  for (const [root, own] of groupBy(found, (one) => (isComparable(one) ? roots.get(one.folder.folder) : undefined))) {
    if (root === undefined) {
      latest.push(own);
      continue;
    }
    const turns = groupBy(await partsIn(journal, new GitFiles(root), own, sinceOf), ({ turn }) => turn);
    for (const [turn, parts] of [...turns].sort(([a], [b]) => a - b)) {
      const differences = parts.map(({ difference }) => difference);
      const commands = [...new Set(parts.flatMap((part) => part.commands))];
      if (turn === Infinity) latest.push(differences);
      else acts.push(...(commands.length > 0 ? [{ ...oneAct(differences), commands }] : actsIn(differences)));
    }
  }
  return [...acts, ...actsIn(latest.flat())];
}

async function partsIn(
  journal: Journal,
  git: GitFiles,
  differences: readonly Difference[],
  sinceOf: (difference: Difference) => number,
): Promise<Part[]> {
  const log = git.moves();
  const [size, indexWritten = -Infinity, stops] = [git.logSize(), git.indexWritten(), git.stoppedAt()];
  const putAway = stashesIn(journal);
  const files = differences.map((difference) => {
    // git shortens its log now and then, and the position is then of no use.
    const { gitLog = Infinity } = difference.folder;
    const since = sinceOf(difference) - LOG_SLACK_MILLISECONDS;
    const moves = log.filter(({ offset, time }) => time >= since && (gitLog > size || offset >= gitLog));
    const written = difference.is?.modified ?? Number.NaN;
    const isJustBefore = (time: number, slack: number): boolean => written <= time && written >= time - slack;
    const running = moves.findLast(
      ({ command, time }) => command && Math.abs(time - written) <= LOG_SLACK_MILLISECONDS,
    );
    const runningThen =
      running?.command ?? (isJustBefore(indexWritten, INDEX_SLACK_MILLISECONDS) ? 'restore' : undefined);
    const isUnfinished = stops.some((time) => !difference.is || isJustBefore(time, LOG_SLACK_MILLISECONDS));
    const name = relative(git.root, difference.path).replaceAll(sep, '/');
    // An ordinary write, with no sign of git around it, starts no program.
    const asks =
      !name.includes('\n') && (runningThen || isUnfinished || moves.some((move) => move.command || move.endsMerge));
    return { difference, name, moves: asks ? moves : [], runningThen, isUnfinished, asks };
  });
  const commitsOf = (moves: readonly HeadMove[]): string[] =>
    moves.flatMap(({ from, to, endsMerge }) => [from, to, ...(endsMerge ? [`${to}^2`] : [])]);
  const stashes = ['refs/stash', 'refs/stash^3'];
  const objects = await readObjects(
    git.root,
    files.flatMap(({ name, moves, asks }) =>
      asks ? [...commitsOf(moves), 'HEAD', ':0', ...stashes].map((commit) => `${commit}:${name}`) : [],
    ),
    files.flatMap(({ moves }) => commitsOf(moves)).filter((commit) => !NO_COMMIT.test(commit)),
  );
  const turns = turnsOf(log);
  return files.flatMap(({ difference, name, moves, runningThen, isUnfinished, asks }) => {
    const textIn = (commit: string): string | null => objects?.get(`${commit}:${name}`) ?? null;
    const isKnown =
      asks && objects && [...commitsOf(moves), 'HEAD'].every((commit) => objects.has(`${commit}:${name}`));
    const traces: GitTraces = isKnown
      ? {
          moves: moves.map(({ from, to, command, endsMerge }) => ({
            from: textIn(from),
            to: textIn(to),
            command: endsMerge && isSame(textIn(to), textIn(`${to}^2`)) ? 'merge' : command,
          })),
          head: textIn('HEAD'),
          runningThen,
          unfinished: isUnfinished && (difference.is || textIn('HEAD') !== null) ? { staged: textIn(':0') } : undefined,
          stashed: stashes.map(textIn).filter((text) => text !== null),
        }
      : { moves: [] };
    const { was, is, path } = difference;
    const stretches = stretchesOf(was?.stored ?? null, is?.stored ?? null, { ...traces, putAway: putAway(path) });
    let turn = 0;
    return stretches.map((stretch, at) => {
      const move = isKnown ? moves[stretch.until] : undefined;
      const [isLast, byGit] = [at === stretches.length - 1, stretch.commands.length > 0];
      turn = Math.max(turn, turns.get(move ?? log.at(-1)) ?? 0);
      if (turn % 2 !== Number(byGit)) turn++;
      return {
        difference: partOf(difference, stretch, { isFirst: at === 0, isLast, time: move?.time }),
        turn: isLast && !byGit ? Infinity : turn,
        commands: stretch.commands,
      };
    });
  });
}

/** Numbers the moves, so that those between two commits share an odd number. */
function turnsOf(log: readonly HeadMove[]): Map<HeadMove | undefined, number> {
  let turn = 0;
  return new Map(
    log.map((move) => {
      if (turn % 2 !== Number(move.command !== undefined)) turn++;
      return [move, turn];
    }),
  );
}

/** Of a text between the two that were seen, only git has a trace. */
function partOf(
  whole: Difference,
  { before, after }: Stretch,
  { isFirst, isLast, time }: { isFirst: boolean; isLast: boolean; time?: number },
): Difference {
  const { mode, modified } = whole.was ?? whole.is ?? {};
  const between = (stored: string | null, at?: number): Difference['is'] =>
    stored === null ? undefined : { stored, text: hashOf(stored), mode, modified: at };
  return {
    ...whole,
    was: isFirst ? whole.was : between(before, whole.was && modified),
    is: isLast ? whole.is : between(after, time),
  };
}

/** Looks up what the latest recorded stash did to a file. */
function stashesIn(journal: Journal): (path: string) => GitTraces['putAway'] {
  const stashes = journal
    .entries('done', journal.lastId() - STASH_MEMORY)
    .filter(({ author, via, title }) => author === GIT && !via && /\bstash\b(?! pop)/i.test(title));
  const byPath = new Map(stashes.toReversed().flatMap(({ files }) => files.map((file) => [file.path, file] as const)));
  return (path) => {
    const file = byPath.get(path);
    const [before, after] = [file?.before, file?.after].map((hash) => hash && journal.texts.get(hash));
    return before === undefined || after === undefined ? undefined : { before, after };
  };
}
