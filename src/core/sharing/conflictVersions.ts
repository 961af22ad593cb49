import { sideOf } from '../plan/merge';
import { fieldsEnd } from '../text/frontMatter';
import { eolOf, splitLines, withEol, withoutEnd } from '../text/lines';
import { withOneStamp } from '../text/stamps';
import { joined, linesOf, owed, type Versions, wovenAdditions } from './mergeText';

/** A line that shares this much of its words with an old one is taken for that line, rewritten. */
const REWRITE_SHARE = 0.3;
/** Past this many pairs of lines, a replaced passage is compared as a whole. */
const MAX_PAIRS = 10_000;

/** One side has put `lines` in the place of the base's lines from `start` up to `end`. */
interface Hunk {
  readonly start: number;
  readonly end: number;
  readonly lines: readonly string[];
}

/** Hunks of the two sides that touch the same lines of the base. */
interface Passage {
  readonly start: number;
  end: number;
  readonly own: Hunk[];
  readonly other: Hunk[];
}

/**
 * The two versions of a note that does not merge. Both have every edit that did not conflict, so they differ only where
 * the user has to choose: `local` has this machine's lines there, and `incoming` the other's.
 */
export function conflictVersions(versions: Versions): Pick<Versions, 'local' | 'incoming'> {
  const { base, local, incoming } = withOneStamp(versions);
  if (base === undefined) return versions;
  const old = linesOf(base).map(withoutEnd);
  const [own, other] = [hunksOf(old, local), hunksOf(old, incoming)];
  if (!own || !other) return versions;
  const headerLines = splitLines(base.slice(0, fieldsEnd(base))).length;
  const ownRuns: string[][] = [];
  const otherRuns: string[][] = [];
  let at = 0;
  for (const passage of passagesOf(own, other)) {
    const [mine, theirs] = [withHunks(old, passage, passage.own), withHunks(old, passage, passage.other)];
    const agreed = agreedOn(passage, mine, theirs, headerLines);
    ownRuns.push(old.slice(at, passage.start), agreed ?? mine);
    otherRuns.push(old.slice(at, passage.start), agreed ?? theirs);
    at = passage.end;
  }
  const textOf = (runs: string[][]): string => {
    const lines = [...runs.flat(), ...old.slice(at)].map((line) => `${line}\n`);
    return withEol(joined(local, lines), eolOf(local));
  };
  const result = { local: textOf(ownRuns), incoming: textOf(otherRuns) };
  const lost = owed({ base, local, incoming }, linesOf(result.local).concat(linesOf(result.incoming)));
  return lost.length > 0 ? versions : result;
}

/** Undefined for a conflict. */
function agreedOn(passage: Passage, mine: string[], theirs: string[], headerLines: number): string[] | undefined {
  if (passage.other.length === 0 || mine.join('\n') === theirs.join('\n')) return mine;
  if (passage.own.length === 0) return theirs;
  return passage.start === passage.end ? wovenAdditions(mine, theirs, passage.start, headerLines) : undefined;
}

function passagesOf(own: readonly Hunk[], other: readonly Hunk[]): Passage[] {
  const sided = [
    ...own.map((hunk) => ({ hunk, side: 'own' as const })),
    ...other.map((hunk) => ({ hunk, side: 'other' as const })),
  ].sort((a, b) => a.hunk.start - b.hunk.start || a.hunk.end - b.hunk.end);
  const passages: Passage[] = [];
  for (const { hunk, side } of sided) {
    let last = passages.at(-1);
    const addsAtSamePlace = last?.start === hunk.end;
    if (!last || (hunk.start >= last.end && !addsAtSamePlace)) {
      last = { start: hunk.start, end: hunk.end, own: [], other: [] };
      passages.push(last);
    }
    last.end = Math.max(last.end, hunk.end);
    last[side].push(hunk);
  }
  return passages;
}

function withHunks(old: readonly string[], { start, end }: Passage, hunks: readonly Hunk[]): string[] {
  const runs = hunks.map((hunk, at) => [...old.slice(hunks[at - 1]?.end ?? start, hunk.start), ...hunk.lines]);
  return [...runs.flat(), ...old.slice(hunks.at(-1)?.end ?? start, end)];
}

function hunksOf(old: string[], text: string): Hunk[] | undefined {
  const side = sideOf(old, text);
  if (!side) return undefined;
  const hunks: Hunk[][] = [];
  let start = 0;
  for (let end = 0; end <= old.length; end++) {
    const lines = side.added[end]?.map(withoutEnd);
    if (!lines) continue;
    hunks.push(lineByLine(old, { start, end, lines }));
    start = end + 1;
  }
  return hunks.flat().filter((hunk) => hunk.start < hunk.end || hunk.lines.length > 0);
}

/** A comparison takes edits to neighbouring lines for one, and only one of those lines may be in conflict. */
function lineByLine(old: readonly string[], hunk: Hunk): Hunk[] {
  const { start, end, lines } = hunk;
  if (start === end || (end - start) * lines.length > MAX_PAIRS) return [hunk];
  const wordsOfNew = lines.map(wordsOf);
  const parts: Hunk[] = [];
  let [oldFrom, newFrom] = [start, 0];
  for (let at = start; at < end; at++) {
    const words = wordsOf(old[at] ?? '');
    const shares = wordsOfNew.slice(newFrom).map((other) => sharedBy(words, other));
    const best = Math.max(REWRITE_SHARE, ...shares);
    if (!shares.includes(best)) continue;
    const match = newFrom + shares.indexOf(best);
    parts.push({ start: oldFrom, end: at, lines: lines.slice(newFrom, match) });
    parts.push({ start: at, end: at + 1, lines: lines.slice(match, match + 1) });
    [oldFrom, newFrom] = [at + 1, match + 1];
  }
  return [...parts, { start: oldFrom, end, lines: lines.slice(newFrom) }];
}

function wordsOf(line: string): Set<string> {
  return new Set(line.match(/\p{Ideographic}|[\p{L}\p{N}]+/gu));
}

function sharedBy(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return (2 * [...a].filter((word) => b.has(word)).length) / Math.max(1, a.size + b.size);
}
