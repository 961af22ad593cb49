import { type GitTraces, type Stretch, stretchesOf } from '../../core/history/byGit';
import { groupBy } from '../../core/lists';
import { rootOf } from '../git';
import { GitFiles, type HeadMove } from '../gitFiles';
import { hashOf } from '../hash';
import type { Difference } from './differences';
import { GIT } from './formats';
import { tracesOf } from './gitTraces';
import { type Act, actsIn, oneAct } from './grouping';
import type { Journal } from './journal';

/** A stash that comes back is recognised if it was made within this many changes. */
const STASH_MEMORY = 500;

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
 * Oldest first. What git did to a repository at a stretch is one act. `sinceOf` gives a time before a difference came about.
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
  const activity = await git.activity(differences.reduce((least, one) => Math.min(least, sinceOf(one)), Infinity));
  const files = differences.map((difference) => ({
    path: difference.path,
    written: difference.is?.modified,
    since: sinceOf(difference),
    logSize: difference.folder.gitLog,
  }));
  const traces = await tracesOf(git.root, activity, files);
  const putAway = stashesIn(journal);
  const turns = turnsOf(activity.moves);
  return differences.flatMap((difference) => {
    const { was, is, path } = difference;
    const { headMoves = [], ...own } = traces.get(path) ?? { moves: [] };
    const stretches = stretchesOf(was?.stored ?? null, is?.stored ?? null, { ...own, putAway: putAway(path) });
    let turn = 0;
    return stretches.map((stretch, at) => {
      const move = headMoves[stretch.until];
      const [isLast, byGit] = [at === stretches.length - 1, stretch.commands.length > 0];
      turn = Math.max(turn, turns.get(move ?? activity.moves.at(-1)) ?? 0);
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
