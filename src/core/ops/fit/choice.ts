// Chooses the fewest steps that reach a goal. What a step saves depends on the headings, the blank lines and the
// pointers that come and go with it, so each choice is laid out and measured.
import { membersOf, type Part } from './joining';
import type { Step } from './steps';

/** So many moves are tried in place of the last, and so many are tried to be taken back. */
const MAX_TRIES = 12;
/** Each try goes through the whole index. Where so much has to move, a few lines more make no difference. */
const MAX_REFINED_MOVES = 300;
/** Parts whose worth differs by less are missed about as much. */
const SAME_WORTH = 0.3;

/** How much room some steps leave. Below 0 they do not reach the goal. */
type Room = (steps: readonly Step[]) => number;

/** Undefined if all the steps together do not reach the goal. */
export function fewestOf(steps: readonly Step[], room: Room): Step[] | undefined {
  const reaches = (some: readonly Step[]): boolean => room(some) >= 0;
  // The first shortening and the first move each cost a pointer, so that fewer steps can be enough where more are not.
  const firstMove = steps.findIndex((step) => 'move' in step);
  const enough = [[], steps.slice(0, Math.max(0, firstMove)), steps].find(reaches);
  if (!enough) return undefined;
  const first = shortestStart(enough, reaches);
  const last = first.filter(partOf).length <= MAX_REFINED_MOVES ? partOf(first.at(-1)) : undefined;
  const withoutNeedlessMoves = (chosen: Step[]): Step[] => {
    let [kept, tries] = [chosen, 0];
    for (const step of chosen.filter((own) => last && partOf(own)?.tier === last.tier).reverse()) {
      const others = kept.filter((other) => other !== step);
      if (!isInTurn(others)) continue;
      if (reaches(others)) kept = others;
      if (++tries === MAX_TRIES) break;
    }
    return kept;
  };

  const lean = last ? withoutNeedlessMoves(withSmallestLast(first, steps, room)) : first;
  const moves = lean.filter((step) => 'move' in step);
  const moved = new Set(moves.flatMap(({ move }) => move.members));
  const shortenings = lean.filter((step) => 'shorten' in step && !moved.has(step.shorten));
  const needed = shortestStart(shortenings, (some) => reaches([...moves, ...some]));
  // Without any shortening there is one pointer less, and so room for one more line.
  return moves.length + needed.length < lean.length ? withoutNeedlessMoves([...moves, ...needed]) : lean;
}

/** The fewest items from the start that are enough, or else all. */
export function shortestStart<T>(items: readonly T[], isEnough: (some: readonly T[]) => boolean): T[] {
  let tooFew = -1;
  let enough = items.length;
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (isEnough(items.slice(0, middle))) enough = middle;
    else tooFew = middle;
  }
  return items.slice(0, enough);
}

/** A small section may do in place of the large one that was next in line. */
function withSmallestLast(chosen: Step[], steps: readonly Step[], room: Room): Step[] {
  const last = partOf(chosen.at(-1));
  if (!last || last.members.length === 1) return chosen;
  const rivals = steps.slice(chosen.length - 1, chosen.length + MAX_TRIES).filter((step) => {
    const part = partOf(step);
    return part?.tier === last.tier && part.worth - last.worth <= SAME_WORTH;
  });
  const tried = rivals
    .map((step) => chosen.with(-1, step))
    .filter(isInTurn)
    .map((own) => ({ own, left: room(own) }));
  return tried.filter(({ left }) => left >= 0).sort((a, b) => a.left - b.left)[0]?.own ?? chosen;
}

function isInTurn(steps: readonly Step[]): boolean {
  const parts = steps.flatMap((step) => partOf(step) ?? []);
  const moved = new Set(membersOf(parts));
  return parts.every(({ follows }) => !follows || moved.has(follows));
}

function partOf(step: Step | undefined): Part | undefined {
  return step && 'move' in step ? step.move : undefined;
}
