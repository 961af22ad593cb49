import { Draft } from '../../plan/draft';
import type { Plan } from '../../plan/plan';
import { refusalFor } from '../fault';
import type { Slot } from '../hosts/host';
import { foundHosts } from '../hosts/hosts';
import { type RuleList, readList, requireList } from '../list';
import { findMirrors, mirrorFiles, type SavedMirror } from '../mirrors/mirrorFiles';
import { type Mirroring, NO_MIRRORING, planMirrors } from '../mirrors/planMirrors';
import type { Place } from '../place';
import { HOST_IDS } from '../rule';
import { fingerprintsOf } from '../written';
import { Blocks } from './blocks';
import { entriesIn } from './delivery';
import { findHolders, type Holder } from './holders';
import { type Brief, type Placing, placeRules } from './placing';
import { isMirroring, readRecord, type SyncRecord, writeRecord } from './record';
import { extraNames, type Outside, Survey } from './survey';
import { type Target, targetsOf } from './targets';
import { wantedFrom } from './wanted';

export interface Choice {
  /** Hosts to add to the recorded ones. Without a record or any of these, those that are found or that a rule names. */
  readonly tools?: readonly string[];
  readonly drop?: readonly string[];
  /** False ends either kind of mirroring. */
  readonly mirror?: boolean;
  readonly mirrorScoped?: boolean;
  /** Rule files to add to those that are not mirrored, and to those that are only pointed to. */
  readonly unmirrored?: readonly string[];
  readonly pointedTo?: readonly string[];
}

export interface Sync extends Placing, Pick<Brief, 'wanted' | 'chosen' | 'dropped' | 'bare' | 'before'> {
  readonly place: Place;
  readonly list: RuleList;
  readonly record: SyncRecord;
  /** The hosts were found, not chosen. */
  readonly isFirst: boolean;
  readonly mirroring: Mirroring;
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
  const reads = [...before.reading.values()].flat();
  const holders = findHolders(place, slots, reads);
  const saved = findMirrors(place, reads, isMirroring(old));
  const [first] = holders.values();
  // With nothing synced, taking one host off must not start a sync for the others.
  const isIdle = !old && !first && choice.drop && !choice.tools;
  const record = recordFor(place, old, isIdle ? { drop: HOST_IDS } : choice);
  const isUnsync = record.tools.length === 0;
  const list: RuleList = isUnsync ? { path: place.listPath, rules: [], strays: [] } : requireList(place);
  if (first && list.source === undefined && !isUnsync && !isMirroring(old)) {
    const cause = `is missing, but ${first.path} holds its rules. Bring the list back, or unsync to remove them`;
    throw refusalFor(list.path, { cause });
  }

  const cleared = new Blocks(place, holders, slots, record.made, new Map(saved.map(({ path }) => [path, null])));
  const bare = holders.size + saved.length > 0 || old ? machine.delivery(cleared.trial(new Map())) : before;
  const chosen = machine.readers.filter(({ host }) => record.tools.includes(host.id));
  const mirroring = isMirroring(record)
    ? planMirrors(
        { ...place, world: bare.world },
        outside,
        machine.ofTeam(record.names, []),
        chosen,
        record,
        sourcesInStep(place, saved, holders),
      )
    : NO_MIRRORING;
  const mirrors = mirrorFiles(place, saved, mirroring.mirrors);
  const blocks = cleared.withMirrors(
    new Map(mirrors.flatMap(({ path, text, fault }) => (fault ? [] : [[path, text]]))),
  );
  const brief = {
    wanted: [...wantedFrom(world, list), ...mirroring.wanted],
    chosen,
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
  const targets = targetsOf(world, draft.toPlan(''), holders, layout, mirrors);
  // The record is the team's, so it leaves out what was made for personal files.
  if (old || layout.size + mirrors.length > 0 || (choice.tools && !choice.mirrorScoped)) {
    const isInStep = targets.every(({ state }) => state === 'in-sync');
    writeRecord(draft, place, old, {
      ...record,
      made: shared === layout ? made : blocks.draft(shared).made,
      written: isInStep
        ? record.written
        : fingerprintsOf([...shared.values()].map(({ rules }) => rules.map(({ entry }) => entry))),
    });
  }
  const isFirst = !old && !choice.tools;
  return { ...brief, ...placing, place, list, record, isFirst, mirroring, targets, plan: draft.toPlan('') };
}

/** Refuses broken markers in the usual files at a glance, since planning a sync around them can take seconds. */
export function requireSoundMarkers(place: Place, outside: Outside): void {
  for (const { path, fault } of findHolders(place, everySlot(Survey.ofMachine(place, outside)), []).values())
    if (fault) throw refusalFor(path, fault);
}

/** The names of the rule files that have a mirror or a line in a block. */
function sourcesInStep(
  { world }: Place,
  saved: readonly SavedMirror[],
  holders: ReadonlyMap<string, Holder>,
): Set<string> {
  const entries = [...holders.values()].flatMap(({ text, block }) => (block ? entriesIn(world, text, block) : []));
  return new Set([...saved.map(({ stamp }) => stamp.source), ...entries.flatMap(({ name }) => name ?? [])]);
}

function everySlot(machine: Survey): Slot[] {
  const { world } = machine.place;
  return machine.readers.flatMap((reader) => [
    ...machine.slots(reader, world),
    ...machine.slots(reader, world, 'personalSlots'),
  ]);
}

function recordFor(place: Place, old: SyncRecord | undefined, choice: Choice): SyncRecord {
  const { tools, drop = [], mirror = old?.mirror ?? false } = choice;
  const isEnded = choice.mirror === false;
  const found = old || tools ? [] : firstHosts(place);
  const named = [...(old?.tools ?? []), ...(tools ?? []), ...found];
  if (!old && named.length === 0) named.push('claude-code');
  const isFresh = (id: string): boolean => !old || (named.includes(id) && !old.tools.includes(id));
  const now = place.scope === 'project' ? extraNames(place.world) : {};
  const names = HOST_IDS.map((id) => [id, (isFresh(id) ? now : old?.names)?.[id] ?? []] as const);
  const filesIn = (key: 'unmirrored' | 'pointedTo'): string[] =>
    isEnded ? [] : [...new Set([...(old?.[key] ?? []), ...(choice[key] ?? [])])];
  return {
    tools: HOST_IDS.filter((id) => named.includes(id) && !drop.includes(id)),
    mirror,
    mirrorScoped: !mirror && !isEnded && (choice.mirrorScoped ?? old?.mirrorScoped ?? false),
    unmirrored: filesIn('unmirrored'),
    pointedTo: filesIn('pointedTo'),
    names: Object.fromEntries(names.filter(([, own]) => own.length > 0)),
    made: old?.made ?? [],
    written: old?.written ?? {},
  };
}

/** Those that are found, or else Claude Code, and any that a rule names. */
function firstHosts(place: Place): string[] {
  const found = foundHosts(place);
  const named = readList(place).rules.flatMap(({ off, tools = [] }) => (off ? [] : tools));
  return [...(found.length > 0 ? found : ['claude-code']), ...named];
}
