import { fullness, usageOf } from '../../model/budget';
import { type Entry, type EntryList, isPinned, overflowNotes } from '../../model/entries';
import type { Memory } from '../../model/memory';
import { latestDateIn, NOTE_TYPES, timeOf, typeInName, writtenAt } from '../../model/notes';
import type { World } from '../../model/world';
import { ancestorsOf } from '../../text/blocks';
import { titleEntry } from '../listEdits';

/** What stays in view first. */
const TIERS = ['frame', 'pinned', 'personal', 'opened', 'other', 'bulky'] as const;

/** One block that takes more of the budget than this would push out dozens of entries. */
const BULKY_SHARE = 0.2;
/** A longer numbered list is a list of facts. */
const MAX_STEPS = 30;
const MAX_INTRODUCTION_SHARE = 0.03;
/** A clone or a copy writes all notes at about one time, in an order that means nothing. */
const TIME_GRAIN_MILLISECONDS = 60_000;

const FEEDBACK_HEADING =
  /^(?:user )?(?:feedback|corrections)(?: (?:and|&|from) .*| notes| rules| memories)?$|^(?:用户)?反馈$|^フィードバック$|^피드백$/i;
const USER_HEADING =
  /^(?:\S+ ){0,2}preferences(?: (?:and|&) .*)?$|^(?:user(?: profile| notes| context)?|about (?:me|the user))$|^用户(?:偏好|信息)?$|^ユーザー|^사용자/i;

export interface Ranked {
  readonly entry: Entry;
  readonly tier: (typeof TIERS)[number];
  readonly type?: string;
}

/** The blocks that stand for themselves, in the order a user would keep them. `keep` holds texts that count as pinned. */
export function rank(world: World, memory: Memory, list: EntryList, keep: string): Ranked[] {
  const notes = new Map(memory.notes.map((note) => [note.path, note]));
  const overflow = new Set(overflowNotes(world, memory).map(({ path }) => path));
  const parents = new Set(list.entries.map(({ block }) => block.parent));
  const definitions = new Map(
    list.entries.map(({ text, references }) => [/^\[([^[\]]+)\]:/.exec(text)?.[1], references]),
  );
  const opens = world.opensIn?.(memory.dir);
  const title = titleEntry(list);
  const introduction = title && list.entries[list.entries.indexOf(title) + 1];

  const tierOf = (entry: Entry, type: string | undefined, opened: number): Ranked['tier'] => {
    const { block, text, references } = entry;
    const share = fullness(usageOf(text));
    const costsNothing =
      memory.owner !== 'subagent' &&
      (block.kind === 'header' || (block.kind === 'comment' && text.trim().endsWith('-->')));
    const introduces =
      entry === introduction && block.kind === 'text' && !parents.has(block) && share <= MAX_INTRODUCTION_SHARE;
    if (costsNothing || entry === title || introduces || (block.kind === 'header' && share < BULKY_SHARE))
      return 'frame';
    if (references.some(({ target }) => overflow.has(target)) && share < BULKY_SHARE) return 'frame';
    if ((isPinned(list, entry) || (keep !== '' && keep.includes(text.trim()))) && share < 0.7) return 'pinned';
    if (share > BULKY_SHARE) return 'bulky';
    return type === 'user' || type === 'feedback' ? 'personal' : opened > 0 ? 'opened' : 'other';
  };

  // Text with neither a note nor a date is as old as what is above it, since Claude adds at the end.
  let time = 0;
  return list.entries
    .map((entry) => {
      const defined = [...entry.text.slice(0, 2000).matchAll(/\]\[([^[\]]+)\]/g)].flatMap(
        ([, label]) => definitions.get(label) ?? [],
      );
      const named = [...entry.references, ...defined].flatMap(({ target }) => notes.get(target) ?? []);
      const written =
        named.length > 0
          ? named.reduce((latest, note) => Math.max(latest, writtenAt(world, note)), -Infinity)
          : timeOf(latestDateIn(entry.text));
      if (!Number.isNaN(written)) time = Math.floor(written / TIME_GRAIN_MILLISECONDS);
      const types = named.flatMap(({ type, name }) => type ?? typeInName(name) ?? []);
      const type = NOTE_TYPES.find((known) => types.includes(known)) ?? types[0] ?? typeByHeading(list, entry);
      const opened = named.reduce((total, { path }) => total + (opens?.of(path).length ?? 0), 0);
      return { entry, type, time, opened, tier: tierOf(entry, type, opened) };
    })
    .filter(
      ({ entry, tier }) =>
        !parents.has(entry.block) || entry.references.length > 0 || tier === 'frame' || tier === 'pinned',
    )
    .sort(
      (a, b) =>
        TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) ||
        b.opened - a.opened ||
        b.time - a.time ||
        b.entry.block.start - a.entry.block.start,
    );
}

/** Half a procedure misleads, so numbered steps stay only if they all do. */
export function withWholeProcedures({ entries }: EntryList, best: readonly Ranked[]): Set<Ranked> {
  const isStep = (entry?: Entry): boolean => entry?.references.length === 0 && /^\d+[.)] /.test(entry.text);
  const staying = new Set(best.map(({ entry }) => entry));
  const broken = new Set<Entry>();
  let steps: Entry[] = [];
  for (const entry of [...entries, undefined]) {
    if (entry && isStep(entry)) steps.push(entry);
    else if (steps.length > 0) {
      if (steps.length <= MAX_STEPS && !steps.every((step) => staying.has(step)))
        for (const step of steps) broken.add(step);
      steps = [];
    }
  }
  return new Set(best.filter(({ entry, tier }) => tier === 'pinned' || !broken.has(entry)));
}

/** Only a heading that says no more than this. "Feedback widget" is a feature. */
function typeByHeading({ text }: EntryList, { block }: Entry): string | undefined {
  const headings = ancestorsOf(block)
    .filter(({ level = 0 }) => level > 1)
    .map(({ start, end }) =>
      text
        .slice(start, Math.min(end, start + 100))
        .replace(/[^\p{L}&]+/gu, ' ')
        .trim(),
    );
  if (headings.some((heading) => FEEDBACK_HEADING.test(heading))) return 'feedback';
  return headings.some((heading) => USER_HEADING.test(heading)) ? 'user' : undefined;
}
