import { setImmediate as nextTurn } from 'node:timers/promises';

/** Long work that yields wherever it can be put down. */
export type Steps<T = void> = Generator<undefined, T, undefined>;

const TURN_MILLISECONDS = 8;

export function atOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets requests be answered, and locks be renewed, in between. */
export async function inTurns<T>(steps: Steps<T>): Promise<T> {
  for (let since = performance.now(); ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - since < TURN_MILLISECONDS) continue;
    await nextTurn();
    since = performance.now();
  }
}

/** Says whether the steps were taken to their end. */
export function* asLongAs(isWanted: () => boolean, steps: Steps): Steps<boolean> {
  while (isWanted()) {
    if (steps.next().done) return true;
    yield;
  }
  return false;
}
