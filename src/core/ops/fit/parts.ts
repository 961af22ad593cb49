// Groups the blocks of an index into the parts that stay or move as one.
import { groupBy } from '../../lists';
import type { Entry } from '../../model/entries';
import { ancestorsOf, type Block } from '../../text/blocks';
import type { Definitions } from './definitions';
import { byLeaving, linesIn, type Ranked, sizeOf, TIERS, type Tier } from './ranking';
import { isExample } from './traits';
import { logOddsOf } from './worth/odds';

/** A longer table, procedure or passage is a collection of facts, each of which stands for itself. */
const MAX_WHOLE_LINES = 30;
const MAX_WHOLE_UNITS = 5000;
/** So are the items of a list in a longer section. */
const MAX_SECTION_LINES = 12;
/** A passage that is less likely to be wanted does not stay whole for the sake of a rule in it. */
const MIN_CHANCE_OF_WHOLE = 0.15;
const MAX_CHANCE_OF_PAST = 0.3;
const RULE = /^ {0,3}([-*_])(?: ?\1){2,}\s*$/;

export interface Part {
  readonly members: readonly Ranked[];
  readonly tier: Tier;
  readonly worth: number;
}

/**
 * In the order in which they leave. Headings, tables' heads and definitions are in none: they follow what needs them.
 * What stands under a heading that `isFaulty` is one part, since a second copy of that heading would repeat its fault.
 */
export function partsOf(
  ranked: readonly Ranked[],
  definitions: Definitions,
  isFaulty: (entry: Entry) => boolean,
): Part[] {
  const parents = new Set(ranked.map(({ entry }) => entry.block.parent));
  const own = ranked.filter(({ entry: { block, references }, tier }) =>
    parents.has(block)
      ? block.kind !== 'heading' && (references.length > 0 || tier === 'pinned')
      : !definitions.used.has(block),
  );
  const passages = joined(withEmptyHeadings(withRules(own)), passageKeys(), asPassage);
  const parts = [...groupBy(passages, headingOf)].flatMap(([heading, own]) =>
    heading ? partsOfSection(own) : own.map(withLikelyRaised),
  );
  const faulty = new Set(
    ranked.flatMap(({ entry }) => (entry.block.kind === 'heading' && isFaulty(entry) ? entry.block : [])),
  );
  const faultOver = ({ members: [first], tier }: Part): string | undefined =>
    first && tier !== 'frame'
      ? ancestorsOf(first.entry.block)
          .find((block) => faulty.has(block))
          ?.start.toString()
      : undefined;
  return (faulty.size > 0 ? joined(parts, faultOver) : parts).sort(byLeaving);
}

/** Facts under one heading explain each other. Entries of notes, and the records among facts, do not. */
function partsOfSection(passages: readonly Part[]): Part[] {
  const standsAlone = ({ members, members: [first], tier }: Part): boolean =>
    first?.isLink === true ||
    members.some(({ entry }) => isExample(entry)) ||
    (first?.isRecord === true && tier !== 'standing') ||
    tier === 'frame';
  const facts = passages.filter((part) => !standsAlone(part));
  const isLong = linesIn(facts.flatMap(({ members }) => members)) > MAX_SECTION_LINES;
  const items = new Set(
    facts.filter(({ members: [first], tier }) => isLong && tier !== 'past' && first?.entry.block.kind === 'item'),
  );
  const others = passages.filter((part) => !items.has(part));
  return [
    ...joined(others, (part) => (standsAlone(part) ? undefined : part.tier)).map(withLikelyRaised),
    ...[...groupBy([...items].map(withLikelyRaised), ({ tier }) => tier).values()].flatMap(oneAfterAnother),
  ];
}

/**
 * Facts that are more likely wanted than not stay as long as rules do. A word or a mark can make a checklist or a convention look
 * like finished work, so that goes first only if the score agrees.
 */
function withLikelyRaised(part: Part): Part {
  const chance = meanChanceOf(part);
  const isDoubted =
    part.tier === 'past' && chance > MAX_CHANCE_OF_PAST && !part.members.some((own) => own.isSurelyPast);
  const own: Part = isDoubted ? { ...part, tier: 'ordinary', worth: logOddsOf(chance) } : part;
  return chance > 0.5 && (own.tier === 'ordinary' || own.tier === 'opened') ? { ...own, tier: 'standing' } : own;
}

