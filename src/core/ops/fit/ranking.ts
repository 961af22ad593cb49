// How much the owner of an index would miss each of its blocks. Rules set the tier, and `worth/` the order within it.
import type { EntryList } from '../../model/entries';
import type { Memory } from '../../model/memory';
import { splitLines } from '../../text/lines';
import { titleEntry } from '../listEdits';
import type { Definitions } from './definitions';
import { frameOf, pinsOf } from './frame';
import { isCurrentWork } from './headings';
import { isStruck } from './records';
import { type Signs, signsAmong } from './signs';
import { type Traits, traitsOf } from './traits';
import { cluesAmong, type Observed } from './worth/clues';
import { chanceOf, weigher } from './worth/odds';

/** In the order in which they leave the index. */
export const TIERS = ['past', 'ordinary', 'opened', 'standing', 'pinned', 'frame'] as const;
export type Tier = (typeof TIERS)[number];

/** It outweighs a line's place in the index. */
const WORTH_OF_SEEN = 3;
/** If even rules have to move, bans are the last of them. */
const WORTH_OF_BAN = 2;
/** What stands under a heading for rules outlasts the facts that only the score has raised to their tier. */
const WORTH_OF_RULE = 1.5;
/** Of many dated sections that read alike, the older leave first. */
const WORTH_OF_DATE_IN_SERIES = 0.5;
/** Of sections with one name, the newest outlasts the first, which is on top only because it was written first. */
const WORTH_OF_EDITION = 1;
/** Public indexes come without the times of their files and without Claude's use of them, so these two are not learnt. */
const WORTH_OF_FILE_TIME = 1;
const WORTH_OF_OPENS = 2;

const TASK = /^[^:：]{0,40}[:：]|\[ \]|TODO/;

export interface Ranked extends Traits {
  readonly tier: Tier;
  /** Within a tier, the higher stays longer. */
  readonly worth: number;
  /** How likely its owner is to want it in view, from 0 to 1. */
  readonly chance: number;
  /** If it ranks as past, that rests on more than a mark or a word such as "implemented". */
  readonly isSurelyPast: boolean;
  /** It has a reason of its own to stay, even if all around it goes. */
  readonly isFirm: boolean;
  /** It is a record among facts, and not a line of a section that is all past. */
  readonly isRecord: boolean;
}

export interface Favours {
  /** Lines that count as pinned. */
  readonly pinned?: string;
  /** What Claude saw of the index before other lines were merged into it. Among their like, those others go first. */
  readonly seen?: string;
}

export function rank(memory: Memory, list: EntryList, definitions: Definitions, favours: Favours = {}): Ranked[] {
  const all = observe(memory, list, definitions);
  const clues = cluesAmong(all, titleEntry(list)?.block);
  const weigh = weigher();
  const frame = frameOf(memory, list);
  const { isPinned, starred } = pinsOf(list);
  const pinned = new Set(linesOf(favours.pinned));
  const seen = new Set(linesOf(favours.seen));
  return all.map((observed) => {
    const { traits, signs } = observed;
    const { entry } = traits;
    const isAmong = (lines: ReadonlySet<string>): boolean =>
      lines.size > 0 && linesOf(entry.text).every((line) => lines.has(line));
    const odds = weigh(clues.get(observed) ?? []);
    let tier = tierOf(traits, signs);
    if (frame.has(entry)) tier = 'frame';
    else if (isAmong(pinned) || isPinned(entry)) tier = 'pinned';
    else if (starred.has(entry) && tier !== 'standing') tier = 'opened';
    return {
      ...traits,
      tier,
      worth: worthOf(traits, signs, tier, odds) + (isAmong(seen) ? WORTH_OF_SEEN : 0),
      chance: chanceOf(odds),
      isSurelyPast: isVoid(traits) || traits.isLink || signs.record === 'logged' || signs.isInLog,
      isFirm: isFirm(traits, signs, tier),
      isRecord: signs.record !== undefined && signs.subject !== 'past' && !signs.saysYes,
    };
  });
}

