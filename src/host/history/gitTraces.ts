import { relative, sep } from 'node:path';
import { type GitTraces, isSame } from '../../core/history/byGit';
import { CLOCK_TICK_MILLISECONDS } from '../files';
import { readObjects } from '../git';
import type { GitActivity, HeadMove } from '../gitFiles';

/** git logs whole seconds, and does so after it has written the files. */
const LOG_SLACK_MILLISECONDS = 2000;
const INDEX_SLACK_MILLISECONDS = 1000;
const NO_COMMIT = /^0+$/;
/** As names of commits: git's index, the newest stash, and the untracked files of that stash. */
const STAGED = ':0';
const STASHES = ['refs/stash', 'refs/stash^3'];

export interface ChangedFile {
  readonly path: string;
  /** The file's own time, unless it is gone. */
  readonly written?: number;
  /** When it was last seen, and how large git's log was then. */
  readonly since: number;
  readonly logSize?: number;
}

/** What shows, without asking git, that it may have written a file. */
interface Signs extends Pick<GitTraces, 'runningThen'> {
  readonly headMoves: readonly HeadMove[];
  readonly isUnfinished: boolean;
}

/**
 * By path, for each file that git may have written. An ordinary write, with no sign of git around it, starts no
 * program. Where git fails, there are no traces, and so the change is left to review.
 */
export async function tracesOf(
  root: string,
  activity: GitActivity,
  files: readonly ChangedFile[],
): Promise<Map<string, GitTraces & Pick<Signs, 'headMoves'>>> {
  // A commit that git has not logged could pass for a restored file, so the current one is taken from the log.
  const head = activity.moves.at(-1)?.to;
  if (head === undefined) return new Map();
  const suspects = files.flatMap((file) => {
    const name = relative(root, file.path).replaceAll(sep, '/');
    const signs = name.includes('\n') ? undefined : signsOf(activity, file);
    return signs ? { ...file, ...signs, name, commits: [head, ...signs.headMoves.flatMap(commitsOf)] } : [];
  });
  const objects = await readObjects(
    root,
    suspects.flatMap(({ name, commits }) => [...commits, STAGED, ...STASHES].map((commit) => `${commit}:${name}`)),
    suspects.flatMap(({ commits }) => commits).filter((commit) => !NO_COMMIT.test(commit)),
  );
  const readable = suspects.filter(({ name, commits }) => commits.every((commit) => objects?.has(`${commit}:${name}`)));
  return new Map(
    readable.map(({ path, name, written, headMoves, runningThen, isUnfinished }) => {
      const textIn = (commit: string): string | null => objects?.get(`${commit}:${name}`) ?? null;
      const moves = headMoves.map(({ from, to, command, endsMerge }) => ({
        from: textIn(from),
        to: textIn(to),
        command: endsMerge && isSame(textIn(to), textIn(`${to}^2`)) ? 'merge' : command,
      }));
      // A merge deletes no file that git does not track.
      const mayBeMerged = isUnfinished && (written !== undefined || textIn(head) !== null);
      const unfinished = mayBeMerged ? { staged: textIn(STAGED) } : undefined;
      const stashed = STASHES.map(textIn).filter((text) => text !== null);
      return [path, { headMoves, moves, head: textIn(head), runningThen, unfinished, stashed }];
    }),
  );
}

function signsOf(activity: GitActivity, { written, since, logSize = Infinity }: ChangedFile): Signs | undefined {
  const second = Math.floor((since - CLOCK_TICK_MILLISECONDS) / 1000) * 1000;
  // git shortens its log now and then, and only the time tells then.
  const start = logSize > activity.logSize ? 0 : logSize;
  const headMoves = activity.moves.filter(({ offset = start, time }) => time >= second && offset >= start);
  const wasWrittenBy = (time: number, slack: number): boolean =>
    written !== undefined && written <= time && written >= time - slack;
  // A move's time may be up to a second early.
  const running = headMoves.findLast(
    ({ command, time }) => command && wasWrittenBy(time + 1000, LOG_SLACK_MILLISECONDS + 1000),
  );
  const isRestored = wasWrittenBy(activity.indexWritten, INDEX_SLACK_MILLISECONDS);
  const runningThen = running?.command ?? (isRestored ? 'restore' : undefined);
  const isUnfinished = activity.stoppedAt.some((time) =>
    written === undefined ? time >= second : wasWrittenBy(time, LOG_SLACK_MILLISECONDS),
  );
  const hasMoved = headMoves.some(({ command, endsMerge }) => command || endsMerge);
  return runningThen || isUnfinished || hasMoved ? { headMoves, runningThen, isUnfinished } : undefined;
}

function commitsOf({ from, to, endsMerge }: HeadMove): string[] {
  return endsMerge ? [from, to, `${to}^2`] : [from, to];
}
