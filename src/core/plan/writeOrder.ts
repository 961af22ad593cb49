import { withoutEnd } from '../text/lines';
import { linesOnlyIn } from './merge';
import type { FileChange } from './plan';

/** Files that gain text come before files that lose it, so that a crash leaves a duplicate and never a hole. */
export function inWriteOrder<T extends FileChange>(changes: readonly T[]): T[] {
  const only = (text: string | null, other: string | null): string[] => linesOnlyIn(text, other).map(withoutEnd);
  const edited = changes
    .filter(({ before, after }) => before !== null && after !== null)
    .map((change) => ({ change, gained: only(change.after, change.before), lost: only(change.before, change.after) }));
  const gained = new Set(edited.flatMap((file) => file.gained));
  const ranked = edited.map(({ change, gained: own, lost }) => {
    const gives = lost.some((line) => gained.has(line));
    return { change, rank: lost.length === 0 ? 0 : own.length === 0 ? 3 : gives ? 2 : 1 };
  });
  return [
    ...changes.filter(({ before }) => before === null),
    ...ranked.sort((a, b) => a.rank - b.rank).map(({ change }) => change),
    ...changes.filter(({ after }) => after === null),
  ];
}
