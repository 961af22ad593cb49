import { diffArrays } from 'diff';
import { MAX_DIFFERENCES, type Side, sameReplacements, sideOf } from '../plan/merge';
import { fieldsEnd, findHeader } from '../text/frontMatter';
import { bomOf, ended, eolOf, isIndented, splitLines, withEol, withoutBom, withoutEnd } from '../text/lines';
import { withOneStamp } from '../text/stamps';
import { isItem } from './entryLines';

/** One file on two machines. Without a `base`, they have no past in common, and so nothing counts as deleted. */
export interface Versions {
  readonly base?: string;
  readonly local: string;
  readonly incoming: string;
}

/** Undefined for a true conflict: both changed one line, or each has lines of its own and there is no base. */
export function mergeNote(versions: Versions): string | undefined {
  const { base, local, incoming } = withOneStamp(versions);
  if (base === undefined) return includes(local, incoming) ? local : includes(incoming, local) ? incoming : undefined;
  const headerLines = splitLines(base.slice(0, fieldsEnd(base))).length;
  let doubled = false;
  const woven = weave({ base, local, incoming }, (mine, theirs, at) => {
    const both = wovenAdditions(mine, theirs, at, headerLines);
    doubled ||= both === undefined;
    return both ?? [];
  });
  if (!woven || woven.clashes > 0 || doubled) return undefined;
  return owed({ base, local, incoming }, woven.lines).length > 0 ? undefined : joined(local, woven.lines);
}

/** What two sides have added to a note before its line `at`. Undefined for new fields, which may have a key in common. */
export function wovenAdditions(
  mine: string[],
  theirs: string[],
  at: number,
  headerLines: number,
): string[] | undefined {
  const textOf = (lines: string[]): string => lines.map((line) => `${withoutEnd(line)}\n`).join('');
  const [own, other] = [textOf(mine), textOf(theirs)];
  if (includes(own, other)) return mine;
  if (includes(other, own)) return theirs;
  const areFields = at <= headerLines && (headerLines > 0 || [own, other].some(findHeader));
  return areFields ? undefined : [...mine, ...theirs];
}

/**
 * An index always merges: where both changed one line, both lines stay, and `clashes` counts those.
 * `hasMoved` says which lines live on in another list, and so were not rewritten.
 */
export function mergeList(versions: Versions, hasMoved?: (line: string) => boolean): { text: string; clashes: number } {
  const { base = '', local, incoming } = withOneStamp(versions);
  if (base === '' && owed({ base, local, incoming }, linesOf(local)).length === 0) return { text: local, clashes: 0 };
  const woven = weave({ base, local, incoming }, union, hasMoved);
  const lines = withoutRepeats({ local, incoming }, woven?.lines ?? linesOf(local));
  return { text: joined(local, [...lines, ...owed({ base, local, incoming }, lines)]), clashes: woven?.rewrites ?? 0 };
}

/** `both` says what becomes of lines that the two sides put in at one place. */
function weave(
  { base, local, incoming }: Required<Versions>,
  both: (mine: string[], theirs: string[], at: number) => string[],
  hasMoved?: (line: string) => boolean,
): { lines: string[]; clashes: number; rewrites: number } | undefined {
  const old = linesOf(base).map(withoutEnd);
  const [mine, theirs] = [sideOf(old, local), sideOf(old, withEol(incoming, eolOf(local)))];
  if (!mine || !theirs) return undefined;
  const same = sameReplacements(mine, theirs);
  const runs: string[][] = [];
  let [clashes, rewrites] = [0, 0];
  for (let at = 0; at <= old.length; at++) {
    // What stands for the line above comes before what is new.
    const [first, second]: [Side, Side] =
      theirs.replaced[at - 1] && !mine.replaced[at - 1] ? [theirs, mine] : [mine, theirs];
    const [a = [], b = []] = [first.added[at], second.added[at]];
    runs.push(a.length > 0 && b.length > 0 ? both(a, b, at) : [...a, ...b]);
    const kept = mine.kept[at] ?? theirs.kept[at];
    const replaced = [mine, theirs].filter((side) => side.replaced[at]).length;
    if (kept === undefined && replaced > 0 && old[at]?.trim() !== '' && !same[at]) {
      clashes++;
      rewrites += Number(replaced === 2 && !hasMoved?.(old[at] ?? ''));
    }
    const isDeleted = mine.kept[at] === undefined || theirs.kept[at] === undefined;
    if (kept !== undefined && !isDeleted) runs.push([kept]);
  }
  return { lines: runs.flat(), clashes, rewrites };
}

