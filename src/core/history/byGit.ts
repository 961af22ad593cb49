// Tells what git did to a file from what was written to it. git's log of HEAD says which commits the working tree has
// gone through since the last look, and how. A checkout, pull, merge or rebase brings the text of its commit. A commit
// brings nothing: it shows a text that someone had written by then.
import { CONFLICT } from '../plan/conflicts';
import { merge } from '../plan/merge';
import { eolOf, withEol } from '../text/lines';
import { withLf } from '../text/spans';

/** Null stands for no such file. */
type Text = string | null;

/** One move of HEAD, as it concerns one file. */
export interface Move {
  /** The command that changed the working tree, such as `checkout`. Undefined for a commit that was made here. */
  readonly command?: string;
  readonly from: Text;
  readonly to: Text;
}

/** What git's files show of one file. */
export interface GitTraces {
  /** Oldest first. */
  readonly moves: readonly Move[];
  /** The text in the current commit, if git was asked. */
  readonly head?: Text;
  /** The command that was at work when the file was last written, if one was. */
  readonly runningThen?: string;
  /** A merge has stopped for the user's say, having written the file, and this is what git's index has of it. */
  readonly unfinished?: { readonly staged: Text };
  /** The texts that the newest stash holds of the file. */
  readonly stashed?: readonly Text[];
  /** What the latest stash that the history has seen did to the file. */
  readonly putAway?: { readonly before: Text; readonly after: Text };
}

/** A part of a file's way from one look to the next, which is all git's or not git's at all. */
export interface Stretch {
  readonly before: Text;
  readonly after: Text;
  /** Empty if it is not git's. */
  readonly commands: readonly string[];
  /** The position of the last move that it takes in, or the number of moves if it is later than all. */
  readonly until: number;
}

/** Oldest first, and by turns git's and not. What git cannot be shown to have done is not git's. */
export function stretchesOf(before: Text, after: Text, traces: GitTraces): Stretch[] {
  const stretches: Stretch[] = [];
  let text = before;
  const reach = (next: Text, until: number, command?: string): void => {
    const last = stretches.at(-1);
    const goesOn = last && last.commands.length > 0 === (command !== undefined) ? stretches.pop() : undefined;
    const start = goesOn ? goesOn.before : text;
    const commands = [...new Set([...(goesOn?.commands ?? []), command ?? []].flat())];
    // A way there and back again is no change.
    if (!isSame(start, next)) stretches.push({ before: start, after: next, commands, until });
    text = isSame(start, next) ? start : next;
  };
  const eol = eolOf(after ?? before ?? '');
  for (const [at, { command, from, to }] of traces.moves.entries()) {
    if (isSame(from, to) || isSame(text, to)) continue;
    // git replaces no file that has changes of its own, and a reset need not touch the working tree at all.
    const brings = isSame(text, from) && (command !== 'reset' || isSame(after, to));
    if (command === undefined || brings) reach(to && withEol(to, eol), at, command);
  }
  if (!isSame(text, after)) reach(after, traces.moves.length, lastCommand(text, after, traces));
  const last = stretches.pop();
  return last?.commands.length || stretches.length > 0
    ? [...stretches, { commands: [], until: 0, before, ...last, after }]
    : [{ before, after, commands: [], until: traces.moves.length }];
}

/** The command that has taken a file from `text` to `after` with no move of HEAD to show for it, if any has. */
function lastCommand(text: Text, after: Text, traces: GitTraces): string | undefined {
  const { moves, head, runningThen, unfinished, stashed = [], putAway } = traces;
  const mergesTo = (base: Text, target: Text): boolean => {
    const merged = base === null || text === null || target === null ? undefined : merge(base, text, target);
    return typeof merged === 'string' && isSame(merged, after);
  };
  const isCommitted = head !== undefined && isSame(head, after);
  if (isCommitted && moves.some(({ command }) => command === 'reset') && stashed.some((one) => isSame(one, text)))
    return 'stash';
  if (isCommitted && runningThen) return runningThen;
  if (putAway && isSame(text, putAway.after) && isSame(after, putAway.before)) return 'stash pop';
  if (unfinished && (isSame(unfinished.staged, after) || (CONFLICT.test(after ?? '') && !CONFLICT.test(text ?? ''))))
    return 'merge';
  // With --autostash or --merge, git carries a file's own changes over to the other commit.
  const [first] = moves;
  const carried = moves.findLast(({ command, from, to }) => command && !isSame(from, to));
  return first && carried && mergesTo(first.from && withLf(first.from), carried.to) ? carried.command : undefined;
}

/** git may convert line ends on the way in and out. */
export function isSame(one: Text, other: Text): boolean {
  return one === other || (one !== null && other !== null && withLf(one) === withLf(other));
}
