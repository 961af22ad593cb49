import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

/** One actor's own series of choices. A seed repeats them, though not how the actors' steps fall between each other. */
export function chance(actor) {
  let draws = 0;
  const share = () =>
    createHash('sha256').update(`${process.env.SEED} ${actor} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    share,
    pick: (list) => list[Math.floor(share() * list.length)],
    pause: (least, most) => sleep(least + share() * (most - least)),
  };
}
