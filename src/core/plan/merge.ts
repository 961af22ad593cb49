import { diffArrays } from 'diff';
import { bomOf, ended, eolOf, splitLines, withEol, withoutBom, withoutEnd } from '../text/lines';

/** Past this many differing lines, a comparison takes seconds. */
export const MAX_DIFFERENCES = 5000;

export interface Conflict {
  /** In the current text, from 1. */
  readonly line: number;
}

/** What one side did to the base, by the position of each base line. */
export interface Side {
  /** The side's own spelling of each line that it kept, line end included. */
  readonly kept: (string | undefined)[];
  /** The lines that it put before this one, or after the last. */
  readonly added: string[][];
  /** It put other text in this line's place. */
  readonly replaced: boolean[];
}

/** `target` followed by what `current` has added to the end of `base`, if that is all that it did. */
export function carryAppended(base: string, current: string, target: string): string | undefined {
  if (!current.startsWith(base)) return undefined;
  const tail = current.slice(base.length);
  if (tail === '') return target;
  const endsLine = withoutBom(base) !== '' && !base.endsWith('\n') && /^\r?\n/.test(tail);
  if (endsLine)
    return withoutBom(target) === '' || target.endsWith('\n') ? target + tail.replace(/^\r?\n/, '') : target + tail;
  const [lastLine, lastWanted] = [base, target].map((text) =>
    withoutBom(text).slice(withoutBom(text).lastIndexOf('\n') + 1),
  );
  // What was appended goes on with a last line that both have.
  if (lastLine !== '' && lastLine === lastWanted) return target + tail;
  return ended(target, eolOf(target)) + (target === '' || base !== '' ? tail : withoutBom(tail));
}

/**
 * Takes `base` to `target` in a file that has since become `current`. Unlike diff3, it lets changes to neighbouring
 * lines pass: an index is a list, and only two changes to one line are a conflict.
 */
export function merge(base: string, current: string, target: string): string | Conflict {
  const { text, conflict } = weave(base, current, target);
  return conflict ?? text;
}

/** The same as `merge`, but where both have changed one line, that of `target` comes to stand above that of `current`. */
export function mergeKeepingBoth(base: string, current: string, target: string): string {
  return weave(base, current, target).text;
}

function weave(base: string, current: string, target: string): { text: string; conflict?: Conflict } {
  if (current === target) return { text: current };
  const appended = carryAppended(base, current, target);
  if (appended !== undefined) return { text: appended };

  const lines = splitLines(withoutBom(base)).map(withoutEnd);
  const later = sideOf(lines, current);
  const wanted = sideOf(lines, target);
  if (!later || !wanted)
    return { text: ended(current, eolOf(current)) + linesOnlyIn(target, current).join(''), conflict: { line: 1 } };
  const same = sameReplacements(later, wanted);
  const eol = eolOf(current);
  const restored = (line: string): string => (eol === eolOf(base) ? line : withEol(line, eol));
  const result: string[] = [];
  let line = 1;
  let conflict: Conflict | undefined;
  for (let at = 0; at <= lines.length; at++) {
    const theirs = later.added[at] ?? [];
    const ours = wanted.added[at] ?? [];
    const present = new Set(theirs.map(withoutEnd));
    result.push(
      ours
        .filter((text) => !present.has(withoutEnd(text)))
        .map(restored)
        .join(''),
      theirs.join(''),
    );
    const kept = later.kept[at];
    const clash = kept === undefined && wanted.kept[at] === undefined && (later.replaced[at] || wanted.replaced[at]);
    if (clash && !same[at]) conflict ??= { line: line + theirs.length };
    line += theirs.length + (kept === undefined ? 0 : 1);
    if (kept !== undefined && wanted.kept[at] !== undefined) result.push(kept);
  }
  const parts = result.filter((part) => part !== '');
  const bom = bomOf(bomOf(current) === bomOf(base) ? target : current);
  return { text: bom + parts.map((part, at) => (at < parts.length - 1 ? ended(part, eol) : part)).join(''), conflict };
}

/** The lines of `text` that `other` lacks, blank ones aside. */
export function linesOnlyIn(text: string | null, other: string | null): string[] {
  const known = new Set(splitLines(withoutBom(other ?? '')).map(withoutEnd));
  return splitLines(withoutBom(text ?? '')).filter((line) => line.trim() !== '' && !known.has(withoutEnd(line)));
}

export function sideOf(base: string[], text: string): Side | undefined {
  const own = splitLines(withoutBom(text));
  // Lines that only one text has cannot match, and leaving them out keeps the comparison of a huge move quick.
  const [inBase, inOwn] = [new Set(base), new Set(own.map(withoutEnd))];
  const left = base.map((line, at) => ({ line, at })).filter(({ line }) => inOwn.has(line));
  const right = own.map((line, at) => ({ line: withoutEnd(line), at })).filter(({ line }) => inBase.has(line));
  const runs = diffArrays(left, right, { comparator: (a, b) => a.line === b.line, maxEditLength: MAX_DIFFERENCES });
  if (!runs) return undefined;

  const side: Side = { kept: [], added: [], replaced: [] };
  let [baseAt, ownAt, l, r] = [0, 0, 0, 0];
  const match = (baseLine: number, ownLine: number): void => {
    side.added[baseLine] = own.slice(ownAt, ownLine);
    for (; baseAt < baseLine; baseAt++) side.replaced[baseAt] = ownLine > ownAt;
    side.kept[baseLine] = own[ownLine];
    [baseAt, ownAt] = [baseLine + 1, ownLine + 1];
  };
  for (const { added, removed, count } of runs) {
    if (added) r += count;
    else if (removed) l += count;
    else for (let step = 0; step < count; step++) match(left[l++]?.at ?? 0, right[r++]?.at ?? 0);
  }
  match(base.length, own.length);
  return side;
}

/** For each base line, whether both put the same text in its place. */
export function sameReplacements(a: Side, b: Side): boolean[] {
  const textOf = (lines?: string[]): string | undefined => lines?.map(withoutEnd).join('\n');
  const same = new Array<boolean>(a.added.length);
  let [mine, theirs, isSame] = ['', '', true];
  // A replacement stands after the run of lines that it replaces, and is compared once for them all.
  for (let at = same.length - 1; at >= 0; at--) {
    same[at] = isSame;
    if (!a.added[at] && !b.added[at]) continue;
    [mine, theirs] = [textOf(a.added[at]) ?? mine, textOf(b.added[at]) ?? theirs];
    isSame = mine === theirs;
  }
  return same;
}
