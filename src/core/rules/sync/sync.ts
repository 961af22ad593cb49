import type { World } from '../../model/world';
import { Draft } from '../../plan/draft';
import type { Plan } from '../../plan/plan';
import { refusalFor } from '../fault';
import type { Slot } from '../hosts/host';
import { foundHosts } from '../hosts/hosts';
import { identityOf } from '../hosts/reading';
import { type RuleList, readList, requireList } from '../list';
import type { Place } from '../place';
import { HOST_IDS } from '../rule';
import { Blocks } from './blocks';
import { findHolders, type Holder, withHeaderChecked } from './holders';
import { type Layout, type Planned, sumOf } from './layout';
import { type Brief, type Placing, placeRules } from './placing';
import { readRecord, type SyncRecord, writeRecord } from './record';
import { extraNames, type Outside, Survey } from './survey';
import { type Held, mirrored, wantedFrom } from './wanted';

export interface Choice {
  /** Hosts to add to the recorded ones. Without a record or any of these, those that are found or that a rule names. */
  readonly tools?: readonly string[];
  readonly drop?: readonly string[];
  readonly mirror?: boolean;
}

/** A file that holds rules or leads to them, or is going to. */
export interface Target {
  readonly path: string;
  readonly state: 'in-sync' | 'behind' | 'edited' | 'blocked';
  readonly holder?: Holder;
  /** Undefined if the file is to have no block. */
  readonly planned?: Planned;
}

export interface Sync extends Placing, Pick<Brief, 'wanted' | 'chosen' | 'dropped' | 'bare' | 'before'> {
  readonly place: Place;
  readonly list: RuleList;
  readonly record: SyncRecord;
  /** The hosts were found, not chosen. */
  readonly isFirst: boolean;
  readonly held: readonly Held[];
  readonly targets: readonly Target[];
  /** It replaces a block that was edited by hand, so look at `targets` first. */
  readonly plan: Plan;
}

export function planSync(place: Place, outside: Outside, choice: Choice = {}): Sync {
  const { world } = place;
  const old = readRecord(new Draft(world), place);
  const machine = Survey.ofMachine(place, outside, old?.names);
  const before = machine.delivery(world);
  const slots = everySlot(machine);
  const holders = findHolders(place, slots, [...before.reading.values()].flat());
  const [first] = holders.values();
  // With nothing synced, taking one host off must not start a sync for the others.
  const isIdle = !old && !first && choice.drop && !choice.tools;
  const record = recordFor(place, old, isIdle ? { drop: HOST_IDS } : choice);
  const isUnsync = record.tools.length === 0;
  const list: RuleList = isUnsync ? { path: place.listPath, rules: [], strays: [] } : requireList(place);
  if (first && list.source === undefined && !isUnsync && !old?.mirror) {
    const cause = `is missing, but ${first.path} holds its rules. Bring the list back, or unsync to remove them`;
    throw refusalFor(list.path, { cause });
  }

  const blocks = new Blocks(place, holders, slots, record.made);
  const bare = holders.size > 0 || old ? machine.delivery(blocks.trial(new Map())) : before;
  const mirror = record.mirror && !isUnsync ? mirrored(bare.world, place, outside) : { rules: [], held: [] };
  const brief = {
    wanted: [...wantedFrom(world, list), ...mirror.rules],
    chosen: machine.readers.filter(({ host }) => record.tools.includes(host.id)),
    dropped: machine.readers.filter(
      ({ host }) =>
        choice.drop?.includes(host.id) && (old?.tools.includes(host.id) ?? choice.drop.length < HOST_IDS.length),
    ),
    bare,
    before,
  };
  const placing = placeRules({ ...brief, machine, git: outside.git, names: record.names, blocks });
  const { layout, shared } = placing;
  const { draft, made } = blocks.draft(layout);
  const targets = targetsOf(world, draft.toPlan(''), holders, layout);
  // The record is the team's, so it leaves out what was made for personal files.
  if (old || layout.size > 0 || choice.tools)
    writeRecord(draft, place, old, { ...record, made: shared === layout ? made : blocks.draft(shared).made });
  const isFirst = !old && !choice.tools;
  return { ...brief, ...placing, place, list, record, isFirst, held: mirror.held, targets, plan: draft.toPlan('') };
}

/** Refuses broken markers in the usual files at a glance, since planning a sync around them can take seconds. */
export function requireSoundMarkers(place: Place, outside: Outside): void {
  for (const { path, fault } of findHolders(place, everySlot(Survey.ofMachine(place, outside)), []).values())
    if (fault) throw refusalFor(path, fault);
}

function everySlot(machine: Survey): Slot[] {
  const { world } = machine.place;
  return machine.readers.flatMap((reader) => [
    ...machine.slots(reader, world),
    ...machine.slots(reader, world, 'personalSlots'),
  ]);
}

function recordFor(place: Place, old: SyncRecord | undefined, { tools, drop = [], mirror }: Choice): SyncRecord {
  const found = old || tools ? [] : firstHosts(place);
  const named = [...(old?.tools ?? []), ...(tools ?? []), ...found];
  if (!old && named.length === 0) named.push('claude-code');
  const isFresh = (id: string): boolean => !old || (named.includes(id) && !old.tools.includes(id));
  const now = place.scope === 'project' ? extraNames(place.world) : {};
  const names = HOST_IDS.map((id) => [id, (isFresh(id) ? now : old?.names)?.[id] ?? []] as const);
  return {
    tools: HOST_IDS.filter((id) => named.includes(id) && !drop.includes(id)),
    mirror: mirror ?? old?.mirror ?? false,
    names: Object.fromEntries(names.filter(([, own]) => own.length > 0)),
    made: old?.made ?? [],
  };
}

/** Those that are found, or else Claude Code, and any that a rule names. */
function firstHosts(place: Place): string[] {
  const found = foundHosts(place);
  const named = readList(place).rules.flatMap(({ off, tools = [] }) => (off ? [] : tools));
  return [...(found.length > 0 ? found : ['claude-code']), ...named];
}

function targetsOf(world: World, { changes }: Plan, holders: ReadonlyMap<string, Holder>, layout: Layout): Target[] {
  const changed = new Map(changes.map(({ path }) => [identityOf(world, path), path]));
  return [...new Set([...layout.keys(), ...holders.keys(), ...changed.keys()])].map((identity) => {
    const planned = layout.get(identity);
    const holder = withHeaderChecked(holders.get(identity), planned?.header);
    const { block, fault } = holder ?? {};
    // The same change, made by hand in both places, loses nothing.
    const edited = block?.edited && block.sum !== sumOf(planned);
    const state = fault ? 'blocked' : edited ? 'edited' : changed.has(identity) ? 'behind' : 'in-sync';
    return { path: holder?.path ?? planned?.path ?? changed.get(identity) ?? '', state, holder, planned };
  });
}
