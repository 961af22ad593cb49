// A part is what stays or moves as one. These are the ways to weigh parts, and to make one of several.
import { groupBy } from '../../lists';
import { ancestorsOf, type Block } from '../../text/blocks';
import { linesIn, type Ranked, sizeOf, TIERS, type Tier } from './ranking';

/** A longer table, procedure or passage is a collection of facts, each of which stands for itself. */
const MAX_WHOLE_LINES = 30;
const MAX_WHOLE_UNITS = 5000;
/** Lines that are less likely to be wanted are hardly missed. */
const MIN_CHANCE_OF_MISSED = 0.15;

export interface Part {
  readonly members: readonly Ranked[];
  readonly tier: Tier;
  readonly worth: number;
  /** It leaves only after this block has left. */
  readonly follows?: Ranked;
}

/** Makes one part of those with the same key, unless it would be too large. */
export function joined(
  parts: readonly Part[],
  keyOf: (part: Part) => string | undefined,
  join: (group: readonly Part[]) => Part | Part[] = asOne,
): Part[] {
  return [...groupBy(parts, (part) => keyOf(part) ?? part).values()].flatMap((group) => {
    const members = membersOf(group);
    return group.length === 1 || sizeOf(members) > MAX_WHOLE_UNITS || linesIn(members) > MAX_WHOLE_LINES
      ? group
      : join(group);
  });
}

/** It takes the tier of the best of them. */
export function asOne(parts: readonly Part[]): Part {
  const tier = TIERS.findLast((one) => parts.some((part) => part.tier === one)) ?? 'ordinary';
  return { members: membersOf(parts), tier, worth: meanWorthOf(parts.filter((part) => part.tier === tier)) };
}

export function membersOf(parts: readonly Part[]): Ranked[] {
  return parts.flatMap(({ members }) => members);
}

export function meanChanceOf(parts: readonly Part[]): number {
  const members = membersOf(parts);
  return members.reduce((sum, { chance }) => sum + chance, 0) / members.length;
}

export function isHardlyMissed(part: Part): boolean {
  return meanChanceOf([part]) < MIN_CHANCE_OF_MISSED;
}

export function meanWorthOf(parts: readonly Part[]): number {
  return parts.reduce((sum, { worth }) => sum + worth, 0) / parts.length;
}

/** Outermost first. */
export function headingsOver({ members: [first] }: Part): Block[] {
  return first ? ancestorsOf(first.entry.block).filter(({ kind }) => kind === 'heading') : [];
}

/** The nearest heading, which may be a line in bold. */
export function headingOf(part: Part): Block | undefined {
  return headingsOver(part).at(-1);
}
