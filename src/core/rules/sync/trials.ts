import { readBody } from '../../model/markdown';
import { readText, realOf, type World } from '../../model/world';
import { Draft } from '../../plan/draft';
import { appendBlock } from '../../text/lines';
import type { Slot } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import { MAX_HAND_WRITTEN_UNITS } from '../limits';
import type { Delivery } from './delivery';
import { hiddenBetween, type Survey } from './survey';

/** Above the usual limit of every host. */
const MAX_PROBE_UNITS = 40_000;

/** Which files an agent reads depends on which of a few others have text: the switches. This is one such state, tried out. */
export interface Trial {
  readonly world: World;
  readonly switchedOn: readonly Slot[];
  /** How often each agent reads each slot. */
  readonly times: ReadonlyMap<Slot, readonly number[]>;
}

/** The states of the switches that hide no file, tried out one round at a time. */
export class Trials {
  readonly switches: readonly Slot[];
  private readonly rounds: Trial[][] = [];
  /** What hides a file does so in any larger set too. */
  private readonly hiding: (readonly Slot[])[] = [];

  constructor(
    private readonly survey: Survey,
    private readonly before: Delivery,
    private readonly slots: readonly Slot[],
    /** About how long the block will be. */
    private readonly units: number,
  ) {
    const { world } = before;
    this.switches = slots.filter(
      ({ mayHide, path }) => mayHide && readBody(world.parser, readText(world, path) ?? '').text.trim() === '',
    );
  }

  static roundOf(switchedOn: readonly Slot[]): number {
    return Math.max(0, ...switchedOn.map(({ round = 0 }) => round));
  }

  upTo(round: number): Trial[] {
    const { switches, rounds } = this;
    while (rounds.length <= round) {
      const states = Array.from({ length: 2 ** switches.length }, (_, bits) =>
        switches.filter((_, at) => bits & (1 << at)),
      );
      rounds.push(
        states.filter((state) => Trials.roundOf(state) === rounds.length).flatMap((state) => this.tryOut(state) ?? []),
      );
    }
    return rounds.slice(0, round + 1).flat();
  }

  /** Puts text in every slot, and sees who reads what. */
  private tryOut(switchedOn: readonly Slot[]): Trial | undefined {
    const { survey, before, switches, hiding } = this;
    if (hiding.some((set) => set.every((slot) => switchedOn.includes(slot)))) return undefined;
    const draft = new Draft(before.world);
    const slots = this.slots.filter((slot) => !switches.includes(slot) || switchedOn.includes(slot));
    for (const slot of slots) {
      const { path, header = '', companion } = slot;
      const text = draft.read(path) ?? header;
      // A slot gets the same text in every trial, so that it is parsed once.
      const probe = `Slot ${this.slots.indexOf(slot)}.`.padEnd(Math.min(this.units, MAX_PROBE_UNITS), '.');
      // Only a file with broken markers is longer, and nothing will be written to that.
      if (text.length <= MAX_HAND_WRITTEN_UNITS) draft.write(realOf(before.world, path), appendBlock(text, probe));
      companion?.attach(draft, new Set());
    }
    const { world } = draft;
    const reading = survey.reading(world);
    if (hiddenBetween(world, before.reading, reading).length > 0) {
      hiding.push(switchedOn);
      return undefined;
    }
    const always = new Set(slots.filter(({ scoped }) => !scoped).map(({ path }) => identityOf(world, path)));
    const seen = [...reading.values()].map((all) => {
      const reads = all
        .filter(({ later }) => !later)
        .map((read) => ({ ...read, identity: identityOf(world, read.path) }));
      // A file that would be cut off serves an agent only if no other can.
      const whole = reads.filter(({ cut }) => !cut);
      return whole.some(({ identity }) => always.has(identity)) ? whole : reads;
    });
    const timesOf = ({ path, scoped }: Slot): number[] => {
      const identity = identityOf(world, path);
      return seen.map((reads) => reads.filter((read) => read.identity === identity && (scoped || !read.scoped)).length);
    };
    return { world, switchedOn, times: new Map(slots.map((slot) => [slot, timesOf(slot)])) };
  }
}
