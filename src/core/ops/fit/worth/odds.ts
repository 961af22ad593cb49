import { remember } from '../../../lists';
import learnt from './weights.json';
import type { Clues } from './wording';

const WEIGHTS: Readonly<Record<string, number>> = learnt;

/** Gives the logarithm of the odds that an owner wants a block with these clues in view: 0 is as likely as not. */
export function weigher(): (groups: readonly Clues[]) => number {
  const known = new Map<Clues, number>();
  return (groups) =>
    groups.reduce((sum, clues) => sum + remember(known, clues, () => weightOf(clues)), WEIGHTS.base ?? 0);
}

export function chanceOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logOddsOf(chance: number): number {
  return Math.log(chance / (1 - chance));
}

function weightOf(clues: Clues): number {
  let sum = 0;
  for (const [name, figure] of clues) sum += (WEIGHTS[name] ?? 0) * figure;
  return sum;
}
