import { listFiles, OVERFLOW_DESCRIPTION, OVERFLOW_PREFIX } from '../model/entries';
import type { Memory } from '../model/memory';
import { INDEX_NAME, originalOf } from '../model/notes';
import { isSetAside, namedIn } from '../model/reach';
import type { World } from '../model/world';
import { addEntry, keepInView } from '../ops/addEntry';
import { confinedTo } from '../ops/guard';
import { entryFor } from '../ops/noteText';
import { Draft } from '../plan/draft';
import type { Plan } from '../plan/plan';
import { itemsOf, linksOneOf } from './entryLines';
import { isWiped, renamesIn } from './fates';
import { HAS_MARKERS, hasConflictMarkers, type LeftOut, readFolder, type Texts } from './files';
import { mergeList, mergeNote } from './mergeText';

interface Incoming {
  readonly texts: Texts;
  /** What both had when they last met. Without it, nothing is deleted. */
  readonly base?: Texts;
  /** Files that the other side has, and that cannot be taken. */
  readonly leftOut?: LeftOut;
  hash(text: string): string;
}

export interface Conflict {
  readonly name: string;
  /** The other version. An index has none, since it keeps both lines. */
  readonly copy?: string;
}

export interface Merged {
  /** It has no title yet. */
  readonly plan: Plan;
  /** The folder once the plan is written. */
  readonly texts: Texts;
  readonly leftOut: LeftOut;
  readonly conflicts: readonly Conflict[];
}

/** Brings another machine's version of a memory folder into this one. A line goes only if one of them has deleted it. */
export function mergeFolder(world: World, memory: Memory, incoming: Incoming): Merged {
  const { paths } = world;
  const { texts: theirs, leftOut: unusable = [] } = incoming;
  const { texts: mine, leftOut } = readFolder(world, memory, [...theirs.keys(), ...(incoming.base?.keys() ?? [])]);
  // A folder that has been wiped must not empty every other machine's.
  const wiped = isWiped(incoming.base ?? new Map(), mine);
  const base: Texts = (!wiped && theirs.size > 0 && incoming.base) || new Map();
  for (const [name, why] of unusable) leftOut.set(name, why);
  for (const [name, text] of theirs)
    if (hasConflictMarkers(text) && text !== mine.get(name)) leftOut.set(name, `${HAS_MARKERS} on the other side`);

  const draft = new Draft(world, confinedTo(world, [memory.dir]));
  const pathOf = (name: string): string => paths.join(memory.dir, name);
  if (wiped && incoming.base?.size && theirs.size > 0)
    draft.note(`All that ${memory.dir} held is gone from it. That is taken for an accident, so it comes back.`);
  const names = new Set([...mine.keys(), ...theirs.keys()].filter((name) => !leftOut.has(name)).sort());
  // An edit follows a rename. It outlives a deletion, and so does the entry that leads to it.
  const revived: string[] = [];
  const [renamedThere, renamedHere] = [renamesIn(base, mine, theirs), renamesIn(base, theirs, mine)];
  for (const name of [...names]) {
    const [editor, other] = mine.has(name) ? [mine, theirs] : [theirs, mine];
    if (!base.has(name) || other.has(name) || editor.get(name) === base.get(name)) continue;
    const renamed = editor === mine ? renamedThere(name) : renamedHere(name);
    if (renamed && names.delete(renamed.name)) {
      names.delete(name);
      draft.write(pathOf(renamed.name), renamed.text);
      if (editor === mine) draft.remove(pathOf(name));
    } else {
      revived.push(name);
      draft.note(`${name} was removed on one machine and edited on the other, so it stays.`);
    }
  }
  const linksRevived = linksOneOf(revived);
  const conflicts: Conflict[] = [];
  for (const name of names) {
    const [old, local, other] = [base.get(name), mine.get(name), theirs.get(name)];
    if (local === other || other === old) continue;
    if (other === undefined) {
      if (local === old) draft.remove(pathOf(name));
    } else if (local === undefined || local === old) draft.write(pathOf(name), other);
    else if (isList(name, local)) {
      const { text, clashes } = mergeList({ base: old, local, incoming: other }, linksRevived);
      draft.write(pathOf(name), text);
      if (clashes > 0) conflicts.push({ name });
    } else {
      const text = mergeNote({ base: old, local, incoming: other });
      const copy = text === undefined ? copyName(name, other, incoming, mine) : undefined;
      draft.write(pathOf(copy ?? name), text ?? other);
      if (copy && !mine.has(copy)) conflicts.push({ name, copy });
    }
  }

  if (!leftOut.has(INDEX_NAME)) {
    const unlisted = [mine, theirs].flatMap((side) =>
      side.has(INDEX_NAME) || base.has(INDEX_NAME) ? [] : [...side.keys()].filter((name) => !base.has(name)),
    );
    const wasCut = [mine, theirs].some((side) => memory.loadOf(side.get(INDEX_NAME) ?? '').cut);
    draft.attempt(() => relist(draft, memory, new Set([...revived, ...unlisted]), base.get(INDEX_NAME)));
    if (!wasCut) draft.attempt(() => keepInView(draft, memory));
  }
  const plan = draft.toPlan('');
  const texts = new Map(mine);
  for (const { path, after } of plan.changes) {
    if (after === null) texts.delete(paths.relative(memory.dir, path));
    else texts.set(paths.relative(memory.dir, path), after);
  }
  return { plan, texts, leftOut, conflicts };
}

function isList(name: string, text: string): boolean {
  return name.endsWith(INDEX_NAME) || (name.startsWith(OVERFLOW_PREFIX) && text.includes(OVERFLOW_DESCRIPTION));
}

/** The same on every machine and at every try, so that no conflict is kept twice. */
function copyName(name: string, text: string, incoming: Incoming, mine: Texts, salt = ''): string {
  const copy = `${(originalOf(name) ?? name).slice(0, -'.md'.length)}.conflict-${incoming.hash(salt + text).slice(0, 6)}.md`;
  const isFree = [mine, incoming.texts].every((side) => (side.get(copy) ?? text) === text);
  return isFree && copy !== name ? copy : copyName(name, text, incoming, mine, `${salt}.`);
}

/** Gives these notes an entry, if there is an index that lacks one: the line that they had, or else a new one. */
function relist(draft: Draft, folder: Memory, names: ReadonlySet<string>, oldIndex = ''): void {
  const index = names.size > 0 ? draft.read(folder.indexPath) : undefined;
  if (index === undefined) return;
  const memory = folder.in(draft.world);
  const listed = new Set(
    listFiles(draft.world, memory).flatMap(({ path, text }) => [...namedIn(draft.world, memory, path, text)]),
  );
  const oldItem = itemsOf(oldIndex);
  const lines = memory.notes
    .filter((note) => names.has(note.name) && !listed.has(note.path) && !isSetAside(note))
    .map((note) => oldItem(note.name)?.trimEnd() ?? entryFor(note));
  if (lines.length > 0) addEntry(draft, memory, lines.join('\n'), { keep: false });
}
