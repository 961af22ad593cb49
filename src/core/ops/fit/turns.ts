// Gives the parts of a long list, table or procedure their turns to leave, so that what stays of it is of use by itself.
import { groupBy } from '../../lists';
import { shortestStart } from './choice';
import { asOne, meanWorthOf, membersOf, type Part } from './joining';
import { linesIn } from './ranking';

const MAX_LIST_LINES = 12;
/** Fewer lines of a long list are not worth a heading of their own. */
const MIN_REMAINING_LINES = 3;
/** What is missing from a smaller share of a table would seem not to exist. */
const MIN_REMAINING_SHARE = 0.5;

/** Its items each stand for themselves. */
export function isLongList(list: readonly Part[]): boolean {
  return linesIn(membersOf(list)) > MAX_LIST_LINES;
}

export function isTableRow({ members }: Part): boolean {
  return members.every(({ entry }) => entry.block.kind === 'row');
}

/** The parts of each tier leave in this order, so that only the last section to be touched is left in part. A log has its own order. */
export function inTurns(parts: readonly Part[]): Part[] {
  return [...groupBy(parts, ({ tier }) => tier)].flatMap(([tier, own]) => {
    if (tier === 'past') return own;
    const worth = meanWorthOf(own);
    return withRestAsOne(own).map((part, at) => ({ ...part, worth, follows: own[at - 1]?.members[0] }));
  });
}

function withRestAsOne(parts: readonly Part[]): readonly Part[] {
  if (!isLongList(parts)) return parts;
  const least = parts.every(isTableRow) ? MIN_REMAINING_SHARE * linesIn(membersOf(parts)) : MIN_REMAINING_LINES;
  const rest = shortestStart(parts.toReversed(), (some) => linesIn(membersOf(some)) >= least);
  return [...parts.slice(0, -rest.length), asOne(rest)];
}
