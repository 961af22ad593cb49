import { groupBy, remember } from '../../lists';
import { realOf, type World } from '../../model/world';
import { BLOCK_OVERHEAD } from '../blockEdits';
import { checksum } from '../checksum';
import { narrows, portable } from '../globs';
import type { Companion, OwnFile, Slot } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import { isFor } from '../rule';
import { byCost, type Cover, cover, type Group, type Option, type Standing } from './cover';
import type { Delivery } from './delivery';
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
    const { picks = [] } = bestFor(pricesOf(job, holders), Trials.roundOf(inUse)) ?? {};
    const slotsOf = new Map([...groups.values()].flatMap((rules, at) => rules.map((rule) => [rule, picks[at] ?? []])));
    const layout = new Map<string, Planned>();
    for (const rule of wanted) {
      for (const { slot } of slotsOf.get(rule) ?? []) {
        const file = fileFor(slot, rule);
        const planned = (): Planned => ({ ...file, path: realOf(base, file.path), rules: [] });
        remember(layout, identityOf(base, file.path), planned).rules.push(rule);
      }
    }
    return layout;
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
      if (chosen.includes(reader)) return meant ? 'due' : 'barred';
      return !meant || served[at] || dropped.includes(reader) ? 'spared' : 'indifferent';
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
      const inUse = slot.scoped ? scoped.some((one) => isHeld(fileFor(slot, one))) : isHeld(slot);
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

/** The name of a scoped file follows from its globs, so its header never has to be rewritten. */
function fileFor(slot: Slot, { rule: { paths: scope = [] } }: Wanted): Omit<Planned, 'rules'> {
  if (!slot.scoped) return slot;
  const globs = portable(scope);
  const words = globs[0]?.pattern.toLowerCase().match(/[a-z\d]{1,20}/g) ?? [];
  return { ...slot.scoped([...words.slice(0, 3), checksum(JSON.stringify(globs))].join('-'), globs), scope };
}

/** The checksum of the block that a file is to hold. */
export function sumOf(planned: Planned | undefined): string {
  return checksum(planned?.rules.map(({ entry }) => entry).join('\n') ?? '');
}
