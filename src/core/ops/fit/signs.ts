// Reads each block of an index in its place: under its headings, and against the dates of the others.
import type { EntryList } from '../../model/entries';
import type { Memory } from '../../model/memory';
import { ancestorsOf, type Block } from '../../text/blocks';
import { titleEntry } from '../listEdits';
import { ALARM, hasBan, hasBanInReport, INSTRUCTION, LEFT_OPEN, LOG, UNDER_WAY } from './cues';
import { Timeline } from './dates';
import { editionsAmong, isAboutState, isOverLog, type Subject, stagesOf, subjectsOf } from './headings';
import { type RecordKind, recordsAmong } from './records';
import type { Traits } from './traits';

/** Work that was under way so long before the index's latest dates has been overtaken. */
const STALE_DAYS = 21;
/** So many of the newest records may tell how things stand. */
const MAX_LATEST_RECORDS = 3;
/** A fact is marked as urgent or unfinished at its start. Further on, such words are about a detail. */
const LABEL_UNITS = 40;
/** A clone or a copy writes all notes at about one time, in an order that means nothing. */
const FILE_TIME_GRAIN_MILLISECONDS = 3_600_000;

/** The "1." of a heading in a list is no such number, nor is the digit in "E2E". */
const NUMBER = /\d(?![\d\p{L}])(?!(?<=^\d+)[.)] )/u;

/** What a block's traits mean in its place. */
export interface Signs {
  readonly subject?: Subject;
  readonly record?: RecordKind;
  /** It has the words of a ban. */
  readonly bans: boolean;
  /** Those words forbid or order something, and do not only tell how a thing works. */
  readonly forbids: boolean;
  readonly instructs: boolean;
  readonly isPersonal: boolean;
  readonly isUnderWay: boolean;
  /** It names something that is left to do, if only in passing. */
  readonly hasOpenEnd: boolean;
  /** Its ✅ says "yes" and not "done", since the facts near it have ❌ for "no". */
  readonly saysYes: boolean;
  readonly isAlarm: boolean;
  /** The date in its heading is long past. */
  readonly isSectionStale: boolean;
  readonly isLatest: boolean;
  /** Its own heading opens with a date, or has a name such as "Session log" or "Completed work". */
  readonly isInLog: boolean;
  /** It, or a section of facts that it stands in, has a date, and so tells of one piece of work. */
  readonly isDated: boolean;
  /** A heading above it has a number that is no date, such as that of a version. */
  readonly isNumbered: boolean;
  /** A heading above it names a stage of the work, such as "Phase 4". */
  readonly stage?: 'earlier' | 'last';
  /** From -1 to 1, by dates and by the times of files. */
  readonly recency: number;
  readonly fileRecency: number;
  /** The same among the sections that have the name of its own. */
  readonly editionRecency: number;
  /** How often Claude has opened its notes. */
  readonly opens: number;
  /** From 0 at the top of the index to 1 at its end. */
  readonly place: number;
  /** The dates of the index mostly fall from its top to its end. */
  readonly isNewestFirst: boolean;
}

