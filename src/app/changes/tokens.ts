import type { Plan } from '../../core/plan/plan';
import { Refusal } from '../../core/refusal';
import { hashOf } from '../../host/hash';

/** Stands for what a preview has shown. */
export function tokenOf(shown: unknown): string {
  return hashOf(JSON.stringify(shown)).slice(0, 12);
}

export function tokenOfPlan({ changes }: Pick<Plan, 'changes'>): string {
  return tokenOf(changes.map(({ path, before, after }) => [path, before && hashOf(before), after && hashOf(after)]));
}

/** `expect` is the token of a preview, if one was given. `consequence` is a clause for the refusal. */
export function requireAsPreviewed(token: string, expect: string | undefined, consequence: string): void {
  if ((expect ?? token) !== token)
    throw new Refusal('stale', `Memory has changed since this preview, ${consequence}. Preview it again.`);
}
