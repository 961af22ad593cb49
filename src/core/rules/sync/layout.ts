import { readBody } from '../../model/markdown';
import { readText, realOf, type World } from '../../model/world';
import { Draft } from '../../plan/draft';
import { appendBlock } from '../../text/lines';
import { checksum } from '../block';
import { narrows, portable } from '../globs';
import type { Companion, OwnFile, Slot } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import { isFor } from '../rule';
import { byCost, type Cover, cover, type Group, type Option, type Standing } from './cover';
import type { Delivery } from './delivery';
import { hiddenBetween, type Reader, type Survey } from './survey';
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

/** Which files an agent reads depends on which of a few others exist. This is one such state, tried out. */
interface Trial {
  readonly world: World;
  readonly switchedOn: readonly Slot[];
  readonly times: ReadonlyMap<Slot, readonly number[]>;
}

/** The files that give each chosen agent each rule once, and hide nothing. Of equally good ones, those in use stay. */
export function chooseLayout(job: Job): Layout {
  const { survey, base, wanted } = job;
  if (wanted.length === 0 || job.chosen.length === 0) return new Map();
  const delivery = survey.delivery(base);
  const groups = groupsOf(job, delivery);
  const switches = job.slots
    .map(({ slot }) => slot)
    .filter(({ mayHide, path }) => mayHide && readBody(base.parser, readText(base, path) ?? '').text.trim() === '');
  const states = Array.from({ length: 2 ** switches.length }, (_, bits) =>
    switches.filter((_, at) => bits & (1 << at)),
  );
  const trialsOf = (lastResort: boolean): Trial[] =>
    states
      .filter((switchedOn) => switchedOn.some((slot) => slot.lastResort) === lastResort)
      .flatMap((switchedOn) => tryOut(job, delivery, switches, switchedOn) ?? []);
  const usual = trialsOf(false);
  let further: Trial[] | undefined;
  const scopes = survey.readers.map((reader) => survey.slots(reader, base).some(({ scoped }) => scoped));

  const bestOf = (trials: readonly Trial[], holders: ReadonlySet<string>): Cover<Choice> | undefined =>
    trials
      .map((trial) => ({ trial, ...coverIn(job, trial, [...groups.keys()], holders, scopes) }))
      .filter(({ trial, picks }) => trial.switchedOn.every((slot) => picks.flat().some((pick) => pick.slot === slot)))
      .sort((a, b) => byCost(a.cost, b.cost))
      .find(({ trial }) => trial.switchedOn.length === 0 || job.allows(trial.world));
  const layoutFor = (holders: ReadonlySet<string>): Layout => {
    const first = bestOf(usual, holders);
    const isSettled =
      first?.isFaultless && !switches.some((slot) => slot.lastResort && holders.has(identityOf(base, slot.path)));
    if (!isSettled) further ??= trialsOf(true);
    const { picks = [] } = (isSettled ? first : bestOf([...usual, ...(further ?? [])], holders)) ?? {};
    const slotsOf = new Map([...groups.values()].flatMap((rules, at) => rules.map((rule) => [rule, picks[at] ?? []])));
    const layout = new Map<string, Planned>();
    for (const rule of wanted) {
      for (const { slot } of slotsOf.get(rule) ?? []) {
        const file = fileFor(slot, rule);
        const identity = identityOf(base, file.path);
        if (!layout.has(identity)) layout.set(identity, { ...file, path: realOf(base, file.path), rules: [] });
        layout.get(identity)?.rules.push(rule);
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
  const byKey = new Map<string, Wanted[]>();
  for (const one of wanted) {
    const served = survey.readers.map((reader) => delivery.of(reader, one).length > 0);
    const standings = survey.readers.map((reader, at): Standing => {
      const meant = isFor(one.rule, reader.host.id);
      if (chosen.includes(reader)) return meant ? 'due' : 'barred';
      return !meant || served[at] || dropped.includes(reader) ? 'spared' : 'indifferent';
    });
    const key = JSON.stringify({ scoped: narrows(one.rule.paths), standings, served });
    byKey.set(key, [...(byKey.get(key) ?? []), one]);
  }
  return new Map(
    [...byKey].map(([key, rules]) => [{ ...(JSON.parse(key) as Omit<Group, 'size'>), size: rules.length }, rules]),
  );
}

/** Puts a line in every slot, and sees who reads what. Undefined if that hides a file. */
function tryOut(job: Job, before: Delivery, switches: readonly Slot[], switchedOn: readonly Slot[]): Trial | undefined {
  const { survey, base } = job;
  const draft = new Draft(base);
  const slots = job.slots
    .map(({ slot }) => slot)
    .filter((slot) => !switches.includes(slot) || switchedOn.includes(slot));
  for (const [at, { path, header = '', companion }] of slots.entries()) {
    draft.write(realOf(base, path), appendBlock(draft.read(path) ?? header, `Slot ${at}.`));
    companion?.attach(draft, new Set());
  }
  const { world } = draft;
  const reading = survey.reading(world);
  if (hiddenBetween(world, before.reading, reading).length > 0) return undefined;
  const seen = [...reading.values()].map((reads) =>
    reads.filter(({ later }) => !later).map((read) => ({ ...read, path: identityOf(world, read.path) })),
  );
  const timesOf = ({ path, scoped }: Slot): number[] => {
    const identity = identityOf(world, path);
    return seen.map((reads) => reads.filter((read) => read.path === identity && (scoped || !read.scoped)).length);
  };
  return { world, switchedOn, times: new Map(slots.map((slot) => [slot, timesOf(slot)])) };
}

function coverIn(
  { base, slots, wanted }: Job,
  { switchedOn, times }: Trial,
  groups: readonly Group[],
  holders: ReadonlySet<string>,
  scopes: readonly boolean[],
): Cover<Choice> {
  const options = slots.flatMap(({ slot, rank }): Choice[] => {
    const own = times.get(slot);
    if (!own) return [];
    const files = slot.scoped
      ? wanted.filter(({ rule }) => rule.paths?.length).map((rule) => fileFor(slot, rule))
      : [slot];
    const inUse = files.some(({ path }) => holders.has(identityOf(base, path)));
    const price = [Number(!inUse), slot.companion ? 2 : 1, Number(!base.files.stat(slot.path)), rank];
    return [{ slot, times: own, scoped: slot.scoped !== undefined, price }];
  });
  return cover(
    groups,
    options,
    options.filter(({ slot }) => switchedOn.includes(slot)),
    scopes,
  );
}

const scopedFiles = new WeakMap<Wanted, Map<Slot, Omit<Planned, 'rules'>>>();

/** The name of a scoped file follows from its globs, so its header never has to be rewritten. */
function fileFor(slot: Slot, one: Wanted): Omit<Planned, 'rules'> {
  if (!slot.scoped) return slot;
  const known = scopedFiles.get(one) ?? new Map<Slot, Omit<Planned, 'rules'>>();
  scopedFiles.set(one, known);
  const { paths: scope = [] } = one.rule;
  if (!known.has(slot)) {
    const globs = portable(scope);
    const words = globs[0]?.pattern.toLowerCase().match(/[a-z\d]{1,20}/g) ?? [];
    known.set(slot, {
      ...slot.scoped([...words.slice(0, 3), checksum(JSON.stringify(globs))].join('-'), globs),
      scope,
    });
  }
  return known.get(slot) ?? slot;
}
