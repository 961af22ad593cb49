import { sideOf } from '../plan/merge';
import { bomOf, ended, eolOf, isIndented, splitLines, withoutBom, withoutEnd } from '../text/lines';
import { isStatement } from './entryLines';

interface Exceptions {
  /** Whether a line that the change adds is left out. */
  withholds?(line: string): boolean;
  /** Whether a line that the change removes stays. `isReplaced` says that a line which is left out has its place. */
  keeps(line: string, isReplaced: boolean): boolean;
}

/**
 * The list `after`, with part of what tells it from `before` left undone. Each line stays in its place, so doing this
 * again to the result changes nothing. Undefined if the two are too different to compare.
 */
export function partlyChanged(before: string, after: string, { withholds, keeps }: Exceptions): string | undefined {
  const old = splitLines(withoutBom(before)).map(withoutEnd);
  const side = sideOf(old, after);
  if (!side) return undefined;
  const eol = eolOf(after.includes('\n') ? after : before);
  const runs: string[][] = [];
  let removed: string[] = [];
  let isWhole = true;
  for (let at = 0; at <= old.length; at++) {
    const added = side.added[at];
    if (added === undefined) {
      removed.push(old[at] ?? '');
      continue;
    }
    const taken = added.filter((line) => !withholds?.(line));
    const stays = withSurroundings(removed, (line) => keeps(line, taken.length < added.length));
    isWhole &&= !stays.includes(true) && taken.length === added.length;
    runs.push(interleaved(removed, stays, taken), at < old.length ? [side.kept[at] ?? ''] : []);
    removed = [];
  }
  if (isWhole) return after;
  const lines = runs.flat().map((line) => (line === '' ? eol : ended(line, eol)));
  return bomOf(after) + lines.join('');
}

/** Which of these lines stay: those that are kept, what is indented below each, and the headings that went with them. */
function withSurroundings(lines: readonly string[], keeps: (line: string) => boolean): boolean[] {
  let isBelowKept = false;
  const isKept = lines.map((line) => {
    isBelowKept = keeps(line) || (isBelowKept && isIndented(line));
    return isBelowKept;
  });
  return isKept.includes(true) ? lines.map((line, at) => isKept[at] || !isStatement(line)) : isKept;
}

/** A new line most likely rewrites one that goes, so it takes that one's place among those that stay. */
function interleaved(removed: readonly string[], stays: readonly boolean[], added: readonly string[]): string[] {
  let next = 0;
  const lines = removed.flatMap((line, at) => (stays[at] ? line : (added[next++] ?? [])));
  return [...lines, ...added.slice(next)];
}
