import { fullness, usageOf } from '../../model/budget';
import { type Entry, type EntryList, isPinned, overflowNotes } from '../../model/entries';
import type { Memory } from '../../model/memory';
import { NOTE_TYPES, writtenAt } from '../../model/notes';
import type { World } from '../../model/world';
import { ancestorsOf } from '../../text/blocks';
import { titleEntry } from '../listEdits';

/** What stays in view first. */
const TIERS = ['frame', 'pinned', 'personal', 'other', 'bulky'] as const;

/** One block that takes more of the budget than this would push out dozens of entries. */
const BULKY_SHARE = 0.2;
const MAX_INTRODUCTION_SHARE = 0.03;
/** A clone or a copy writes all notes at about one time, in an order that means nothing. */
const TIME_GRAIN_MILLISECONDS = 60_000;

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
  const title = titleEntry(list);
  const introduction = title && list.entries[list.entries.indexOf(title) + 1];

  const tierOf = (entry: Entry, type?: string): Ranked['tier'] => {
    const { block, text, references } = entry;
    const share = fullness(usageOf(text));
    const costsNothing =
      memory.owner === 'main' && (block.kind === 'header' || (block.kind === 'comment' && text.trim().endsWith('-->')));
    const introduces = entry === introduction && block.kind === 'text' && share <= MAX_INTRODUCTION_SHARE;
    if (costsNothing || entry === title || introduces || (block.kind === 'header' && share < BULKY_SHARE))
      return 'frame';
    if (references.some(({ target }) => overflow.has(target)) && share < BULKY_SHARE) return 'frame';
    if ((isPinned(list, entry) || (keep !== '' && keep.includes(text.trim()))) && share < 0.7) return 'pinned';
    if (share > BULKY_SHARE) return 'bulky';
    return type === 'user' || type === 'feedback' ? 'personal' : 'other';
  };

  // Text that names no note is as old as the entry above it, since Claude adds at the end.
  let time = 0;
  return list.entries
    .map((entry) => {
      const named = entry.references.flatMap(({ target }) => notes.get(target) ?? []);
      if (named.length > 0)
        time = Math.floor(Math.max(...named.map((note) => writtenAt(world, note))) / TIME_GRAIN_MILLISECONDS);
      const types = named.flatMap(
        ({ type, name }) => type ?? /^(?:user|feedback|project|reference)(?=[_-])/.exec(name) ?? [],
      );
      const type = NOTE_TYPES.find((known) => types.includes(known)) ?? types[0] ?? typeByHeading(list, entry);
      return { entry, type, time, tier: tierOf(entry, type) };
    })
    .filter(
      ({ entry, tier }) =>
        !parents.has(entry.block) || entry.references.length > 0 || tier === 'frame' || tier === 'pinned',
    )
    .sort(
      (a, b) =>
        TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) || b.time - a.time || b.entry.block.start - a.entry.block.start,
    );
}

function typeByHeading({ text }: EntryList, { block }: Entry): string | undefined {
  const headings = ancestorsOf(block).filter(({ kind }) => kind === 'heading');
  const words = headings.map(({ start, end }) => text.slice(start, end)).join('');
  if (/feedback|corrections/i.test(words)) return 'feedback';
  return /preferences|user profile|about (?:me|the user)|^#+ user\s*$/im.test(words) ? 'user' : undefined;
}
