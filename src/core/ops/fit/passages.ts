// Joins the blocks that cannot be understood without each other, whatever their ranks.
import { groupBy } from '../../lists';
import type { Entry } from '../../model/entries';
import { ancestorsOf } from '../../text/blocks';
import { REFERS_BACK } from './cues';
import { asOne, headingOf, isHardlyMissed, joined, type Part } from './joining';
import type { Ranked } from './ranking';

/** In a list with fewer dated lines, one without a date is a fact of its own. */
const MIN_DAYS_OF_LOG = 5;
const RULE = /^ {0,3}([-*_])(?: ?\1){2,}\s*$/;

export function passagesOf(ranked: readonly Ranked[]): Part[] {
  return withSequels(joined(withEmptyHeadings(withContinuations(ranked)), passageKeys(), asPassage));
}

/** One "do not" in a report that hardly anyone would miss does not keep the whole report in view. */
function asPassage(parts: readonly Part[]): Part[] {
  const whole = asOne(parts);
  if (whole.tier !== 'standing' || !isHardlyMissed(whole)) return [whole];
  return [...groupBy(parts, ({ tier }) => tier === 'standing').values()].map(asOne);
}

/** A paragraph that opens with "This" goes with what it explains, and a line between two days of a log with the day above. */
function withSequels(parts: readonly Part[]): Part[] {
  const betweenDays = linesBetweenDays(parts.flatMap(({ members }) => members.slice(0, 1)));
  const isSequel = ({ members, members: [first] }: Part): boolean =>
    first !== undefined &&
    !first.isLink &&
    (betweenDays.has(first) || (first.entry.block.kind === 'text' && REFERS_BACK.test(first.words))) &&
    !members.some(({ isFirm }) => isFirm);
  const result: (Part & { members: Ranked[] })[] = [];
  for (const part of parts) {
    const last = result.at(-1);
    if (last && last.tier !== 'frame' && isSequel(part) && headingOf(last) === headingOf(part))
      last.members.push(...part.members);
    else result.push({ ...part, members: [...part.members] });
  }
  return result;
}

function linesBetweenDays(lines: readonly Ranked[]): Set<Ranked> {
  const isDay = ({ opensWithDate }: Ranked): boolean => opensWithDate;
  return new Set(
    [...groupBy(lines, ({ entry }) => entry.block.parent).values()]
      .filter((list) => list.filter(isDay).length >= MIN_DAYS_OF_LOG)
      .flatMap((list) => list.slice(list.findIndex(isDay), list.findLastIndex(isDay)))
      .filter(({ written }) => written === undefined),
  );
}

/** A horizontal rule goes with what it closes, and the rest of a sentence with its start. */
function withContinuations(ranked: readonly Ranked[]): Part[] {
  const parts: Part[] = [];
  for (const own of ranked) {
    const part = { members: [own], tier: own.tier, worth: own.worth };
    const last = parts.pop();
    if (!last) parts.push(part);
    else if (RULE.test(own.entry.text) && last.members.length === 1)
      parts.push({ ...last, members: [...last.members, own] });
    else if (isWrappedAtPlus(last.members.at(-1)?.entry, own.entry)) parts.push(asOne([last, part]));
    else parts.push(last, part);
  }
  return parts;
}

/** Markdown takes the second line of "tests" and "+ docs" for an item. */
function isWrappedAtPlus(above: Entry | undefined, { text, block }: Entry): boolean {
  return above?.block.kind === 'text' && above.block.end === block.start && text.startsWith('+ ');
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