export function observe(memory: Memory, list: EntryList, definitions: Definitions): Observed[] {
  const all = traitsOf(memory, list, definitions);
  const signsOf = signsAmong(memory, list, all);
  return all.map((traits, at) => ({ traits, signs: signsOf(traits, at) }));
}

function linesOf(text = ''): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}

export function byLeaving(a: Pick<Ranked, 'tier' | 'worth'>, b: Pick<Ranked, 'tier' | 'worth'>): number {
  return TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) || a.worth - b.worth;
}

/** In the order of the index. */
export function inOrder(ranked: readonly Ranked[]): Ranked[] {
  return ranked.toSorted((a, b) => a.entry.block.start - b.entry.block.start);
}

export function linesIn(ranked: readonly Ranked[]): number {
  return splitLines(ranked.map(({ entry }) => entry.text).join('')).length;
}

export function sizeOf(ranked: readonly Ranked[]): number {
  return ranked.reduce((sum, { entry }) => sum + entry.text.length, 0);
}

function isVoid(traits: Traits): boolean {
  return isStruck(traits) || (traits.isLink && Boolean(traits.notes[0]?.superseded));
}

/** In a report, "Next steps: deploy" leaves something to do, and "Next steps and outlook" only names a chapter. */
function isFirm({ words }: Traits, signs: Signs, tier: Tier): boolean {
  const { forbids, isPersonal, instructs, opens, subject, isUnderWay } = signs;
  const isOpen = isCurrentWork(subject) || (isUnderWay && (tier === 'standing' || TASK.test(words)));
  return forbids || isPersonal || instructs || isOpen || opens > 0 || tier === 'pinned' || tier === 'frame';
}

function tierOf(traits: Traits, signs: Signs): Tier {
  if (signs.forbids) return 'standing';
  if (isVoid(traits)) return 'past';
  if (signs.isPersonal) return 'standing';
  const tier = tierByWords(signs);
  return tier === 'standing' && isInDoubt(signs) ? 'ordinary' : tier;
}

/** "Important" under a date or a number is mostly about one piece of work. What is left of that counts until a later stage begins. */
function isInDoubt({ subject, stage, isUnderWay, isNumbered, isDated }: Signs): boolean {
  return isCurrentWork(subject) ? stage === 'earlier' : !isUnderWay && (isNumbered || isDated);
}

function tierByWords(signs: Signs): Tier {
  const { subject, record, isUnderWay, hasOpenEnd, instructs, isAlarm, isSectionStale, isLatest, opens } = signs;
  if (subject === 'rules' && record !== 'finished') return 'standing';
  const isPast = (record !== undefined && !signs.saysYes) || subject === 'past';
  const isCurrent = (isCurrentWork(subject) && !isSectionStale) || isUnderWay;
  if (!isPast && (isCurrent || isAlarm)) return 'standing';
  if (opens > 0) return 'opened';
  if (!isPast) return 'ordinary';
  return hasOpenEnd || instructs || isLatest || subject === 'rules' || isCurrent ? 'ordinary' : 'past';
}

function worthOf({ isLink }: Traits, signs: Signs, tier: Tier, odds: number): number {
  const { subject, forbids, place, recency, fileRecency, editionRecency, opens, isNewestFirst } = signs;
  // A log leaves in the order in which it was written, so that what stays of it has no holes.
  if (tier === 'past') return recency + fileRecency + Number(isLink) + (isNewestFirst ? -place : place) / 100;
  const youth =
    WORTH_OF_EDITION * editionRecency +
    WORTH_OF_FILE_TIME * fileRecency +
    (subject === 'series' ? WORTH_OF_DATE_IN_SERIES * recency : 0);
  const isRule = tier === 'standing' && subject === 'rules';
  return (
    odds +
    youth +
    WORTH_OF_BAN * Number(forbids) +
    WORTH_OF_RULE * Number(isRule) +
    WORTH_OF_OPENS * Math.log2(1 + opens)
  );
}
