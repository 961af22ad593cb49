import { groupBy, remember } from '../../lists';
import type { World } from '../../model/world';
import { BLOCK_OVERHEAD } from '../blockEdits';
import { checksum } from '../checksum';
import { narrows } from '../globs';
import type { Companion, OwnFile, Slot } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import { isFor } from '../rule';
import { byCost, type Cover, cover, type Group, type Option, type Standing } from './cover';
import type { Delivery } from './delivery';
import { fileFor, filled } from './filling';
import type { Reader, Survey } from './survey';
import { type Trial, Trials } from './trials';
import type { Wanted } from './wanted';

export interface Job {
  readonly survey: Survey;
  /** The files without the blocks that this job is about. */
  readonly base: World;
  readonly wanted: readonly Wanted[];
  readonly chosen: readonly Reader[];
  /** Those that are being unsynced. */
  readonly dropped: readonly Reader[];
  /** Usable ones, with their place in an agent's own order. */
  readonly slots: readonly { readonly slot: Slot; readonly rank: number }[];
  /** The identities of the files that hold a block now. */
  readonly holders: ReadonlySet<string>;
  /** A last say on a state of the files. */
  allows(world: World): boolean;
}

export interface Planned extends OwnFile {
  readonly rules: Wanted[];
  readonly companion?: Companion;
  /** The globs that its header stands for. */
  readonly scope?: readonly string[];
}

/** By the identity of each file. */
export type Layout = ReadonlyMap<string, Planned>;

type Choice = Option & { readonly slot: Slot };
type Prices = ReadonlyMap<Slot, Option['price']>;

/** The files that give each chosen agent each rule once, and hide nothing. Of equally good ones, those in use stay. */
export function chooseLayout(job: Job): Layout {
  const { survey, base, wanted } = job;
  if (wanted.length === 0 || job.chosen.length === 0) return new Map();
  const delivery = survey.delivery(base);
  const groups = groupsOf(job, delivery);
  const trials = new Trials(
    survey,
    delivery,
    job.slots.map(({ slot }) => slot),
    wanted.reduce((units, { entry }) => units + entry.length + 1, BLOCK_OVERHEAD),
  );
  const scopes = survey.readers.map((reader) => survey.slots(reader, base).some(({ scoped }) => scoped));
  const claude = survey.readers.findIndex((reader) => reader.host.id === 'claude-code' && job.chosen.includes(reader));
  const allowed = new Map<Trial, boolean>();
  const isAllowed = (trial: Trial): boolean =>
    remember(allowed, trial, () => trial.switchedOn.length === 0 || job.allows(trial.world));
  const bestFor = (prices: Prices, round: number): Cover<Choice> | undefined => {
    const best = trials
      .upTo(round)
      .map((trial) => ({ trial, ...coverIn(trial, [...groups.keys()], prices, scopes) }))
      .filter(({ trial, picks }) => trial.switchedOn.every((slot) => picks.flat().some((pick) => pick.slot === slot)))
      .sort((a, b) => byCost(a.cost, b.cost))
      .find(({ trial }) => isAllowed(trial));
    return best?.isFaultless || round >= Trials.roundOf(trials.switches) ? best : bestFor(prices, round + 1);
  };
  const layoutFor = (holders: ReadonlySet<string>): Layout => {
    const inUse = trials.switches.filter(({ path }) => holders.has(identityOf(base, path)));
    const { picks = [], pointing = [] } = bestFor(pricesOf(job, holders), Trials.roundOf(inUse)) ?? {};
    const routes = new Map(
      [...groups.values()].flatMap((rules, at) => {
        const route = (picks[at] ?? []).map((pick) => ({
          slot: pick.slot,
          points: pointing[at]?.has(pick) ?? false,
          reachesClaude: Boolean(pick.times[claude]),
        }));
        return rules.map((rule) => [rule, route]);
      }),
    );
    return filled(survey.place, base, wanted, routes);
  };
  // The next sync starts from this one's files, and has to come to the same.
  let layout = layoutFor(job.holders);
  for (let size = Infinity; layout.size < size; ) [size, layout] = [layout.size, layoutFor(new Set(layout.keys()))];
  return layout;
}

function groupsOf({ survey, wanted, chosen, dropped }: Job, delivery: Delivery): Map<Group, Wanted[]> {
  const byKey = groupBy(wanted, (one) => {
    const served = survey.readers.map((reader) => delivery.of(reader, one).length > 0);
    const standings = survey.readers.map((reader, at): Standing => {
      const meant = isFor(one.rule, reader.host.id);
      // A line that points to a file does no harm to others, and only takes room.
      if (chosen.includes(reader)) return meant ? 'due' : one.pointsTo ? 'spared' : 'barred';
      return (!meant && !one.pointsTo) || served[at] || dropped.includes(reader) ? 'spared' : 'indifferent';
    });
    return JSON.stringify({ scoped: narrows(one.rule.paths), standings, served });
  });
  return new Map(
    [...byKey].map(([key, rules]) => [{ ...(JSON.parse(key) as Omit<Group, 'size'>), size: rules.length }, rules]),
  );
}

function pricesOf({ base, slots, wanted }: Job, holders: ReadonlySet<string>): Prices {
  const scoped = wanted.filter(({ rule }) => rule.paths?.length);
  const isHeld = ({ path }: OwnFile): boolean => holders.has(identityOf(base, path));
  return new Map(
    slots.map(({ slot, rank }) => {
      const inUse = slot.scoped
        ? scoped.some((one) => [false, true].some((isApart) => isHeld(fileFor(slot, one, isApart))))
        : isHeld(slot);
      return [slot, [Number(!inUse), slot.companion ? 2 : 1, Number(!base.files.stat(slot.path)), rank]];
    }),
  );
}

function coverIn(
  { switchedOn, times }: Trial,
  groups: readonly Group[],
  prices: Prices,
  scopes: readonly boolean[],
): Cover<Choice> {
  const options = [...times].map(
    ([slot, own]): Choice => ({ slot, times: own, scoped: slot.scoped !== undefined, price: prices.get(slot) ?? [] }),
  );
  return cover(
    groups,
    options,
    options.filter(({ slot }) => switchedOn.includes(slot)),
    scopes,
  );
}

/** The checksum of the block that a file is to hold. */
export function sumOf(planned: Planned | undefined): string {
  return checksum(planned?.rules.map(({ entry }) => entry).join('\n') ?? '');
}