/** Lines that both have, such as a heading, come once, and no line comes to stand under the other side's heading. */
function union(mine: string[], theirs: string[]): string[] {
  const comparator = (a: string, b: string): boolean => a.trim() !== '' && withoutEnd(a) === withoutEnd(b);
  const parts = diffArrays(theirs, mine, { comparator, maxEditLength: MAX_DIFFERENCES });
  if (!parts) return [...mine, ...theirs];
  const runs: string[][] = [];
  let [own, other]: [string[], string[]] = [[], []];
  for (const { added, removed, value } of [...parts, { added: false, removed: false, value: [] }]) {
    if (added) own = own.concat(value);
    else if (removed) other = other.concat(value);
    else {
      const [[ownLoose, ownSections], [otherLoose, otherSections]] = [atFirstHeading(own), atFirstHeading(other)];
      const loose = ownLoose.some(hasText) ? otherLoose.slice(Math.max(0, otherLoose.findIndex(hasText))) : otherLoose;
      const isBare = !other.some(hasText) && own.length > 0;
      runs.push(
        ownLoose.some(hasText) || !otherLoose.some(hasText) ? ownLoose : [],
        isBare ? [] : loose,
        ownSections,
        otherSections,
        value,
      );
      [own, other] = [[], []];
    }
  }
  return runs.flat();
}

/** Blank lines before a heading go with it. */
function atFirstHeading(lines: string[]): [loose: string[], sections: string[]] {
  const heading = lines.findIndex((line) => /^#{1,6} /.test(line));
  const end = heading < 0 ? lines.length : lines.slice(0, heading).findLastIndex(hasText) + 1;
  return [lines.slice(0, end), lines.slice(end)];
}

/** An entry that both sides added or moved, each to a place of its own, is listed no more often than either has it. */
function withoutRepeats({ local, incoming }: Versions, lines: readonly string[]): string[] {
  const [mine, theirs, seen] = [tally(linesOf(local)), tally(linesOf(incoming)), new Map<string, number>()];
  return lines.filter((line, at) => {
    const key = withoutEnd(line);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    const isRepeat = (seen.get(key) ?? 0) > Math.max(mine.get(key) ?? 0, theirs.get(key) ?? 0);
    return !(isRepeat && isItem(line) && !isIndented(lines[at + 1]));
  });
}

/** The lines that neither side has deleted, and that `merged` lacks all the same. */
export function owed({ base, local, incoming }: Required<Versions>, merged: readonly string[]): string[] {
  const [old, mine, theirs, present] = [linesOf(base), linesOf(local), linesOf(incoming), merged].map(tally);
  return [...new Set([...linesOf(local), ...linesOf(incoming)].map(withoutEnd))].filter(
    (line) => hasText(line) && !present?.has(line) && (!old?.has(line) || (mine?.has(line) && theirs?.has(line))),
  );
}

/** Whether `whole` has every line of `part`, in their order. */
export function includes(whole: string, part: string): boolean {
  const wanted = linesOf(part).filter(hasText).map(withoutEnd);
  let found = 0;
  for (const line of linesOf(whole)) if (withoutEnd(line) === wanted[found]) found++;
  return found === wanted.length;
}

export function joined(local: string, lines: readonly string[]): string {
  const isEnded = local === '' || local.endsWith('\n');
  return (
    bomOf(local) +
    lines.map((line, at) => (isEnded || at < lines.length - 1 ? ended(line, eolOf(local)) : line)).join('')
  );
}

export function tally(lines: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of lines.map(withoutEnd)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

export function linesOf(text: string): string[] {
  return splitLines(withoutBom(text));
}

function hasText(line: string): boolean {
  return line.trim() !== '';
}
