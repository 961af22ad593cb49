// What a heading says about all that stands under it.
import { groupBy } from '../../lists';
import type { Block } from '../../text/blocks';
import {
  ALARM,
  BASICS_HEADING,
  CURRENT_HEADING,
  DONE,
  hasBan,
  LEFT_OPEN,
  LESSONS_HEADING,
  LOG,
  PROCEDURE,
  REPLACED,
  RULES_HEADING,
  SHOUTED_ORDER,
  STATUS_HEADING,
  UNDER_WAY,
  WEIGHTY,
} from './cues';
import { Timeline } from './dates';
import type { Traits } from './traits';

/** Fewer headings that differ only in their numbers are no series. */
const MIN_SERIES = 3;
/** The sections with the latest date tell how things stand, unless many share that date. */
const MAX_NEWEST = 2;
/** With so many dated headings, each tells of one piece of work, whatever section it was appended to. */
const MIN_DATED = 5;
const MAX_BASICS_WORDS = 3;
const STAGE =
  /\b(story|sprint|phase|fase|epic|wave|milestone|session|round|iteration|stage|run|week|day|v)[ #-]{0,2}(\d{1,3}(?:\.\d+)?)(?![\d-])/i;
/** "Complete reference" is whole and "Fixed width" does not change. Neither is finished. */
const SEEMS_DONE =
  /definition of done|^complete \p{L}|^fixed (?!(?:bug|issue|problem)s?\b|in |on |by |this |today)\p{L}/iu;
/** A word in capitals that is set off at the end of a heading. In "(2 of 5 DONE)" it is not set off. */
const LAST_STAMP = /(?:[—–(:]|\s-)\s*(?:ALL )?(\p{Lu}{4,})\P{L}*$/u;
const LABEL = /^[ \t*+-]*([^:：\n]{1,30}[:：])/gm;

/**
 * `open` is work that is left to do, and `current` says that it is how things stand. `status` only seems so, by a word or by
 * having the latest date. `series` is one of many like sections, such as one for each version, which are there to be looked up.
 */
export type Subject = 'rules' | 'open' | 'current' | 'status' | 'lessons' | 'basics' | 'past' | 'series';

export function isCurrentWork(subject?: Subject): boolean {
  return subject === 'open' || subject === 'current';
}

export function isAboutState(subject?: Subject): boolean {
  return isCurrentWork(subject) || subject === 'status';
}

export function isOverLog({ words, opensWithDate }: Traits): boolean {
  const name = nameIn(words);
  return opensWithDate || LOG.test(name) || (DONE.test(name.replace(/^\P{L}+/u, '')) && !SEEMS_DONE.test(name));
}

export function subjectsOf(all: readonly Traits[]): Map<Block, Subject> {
  const headings = all.filter(({ entry }) => entry.block.kind === 'heading');
  const overCode = new Set(all.filter((_, at) => all[at + 1]?.entry.block.kind === 'code'));
  const alike = groupBy(headings, ({ words }) => patternOf(words) ?? '');
  const dated = headings.flatMap(({ written }) => written ?? []);
  const latest = new Set(dated).size > 1 ? new Timeline(dated).at(1) : undefined;
  const newest = headings.filter(({ written }) => written !== undefined && written === latest);
  const lessons = new Set(
    headings.filter(({ words }) => LESSONS_HEADING.test(nameIn(words))).map(({ entry }) => entry.block),
  );
  const isLesson = ({ entry: { block } }: Traits): boolean => block.parent !== undefined && lessons.has(block.parent);
  const below = groupBy(all, ({ entry }) => entry.block.parent);
  const subjects = new Map<Block, Subject>();
  for (const heading of headings) {
    const pattern = patternOf(heading.words);
    const inSeries = pattern !== undefined && (alike.get(pattern)?.length ?? 0) >= MIN_SERIES;
    const subject = subjectOf(heading, {
      inSeries,
      isOneOfDated: dated.length >= MIN_DATED && heading.written !== undefined && !isLesson(heading),
      isNewest: newest.length <= MAX_NEWEST && newest.includes(heading),
      isOverCode: overCode.has(heading),
    });
    const { block } = heading.entry;
    // An undated "Phase status" that lists what remains is how things stand.
    const isLive = subject === 'status' && heading.written === undefined && below.get(block)?.some(listsOpenWork);
    if (subject) subjects.set(block, isLive ? 'current' : subject);
  }
  const states = headings.filter(({ entry }) => isAboutState(subjects.get(entry.block)));
  for (const { entry } of overtakenAmong(states)) subjects.set(entry.block, 'past');
  return subjects;
}

/** One of its lines has a label such as "Remaining:" or "In progress:". */
function listsOpenWork({ entry }: Traits): boolean {
  const labels = entry.block.kind === 'code' ? [] : [...entry.text.matchAll(LABEL)].map(([, label = '']) => label);
  return labels.some((label) => UNDER_WAY.test(label) || LEFT_OPEN.test(label));
}

/**
 * A "Project state" that is written anew for each day is a log, but for its latest day. "Status: Billing" and "Status: Search"
 * are two topics, and one day's "TODO" does not replace another's.
 */
function overtakenAmong(headings: readonly Traits[]): Traits[] {
  const titleOf = ({ words }: Traits): string => withoutNumbers(words.replace(/\s*[(（].*/, ''));
  const alike = groupBy(
    headings.filter((own) => own.written !== undefined && STATUS_HEADING.test(titleOf(own))),
    (own) => `${own.entry.block.parent?.start} ${titleOf(own)}`,
  );
  return [...alike.values()].flatMap((days) => {
    const latest = new Timeline(days.flatMap(({ written }) => written ?? [])).at(1);
    return days.length < MIN_SERIES ? [] : days.filter(({ written }) => written !== latest);
  });
}

/** The headings of a stage, such as "Phase 4" or "Sprint 12", each with whether it is the last of its kind. */
export function stagesOf(all: readonly Traits[]): Map<Traits, 'earlier' | 'last'> {
  const stages = all.flatMap((heading) => {
    const [, kind, number] = (heading.entry.block.kind === 'heading' && STAGE.exec(heading.words)) || [];
    return kind ? { heading, kind: kind.toLowerCase(), number: Number(number) } : [];
  });
  return new Map(
    [...groupBy(stages, ({ kind }) => kind).values()].flatMap((like) => {
      const last = like.reduce((highest, { number }) => Math.max(highest, number), 0);
      return like.map(({ heading, number }) => [heading, number < last ? 'earlier' : 'last'] as const);
    }),
  );
}

/** Sections that have one name and differ in their dates are written anew for each round of work, whatever that name is. */
export function editionsAmong(all: readonly Traits[]): Map<Traits, number> {
  const dated = all.filter(({ entry, written }) => entry.block.kind === 'heading' && written !== undefined);
  const alike = groupBy(dated, ({ entry, words }) => `${entry.block.parent?.start} ${nameIn(words).toLowerCase()}`);
  return new Map(
    [...alike.values()]
      .filter(({ length }) => length >= MIN_SERIES)
      .flatMap((editions) => {
        const days = new Timeline(editions.flatMap(({ written }) => written ?? []));
        return editions.map((own) => [own, days.recency(own.written)] as const);
      }),
  );
}

/** The headings of procedures that have a numbered section for each step. */
export function proceduresAmong(all: readonly Traits[]): Set<Block> {
  const headings = all.filter(({ entry }) => entry.block.kind === 'heading');
  const below = groupBy(headings, ({ entry }) => entry.block.parent);
  const hasSteps = ({ entry, words }: Traits): boolean => {
    const step = PROCEDURE.test(words) ? /^\W*(?:step )?\d/i : /^\W*step \d/i;
    return (below.get(entry.block) ?? []).filter((own) => step.test(own.entry.text)).length >= MIN_SERIES;
  };
  return new Set(
    headings.filter((own) => own.entry.block.level !== 1 && hasSteps(own)).map(({ entry }) => entry.block),
  );
}

/** What the texts of a series have in common. Undefined for a text without a number. */
export function patternOf(text: string): string | undefined {
  const name = nameIn(text);
  return /\d/.test(name) ? withoutNumbers(name) : undefined;
}

function withoutNumbers(text: string): string {
  return text.replace(/\d[\d.x/-]*/g, '#').toLowerCase();
}

/** A heading or a title, without any remark in brackets or after a dash. */
export function nameIn(text: string): string {
  return (text.replaceAll('*', '').split(/\s[—–-]{1,2}\s|\s\(|（|[:：](?!\S)|\n/, 1)[0] ?? '').trim();
}

function subjectOf(
  { words, written, opensWithDate }: Traits,
  {
    inSeries,
    isOneOfDated,
    isNewest,
    isOverCode,
  }: Record<'inSeries' | 'isOneOfDated' | 'isNewest' | 'isOverCode', boolean>,
): Subject | undefined {
  const name = nameIn(words).replace(/^[^\p{L}\p{N}]+/u, '');
  const remark = words.slice(nameIn(words).length);
  // "Remaining gaps (COMPLETE)" got its name before its work was done.
  const isDone = DONE.test(name) || (DONE.test(LAST_STAMP.exec(remark)?.[1] ?? '') && !LEFT_OPEN.test(remark));
  if (UNDER_WAY.test(words) || (LEFT_OPEN.test(words) && !isDone)) return 'open';
  if (REPLACED.test(words)) return 'past';
  if (RULES_HEADING.test(name) || SHOUTED_ORDER.test(words)) return 'rules';
  const isLessons = LESSONS_HEADING.test(name);
  if (DONE.test(isLessons ? remark : words) && !SEEMS_DONE.test(name) && !hasBan(words)) return 'past';
  if (WEIGHTY.test(name) || ALARM.test(words)) return 'rules';
  if (CURRENT_HEADING.test(name) || /\b(?:CURRENT|ACTIVE)\b/.test(words)) return 'current';
  if (STATUS_HEADING.test(words) || isNewest) return 'status';
  // "Logs" over a block of code says how to read them.
  if ((LOG.test(name) && !isOverCode) || opensWithDate) return 'past';
  if (inSeries) return written === undefined ? 'series' : 'past';
  if (isLessons && !isOneOfDated) return 'lessons';
  if (BASICS_HEADING.test(name) && name.split(/[\s/&+]+/).length <= MAX_BASICS_WORDS) return 'basics';
  return isOneOfDated ? 'series' : undefined;
}