/** One "do not" in a report that hardly anyone would miss does not keep the whole report in view. */
function asPassage(parts: readonly Part[]): Part[] {
  const whole = asOne(parts);
  if (whole.tier !== 'standing' || meanChanceOf(whole) >= MIN_CHANCE_OF_WHOLE) return [whole];
  return [...groupBy(parts, ({ tier }) => tier === 'standing').values()].map(asOne);
}

function meanChanceOf({ members }: Part): number {
  return members.reduce((sum, { chance }) => sum + chance, 0) / members.length;
}

/** With the same worth, the items of a list leave in a row, so that only the last list to be touched is left in part. */
function oneAfterAnother(items: readonly Part[]): Part[] {
  const worth = meanWorthOf(items);
  return items.toSorted(byLeaving).map((item) => ({ ...item, worth }));
}

function meanWorthOf(parts: readonly Part[]): number {
  return parts.reduce((sum, { worth }) => sum + worth, 0) / parts.length;
}

function headingOf({ members: [first] }: Part): Block | undefined {
  return first && ancestorsOf(first.entry.block).findLast(({ kind }) => kind === 'heading');
}

/** A horizontal rule goes with what it closes. */
function withRules(ranked: readonly Ranked[]): Part[] {
  const parts: (Part & { members: Ranked[] })[] = [];
  for (const own of ranked) {
    const last = parts.at(-1);
    if (RULE.test(own.entry.text) && last?.members.length === 1) last.members.push(own);
    else parts.push({ members: [own], tier: own.tier, worth: own.worth });
  }
  return parts;
}

/** A subheading with nothing under it must not be all that is left of its section, so it goes with a part of that. */
function withEmptyHeadings(parts: readonly Part[]): Part[] {
  const isEmptyHeading = ({ members: [first], tier }: Part): boolean =>
    tier === 'frame' && first?.entry.block.kind === 'heading';
  const result = parts.filter((part) => !isEmptyHeading(part));
  for (const empty of parts.filter(isEmptyHeading)) {
    const section = headingOf(empty);
    const isInSection = ({ members: [first] }: Part): boolean =>
      first !== undefined && section?.level !== 1 && ancestorsOf(first.entry.block).some((block) => block === section);
    const at = result.findIndex(isInSection);
    const host = result[at];
    if (host) result[at] = { ...host, members: [...host.members, ...empty.members] };
    else result.push(empty);
  }
  return result;
}

/** Half a table, half a procedure or half of what a line leads in to would mislead. */
function passageKeys(): (part: Part) => string | undefined {
  let previous: Entry | undefined;
  let procedure = 0;
  const isStep = (entry?: Entry): boolean => entry !== undefined && /^\d+[.)] /.test(entry.text);
  return ({ members: [first], tier }) => {
    if (!first) return undefined;
    const { entry, isLink } = first;
    if (isStep(entry) && !(isStep(previous) && previous?.block.parent === entry.block.parent)) procedure++;
    previous = entry;
    if ((isLink && entry.block.kind !== 'row') || tier === 'pinned' || tier === 'frame') return undefined;
    const holder = ancestorsOf(entry.block).find(({ kind }) => kind !== 'heading');
    return holder ? `in ${holder.start}` : isStep(entry) ? `steps ${procedure}` : undefined;
  };
}

/** Makes one part of those with the same key, unless it would be too large. */
function joined(
  parts: readonly Part[],
  keyOf: (part: Part) => string | undefined,
  join: (group: readonly Part[]) => Part | Part[] = asOne,
): Part[] {
  return [...groupBy(parts, (part) => keyOf(part) ?? part).values()].flatMap((group) => {
    const members = group.flatMap((part) => part.members);
    return group.length === 1 || sizeOf(members) > MAX_WHOLE_UNITS || linesIn(members) > MAX_WHOLE_LINES
      ? group
      : join(group);
  });
}

/** It takes the tier of the best of them. */
function asOne(parts: readonly Part[]): Part {
  const tier = TIERS.findLast((one) => parts.some((part) => part.tier === one)) ?? 'ordinary';
  const members = parts.flatMap((part) => part.members);
  return { members, tier, worth: meanWorthOf(parts.filter((part) => part.tier === tier)) };
}
