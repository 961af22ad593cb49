// Groups the passages of an index into the parts that stay or move as one.
import { groupBy } from '../../lists';
import type { Entry } from '../../model/entries';
import { ancestorsOf, type Block, LABEL_LEVEL } from '../../text/blocks';
import type { Definitions } from './definitions';
import { proceduresAmong } from './headings';
import { asOne, headingOf, headingsOver, isHardlyMissed, joined, meanChanceOf, membersOf, type Part } from './joining';
import { passagesOf } from './passages';
import { byLeaving, linesIn, type Ranked, TIERS } from './ranking';
import { isExample } from './traits';
import { inTurns, isLongList, isTableRow } from './turns';
import { logOddsOf } from './worth/odds';

/** So few facts are not worth taking apart, and a ban among them needs the others to be understood. */
const MAX_SMALL_LINES = 8;
/** In a longer section, what stands under each label stands for itself. */
const MAX_SECTION_LINES = 20;
/** The lines that explain a rule outlast facts that are as likely to be wanted. */
const WORTH_OF_EXPLAINING = 1;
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
  const partsOfMany = isProcedure ? partsOfProcedure : partsOfFacts;
  return [
    ...passages.filter(isApart).map((part) => withLikelyRaised(part)),
    ...(isSmall ? partsOfFew : partsOfMany)(facts),
  ];
}

function standsAlone({ members, members: [first], tier }: Part): boolean {
  const isEntry = first?.isLink && (first.entry.block.kind !== 'row' || first.notes.length > 0);
  const isOwnLine = isEntry || (first?.isRecord && first.opensWithDate && tier !== 'standing');
  return isOwnLine || tier === 'frame' || tier === 'pinned' || members.some(({ entry }) => isExample(entry));
}

/** A rule among a few facts is left without them only when facts that are wanted more would have to move instead. */
function partsOfFew(facts: readonly Part[]): Part[] {
  const join = (all: readonly Part[]): Part | Part[] => {
    const rules = all.filter(({ tier }) => tier === 'standing');
    const rest = all.filter(({ tier }) => tier !== 'standing');
    if (rules.length === 0 || rest.length === 0) return asOne(all);
    const { members, tier } = asOne(rest);
    const worth = logOddsOf(meanChanceOf(rest)) + WORTH_OF_EXPLAINING;
    return [asOne(rules), { members, tier: tier === 'past' ? 'ordinary' : tier, worth }];
  };
  return joined(facts, () => 'all', join).map((part) => withLikelyRaised(part));
}

/** A step is judged by its whole procedure, which moves as one if it can, and else from its end. */
function partsOfProcedure(facts: readonly Part[]): Part[] {
  const steps = joined(facts, (part) => `${headingOf(part)?.start} ${part.tier}`);
  const chance = meanChanceOf(facts);
  return inTurns(
    joined(steps, ({ tier }) => tier)
      .map((part) => withLikelyRaised(part, chance))
      .reverse(),
  );
}

/** They move by their section, by their labels, or by the items of a long list, whichever is small enough. */
function partsOfFacts(facts: readonly Part[]): Part[] {
  const lists = [...groupBy(facts, headingOf).values()];
  const short = lists
    .filter((list) => !isLongList(list))
    .flatMap((list) => joined(list, ({ tier }) => tier))
    .map((part) => withLikelyRaised(part));
  return [
    ...(linesIn(membersOf(facts)) > MAX_SECTION_LINES ? short : joined(short, ({ tier }) => tier)),
    ...lists.filter(isLongList).flatMap(partsOfLongList),
  ];
}

/** A list leaves by its least wanted items, and prose or a table from its end. */
function partsOfLongList(list: readonly Part[]): Part[] {
  const isItem = ({ members: [first], tier }: Part): boolean => tier !== 'past' && first?.entry.block.kind === 'item';
  const chanceOfTable = meanChanceOf(list.filter(isTableRow));
  const parts = joined(list, (part) => (isItem(part) ? undefined : part.tier)).map((part) =>
    withLikelyRaised(part, isTableRow(part) ? chanceOfTable : undefined),
  );
  return inTurns(list.some(isItem) ? parts.sort(byLeaving) : parts.reverse());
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
