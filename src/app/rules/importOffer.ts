import { Refusal } from '../../core/refusal';
import { type Candidate, type Candidates, findCandidates } from '../../core/rules/importing/candidates';
import type { Left } from '../../core/rules/importing/found';
import type { Place } from '../../core/rules/place';
import { Scope } from '../changes/scope';
import type { Snapshot } from '../snapshot';
import { importInto } from './importPlanning';
import { ImportTrials } from './importTrials';

/** Without the rules that one try leaves, others may have to stay too. That seldom goes on for long. */
const MAX_TRIES = 4;

export interface Offer extends Candidates {
  /** What is not offered since the result would be worse. */
  readonly notes: readonly string[];
}

/** The rules that move if the user picks them all. The very import that a pick would plan is tried out to find them. */
export function offerOf(snapshot: Snapshot, start: string, place: Place, files: readonly string[] = []): Offer {
  const { facts } = snapshot;
  const found = findCandidates({ place, outside: facts, start, files });
  const left: Left[] = [];
  const notes: string[] = [];
  let candidates: readonly Candidate[] = found.candidates;
  try {
    for (let tries = 0; tries < MAX_TRIES && candidates.length > 0; tries++) {
      const trials = new ImportTrials(place, facts, found, files.length > 0 ? 'named' : 'picked');
      const imported = importInto(new Scope(snapshot, start), place, trials, candidates);
      if (imported.kept.length === candidates.length) break;
      const ids = new Set(imported.kept.map(({ id }) => id));
      candidates = candidates.filter(({ id }) => ids.has(id));
      left.push(...trials.left);
      notes.push(...imported.notes);
    }
  } catch (error) {
    // What stops the whole import, such as an edited block, is no fault of a rule. The pick meets it, and has the remedy.
    if (!(error instanceof Refusal)) throw error;
  }
  return { ...found, candidates, left: [...left, ...found.left], notes };
}
