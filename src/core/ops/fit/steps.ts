// All that could be done to an index, from what its owner would mind least to what they would mind most.
import { fullness, usageOf } from '../../model/budget';
import { splitLines } from '../../text/lines';
import type { Part } from './joining';
import type { Ranked, Tier } from './ranking';
import type { Shortener } from './shortener';

/** An entry is meant to have about 150 characters. */
const LONG_UNITS = 200;
/** Up to this length a rule is shortened only after the logs have gone, and a fact without a note only as a last resort. */
const HUGE_UNITS = 500;
/** What a summary may take, at first and when that has not been enough. */
const BRIEF_UNITS = 110;
const TERSE_UNITS = 50;
/** One block that takes more of the budget than this would push out most others. */
const OVERSIZED_SHARE = 0.5;

interface Shortening {
  readonly shorten: Ranked;
  /** It leaves a summary of the usual length. */
  readonly isMild: boolean;
  /** Undefined if the entry cannot be shortened so. */
  text(): string | undefined;
}

export type Step = { readonly move: Part } | Shortening;

export function stepsFor(parts: readonly Part[], shortener: Shortener): Step[] {
  const isOversized = ({ members, tier }: Part): boolean =>
    tier !== 'frame' && members.some(({ entry }) => fullness(usageOf(shortenedIfHuge(entry))) > OVERSIZED_SHARE);
  const shortenedIfHuge = (entry: Ranked['entry']): string =>
    (fullness(usageOf(entry.text)) > OVERSIZED_SHARE && shortener(entry, BRIEF_UNITS)) || entry.text;
  const oversized = new Set(parts.filter(isOversized));
  const among = (tiers: readonly Tier[]): Part[] =>
    parts.filter((part) => tiers.includes(part.tier) && !oversized.has(part));
  const move = (...tiers: Tier[]): Step[] => among(tiers).map((part) => ({ move: part }));
  // The longest go first, so that as few entries as possible are touched.
  const shorten = (room: number, isDue: (own: Ranked) => boolean, ...tiers: Tier[]): Step[] =>
    among(tiers)
      .flatMap(({ members }) => members.filter(isDue))
      .sort((a, b) => b.entry.text.length - a.entry.text.length)
      .map((own) => ({ shorten: own, isMild: room === BRIEF_UNITS, text: () => shortener(own.entry, room) }));
  const isEntry = ({ isLink }: Ranked): boolean => isLink;
  const isLong = ({ entry }: Ranked): boolean => entry.text.length > LONG_UNITS;
  const isLongEntry = (own: Ranked): boolean => isEntry(own) && isLong(own);
  // A rule that is wrapped is not shortened merely to save its lines.
  const isOneLine = ({ entry }: Ranked): boolean => splitLines(entry.text).length === 1;
  const isHugeLine = (own: Ranked): boolean => own.entry.text.length > HUGE_UNITS && isOneLine(own);

  return [
    ...[...oversized].map((part) => ({ move: part })),
    ...shorten(BRIEF_UNITS, (own) => isEntry(own) && isHugeLine(own), 'past', 'ordinary', 'opened', 'standing'),
    ...shorten(BRIEF_UNITS, isLongEntry, 'past', 'ordinary', 'opened'),
    ...move('past'),
    ...shorten(BRIEF_UNITS, (own) => isLongEntry(own) && isOneLine(own), 'standing'),
    ...shorten(BRIEF_UNITS, isHugeLine, 'ordinary', 'opened', 'standing'),
    ...shorten(TERSE_UNITS, isEntry, 'ordinary', 'opened'),
    ...move('ordinary', 'opened'),
    ...shorten(BRIEF_UNITS, isLong, 'standing'),
    ...shorten(TERSE_UNITS, isEntry, 'standing'),
    ...move('standing'),
    ...shorten(BRIEF_UNITS, isLong, 'pinned'),
    ...move('pinned', 'frame'),
  ];
}
