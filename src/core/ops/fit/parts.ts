// Groups the passages of an index into the parts that stay or move as one.
import { groupBy } from '../../lists';
import type { Entry } from '../../model/entries';
import { ancestorsOf, type Block, LABEL_LEVEL } from '../../text/blocks';
import type { Definitions } from './definitions';
import { proceduresAmong } from './headings';
import {
  asOne,
  headingsOver,
  isHardlyMissed,
  joined,
  meanChanceOf,
  meanWorthOf,
  membersOf,
  type Part,
} from './joining';
import { passagesOf } from './passages';
import { byLeaving, linesIn, type Ranked, TIERS } from './ranking';
import { isExample } from './traits';
import { logOddsOf } from './worth/odds';

/** So few facts are not worth taking apart, and a ban among them needs the others to be understood. */
const MAX_SMALL_LINES = 8;
/** The items of a longer list each stand for themselves. */
const MAX_LIST_LINES = 12;
const MAX_CHANCE_OF_PAST = 0.3;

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
  const procedures = proceduresAmong(ranked);
  const sectionOf = (part: Part): Block | undefined => {
    const headings = headingsOver(part);
    return headings.find((block) => procedures.has(block)) ?? headings.findLast(isAboveLabels) ?? headings.at(-1);
  };
  const parts = [...groupBy(passagesOf(own), sectionOf)].flatMap(([heading, own]) =>
    heading ? partsOfSection(own, procedures.has(heading)) : own.map((part) => withLikelyRaised(part)),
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

/** Lines in bold divide a section, but under the title alone they are the sections. */
function isAboveLabels({ level = 0 }: Block): boolean {
  return level > 1 && level < LABEL_LEVEL;
}

/** The facts of a section explain each other. Entries of notes, long examples and the records among facts do not. */
function partsOfSection(passages: readonly Part[], isProcedure: boolean): Part[] {
  const isSmall = linesIn(membersOf(passages.filter((part) => !standsAlone(part)))) <= MAX_SMALL_LINES;
  const isApart = (part: Part): boolean =>
    standsAlone(part) || (!isSmall && part.members[0]?.isRecord === true && part.tier !== 'standing');
  const facts = withoutStrays(passages.filter((part) => !isApart(part)));
  return [
    ...passages.filter(isApart).map((part) => withLikelyRaised(part)),
    ...(isSmall ? joined(facts, () => 'all').map((part) => withLikelyRaised(part)) : partsOfFacts(facts, isProcedure)),
  ];
}

function standsAlone({ members, members: [first], tier }: Part): boolean {
  const isOwnLine =
    first !== undefined && (first.isLink || (first.isRecord && first.opensWithDate && tier !== 'standing'));
  return isOwnLine || tier === 'frame' || tier === 'pinned' || members.some(({ entry }) => isExample(entry));
}

/**
 * They move whole if they can, and else in a row: by their labels, the steps of their procedure, or the items of a long list.
 * A step is judged by its procedure, and any other part half by itself and half by its section.
 */
function partsOfFacts(facts: readonly Part[], isProcedure: boolean): Part[] {
  const labelOf = (part: Part): Block | undefined => headingsOver(part).at(-1);
  const items = new Set(
    [...groupBy(facts, labelOf).values()]
      .filter((own) => linesIn(membersOf(own)) > MAX_LIST_LINES)
      .flatMap((own) =>
        own.filter(({ members: [first], tier }) => tier !== 'past' && first?.entry.block.kind === 'item'),
      ),
  );
  const labelled = joined(facts, (part) => (items.has(part) ? undefined : `${labelOf(part)?.start} ${part.tier}`));
  const chance = meanChanceOf(facts);
  const parts = joined(labelled, (part) => (items.has(part) ? undefined : part.tier)).map((part) =>
    withLikelyRaised(part, isProcedure ? chance : (chance + meanChanceOf([part])) / 2),
  );
  return [...groupBy(parts, ({ tier }) => tier)].flatMap(([tier, own]) =>
    tier === 'past' ? own : inRow(items.size > 0 ? own.toSorted(byLeaving) : own.toReversed()),
  );
}

/** A word such as "open" or "CRITICAL" in one line of a report does not keep that line behind when the report goes. */
function withoutStrays(facts: readonly Part[]): Part[] {
  const [usual] = [...groupBy(facts, ({ tier }) => tier).values()].sort(
    (a, b) => linesIn(membersOf(b)) - linesIn(membersOf(a)),
  );
  if (!usual) return [];
  const { tier, worth } = asOne(usual);
  const isStray = (part: Part): boolean =>
    TIERS.indexOf(part.tier) > TIERS.indexOf(tier) &&
    isHardlyMissed(part) &&
    !part.members.some(({ isFirm }) => isFirm);
  return facts.map((part) => (isStray(part) ? { ...part, tier, worth } : part));
}

/**
 * Facts that are more likely wanted than not stay as long as rules do. A word or a mark can make a checklist or a convention look
 * like finished work, so that goes first only if the score agrees.
 */
function withLikelyRaised(part: Part, chance = meanChanceOf([part])): Part {
  const isDoubted =
    part.tier === 'past' && chance > MAX_CHANCE_OF_PAST && !part.members.some((own) => own.isSurelyPast);
  const own: Part = isDoubted ? { ...part, tier: 'ordinary', worth: logOddsOf(chance) } : part;
  return chance > 0.5 && (own.tier === 'ordinary' || own.tier === 'opened') ? { ...own, tier: 'standing' } : own;
}

/** With the same worth, parts leave in this order, so that only the last section to be touched is left in part. */
function inRow(parts: readonly Part[]): Part[] {
  const worth = meanWorthOf(parts);
  return parts.map((part, at) => ({ ...part, worth, follows: parts[at - 1]?.members[0] }));
}
