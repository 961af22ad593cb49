// Tells the records of what has happened from the facts that still hold.
import { groupBy } from '../../lists';
import type { Note } from '../../model/notes';
import { DONE, LOG, REPLACED } from './cues';
import { datesIn } from './dates';
import { patternOf } from './headings';
import type { Traits } from './traits';

/** A remark on the state of the work comes this early, or it is about a detail. */
const STATE_UNITS = 120;
/** Fewer lines that start alike but for a number, such as "T23" or "Story 4.1", are no log. */
const MIN_SERIES = 5;
/** Among facts, fewer such lines than this are part of what the section explains. */
const MIN_RECORDS = 3;
export const COMMIT_OR_PULL = /\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,10}\b|\bPR ?#\d+/;
/** "Stage 1 is done" says that the rest is not. */
const PART = /\b(?:stage|phase|step|part|p) ?\d\b/i;
/** So does "85% complete". */
const SHARE = /(?<!\d)\d{1,2} ?% $/;

/** `finished` says so of itself. `logged` only looks like a line of a log, and the newest of those is the state of the work. */
export type RecordKind = 'finished' | 'logged';

export function recordsAmong(all: readonly Traits[]): Map<Traits, RecordKind> {
  const series = groupBy(all, ({ entry, words }) => {
    const pattern = patternOf(
      words
        .replace(/^[^\p{L}]+/u, '')
        .split(/\s+/, 2)
        .join(' '),
    );
    return pattern && `${entry.block.parent?.start} ${pattern.replace(/#.*/, '')}`;
  });
  series.delete(undefined);
  const numbered = new Set([...series.values()].filter(({ length }) => length >= MIN_SERIES).flat());
  const found = all.flatMap((traits) => {
    const record = traits.entry.block.kind === 'heading' ? undefined : recordOf(traits, numbered.has(traits));
    return record ? [[traits, record] as const] : [];
  });
  const bySection = groupBy(found, ([{ entry }]) => entry.block.parent);
  const standsForItself = ({ entry: { block }, isLink, opensWithDate }: Traits): boolean =>
    isLink || opensWithDate || !block.parent || (bySection.get(block.parent)?.length ?? 0) >= MIN_RECORDS;
  return new Map(found.filter(([traits]) => standsForItself(traits)));
}

/** A note that is superseded, or whose name is that of a log, such as `session_2026-05-01.md` or `log12.md`. */
export function isOldNote({ name, type, superseded }: Note): boolean {
  if (superseded) return true;
  const [first = ''] = /^\p{L}*/u.exec(name) ?? [];
  if (LOG.test(first) && /\d/.test(name)) return true;
  return datesIn(name).length > 0 && type !== 'user' && type !== 'feedback';
}

/** The entry itself is struck out, or stamped as superseded. */
export function isStruck({ words }: Traits): boolean {
  const mark = REPLACED.exec(words.slice(0, STATE_UNITS));
  return (mark !== null && isStamp(mark, words)) || /^~~[^~]+~~/.test(words);
}

function recordOf(
  { entry, words, notes: [note], isLink, written, opensWithDate }: Traits,
  isNumbered: boolean,
): RecordKind | undefined {
  const mark = DONE.exec(words.slice(0, STATE_UNITS));
  const before = words.slice(0, mark?.index);
  const isDone = mark !== null && !(isLink && PART.test(before)) && !SHARE.test(before);
  if (isDone && isStamp(mark, words)) return 'finished';
  if (opensWithDate || (isNumbered && LOG.exec(words)?.index === 0) || (isLink && note && isOldNote(note)))
    return 'logged';
  const signs = [isDone, isNumbered, written !== undefined, COMMIT_OR_PULL.test(entry.text.slice(0, STATE_UNITS))];
  return signs.filter(Boolean).length >= 2 ? 'logged' : undefined;
}

/** In capitals, as a symbol, or set off at the start of a clause: "DONE", "✅", "Fixed: …" and "(superseded by …)". */
function isStamp({ 0: mark, index }: RegExpExecArray, words: string): boolean {
  const isSetOff =
    /(?:^|[—–([]|\s-)[\s*]*$/.test(words.slice(0, index)) &&
    /^[\s*]*(?:$|[:,;.()\]\d]|(?:by|in|on) )/.test(words.slice(index + mark.length));
  return mark === mark.toUpperCase() || isSetOff;
}