export function signsAmong(
  { world, dir }: Memory,
  list: EntryList,
  all: readonly Traits[],
): (traits: Traits, at: number) => Signs {
  const title = titleEntry(list);
  const byBlock = new Map(all.filter(({ entry }) => entry !== title).map((traits) => [traits.entry.block, traits]));
  const subjects = subjectsOf([...byBlock.values()]);
  const overEntries = new Set(all.flatMap(({ entry, isLink }) => (isLink && entry.block.parent) || []));
  const stages = stagesOf([...byBlock.values()]);
  const editions = editionsAmong(all);
  const records = recordsAmong(all);
  const opens = world.opensIn?.(dir);
  const fileTimeOf = ({ notes: [note] }: Traits): number | undefined =>
    note && Math.floor((world.files.stat(note.path)?.modified ?? 0) / FILE_TIME_GRAIN_MILLISECONDS);
  const fileTimes = new Timeline(all.flatMap((traits) => fileTimeOf(traits) ?? []));
  const dates = new Timeline(all.flatMap(({ written, stamped }) => written ?? stamped ?? []));
  // The very latest date may be a deadline.
  const present = dates.at(0.9) ?? 0;
  const isStale = (date?: number): boolean => date !== undefined && present - date > STALE_DAYS;
  const latest = all.filter(
    (traits) =>
      (traits.written === undefined ? records.get(traits) === 'logged' : records.has(traits)) &&
      (traits.written ?? 0) >= present,
  );
  const newest = new Set(latest.sort((a, b) => (a.written ?? 0) - (b.written ?? 0)).slice(-MAX_LATEST_RECORDS));

  const subjectOf = ({ entry }: Traits): Subject | undefined => subjects.get(entry.block);
  // Entries are added to a section long after the date in its heading.
  const isDating = (own: Traits): boolean =>
    own.written !== undefined && (!overEntries.has(own.entry.block) || subjectOf(own) === 'past');
  // What was "in progress" or "next" on an earlier day of a log is over too.
  const isEarlierDay = (own: Traits): boolean =>
    subjectOf(own) === 'past' && own.written !== undefined && LOG.test(own.words);
  const isOfToday = (own: Traits): boolean =>
    isAboutState(subjectOf(own)) && own.written !== undefined && own.written >= present;
  // However old the last word on the state of the work is, it is still the last.
  const lastState = new Timeline(all.flatMap((own) => (subjectOf(own) === 'current' && own.written) || [])).at(1);
  const isOvertaken = (own?: Traits): boolean =>
    own !== undefined && isStale(own.written) && !(subjectOf(own) === 'current' && own.written === lastState);
  const chapterOf = ({ entry }: Traits): Block | undefined =>
    ancestorsOf(entry.block).find(({ level = 0 }) => level > 1);
  const denying = new Set(all.filter(({ words }) => words.startsWith('❌')).map(chapterOf));
  const days = all.flatMap(({ written }) => written ?? []);
  const isNewestFirst = days.reduce((sum, day, at) => sum + Math.sign(day - (days[at - 1] ?? day)), 0) < 0;

  return (traits, at) => {
    const { entry, words, notes, type, isLink, stamped } = traits;
    const chain = [...ancestorsOf(entry.block).flatMap((block) => byBlock.get(block) ?? []), traits];
    const written = chain.findLast(isDating)?.written;
    const subject = subjectUnder(chain.map(subjectOf), chain.some(isEarlierDay));
    // In a section for one version, "always" tells how to work with that version.
    const texts = chain
      .filter((own) => own === traits || own.entry.block.kind !== 'heading')
      .map((own) => (subject === 'series' ? own.words.replace(/[Aa]lways/g, '') : own.words));
    const bans = texts.some(hasBan);
    const isNumbered = chain.some(
      (own) => own.entry.block.kind === 'heading' && own.written === undefined && NUMBER.test(own.words),
    );
    const isReport = written !== undefined || isNumbered || subject === 'past' || records.has(traits);
    const isAboutWork = written !== undefined || subject === 'past' || isAboutState(subject);
    const date = written ?? stamped;
    const isRecent = !chain.some(isEarlierDay) && !isStale(date);
    const start = isLink ? words : words.slice(0, LABEL_UNITS);
    return {
      subject,
      record: subject === 'lessons' && records.get(traits) === 'logged' ? undefined : records.get(traits),
      bans,
      forbids: bans && (!isReport || texts.some(hasBanInReport)),
      instructs: INSTRUCTION.test(words),
      isPersonal: type === 'user' || type === 'feedback',
      isUnderWay: isRecent && (UNDER_WAY.test(start) || /^\W*ACTIVE\b/.test(start)),
      hasOpenEnd: isRecent && (UNDER_WAY.test(words) || LEFT_OPEN.test(words)),
      saysYes: !isAboutWork && words.startsWith('✅') && denying.has(chapterOf(traits)),
      isAlarm: ALARM.test(start),
      isSectionStale: isOvertaken(chain.findLast((own) => own !== traits && own.written !== undefined)),
      isLatest: newest.has(traits) || (subject === 'past' && chain.some(isOfToday)),
      isInLog: chain.slice(-2, -1).some(isOverLog),
      isDated: written !== undefined,
      isNumbered,
      stage: chain.map((own) => stages.get(own)).findLast(Boolean),
      recency: dates.recency(date),
      editionRecency: chain.map((own) => editions.get(own)).findLast(Boolean) ?? 0,
      fileRecency: date === undefined ? fileTimes.recency(fileTimeOf(traits)) : 0,
      opens: notes.reduce((total, { path }) => total + (opens?.of(path).length ?? 0), 0),
      place: at / all.length,
      isNewestFirst,
    };
  };
}

/** The nearest heading counts, but the phases of finished work are finished too. */
function subjectUnder(subjects: readonly (Subject | undefined)[], isOver: boolean): Subject | undefined {
  const nearest = subjects.findLast(Boolean);
  const isPast = isOver ? nearest !== 'rules' : nearest === 'series' && subjects.includes('past');
  return isPast ? 'past' : nearest;
}
