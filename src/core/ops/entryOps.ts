import { type Entry, type EntryList, isListed, isPinned, PIN, pinMarkIn } from '../model/entries';
import { hookOf } from '../model/hooks';
import type { Memory } from '../model/memory';
import type { Draft } from '../plan/draft';
import { insert, removeLines, replace, splice } from '../plan/edits';
import { Refusal } from '../refusal';
import { oneLine } from '../text/lines';
import { Lines } from '../text/spans';
import { addEntry } from './addEntry';
import { indexOf, insertLines, listsOf, withNested } from './listEdits';

/** A note, for the entry that names it, or a line of an index, from 0, with the text that it is expected to have. */
export interface EntryAddress {
  readonly path: string;
  readonly line?: number;
  readonly text?: string;
}

type Destination =
  'top' | 'bottom' | 'up' | 'down' | { readonly before: EntryAddress } | { readonly after: EntryAddress };

interface Found {
  readonly list: EntryList;
  readonly entry: Entry;
}

export function findEntry(draft: Draft, memory: Memory, { path, line, text }: EntryAddress): Found {
  const others = listsOf(draft, memory).filter((list) => list.path !== memory.indexPath);
  const all = [indexOf(draft, memory), ...others].flatMap((list) =>
    list.entries.filter(isListed).map((entry) => ({ list, entry })),
  );
  const name = draft.world.paths.basename(path);
  if (line === undefined) {
    const found =
      all.find(({ entry }) => entry.references[0]?.target === path) ??
      all.find(({ entry }) => entry.references.some(({ target }) => target === path));
    if (found) return found;
    throw new Refusal('bad-input', `MEMORY.md has no entry for ${name}. The fix of its orphan-note finding adds one.`);
  }
  const inFile = all.filter(({ list }) => list.path === path);
  const offset = new Lines(inFile[0]?.list.text ?? '').lineSpan(line).start;
  const found = inFile.find(({ entry: { block } }) => block.start <= offset && offset < block.end);
  if (found && (text === undefined || found.entry.text === text)) return found;
  if (text === undefined) throw new Refusal('bad-input', `Line ${line + 1} of ${name} is not an entry.`);
  throw new Refusal('stale', `Line ${line + 1} of ${name} has changed, so nothing was written. Try again.`);
}

export function editHook(draft: Draft, memory: Memory, address: EntryAddress, typed: string): void {
  const { list, entry } = findEntry(draft, memory, address);
  const span = hookOf(list, entry);
  if (!span) throw new Refusal('bad-input', 'No part of this line is clearly a hook. Edit it in the file.');
  const hook = entry.block.kind === 'row' ? oneLine(typed).replace(/(?<!\\)\|/g, '\\|') : oneLine(typed);
  const dropped = entry.references.find(
    ({ start, text }) => start >= span.start && start < span.end && !hook.includes(text),
  );
  if (dropped)
    throw new Refusal(
      'bad-input',
      `This line also links ${dropped.text}, which the new hook would drop. Edit it in the file.`,
    );
  if (hook === oneLine(list.text.slice(span.start, span.end))) return;
  draft.write(list.path, splice(list.text, [replace(span, span.separator + hook)]));
}

/** A pinned entry is marked where it is, unless Claude does not see it there. */
export function pin(draft: Draft, memory: Memory, address: EntryAddress): void {
  const { list, entry } = findEntry(draft, memory, address);
  const { block, text } = entry;
  const marks = isPinned(list, entry)
    ? []
    : [insert(/^[\s>]*(?:(?:[-*+]|\d+[.)])[ \t]+(?:\[[ x]\] )?|\|[ \t]*)?/.exec(text)?.[0].length ?? 0, `${PIN} `)];
  const marked = splice(
    list.text,
    marks.map((mark) => insert(block.start + mark.start, mark.text)),
  );
  const cut = memory.loadOf(marked).cut?.range.start.line ?? Infinity;
  if (list.path === memory.indexPath && new Lines(list.text).position(block.end - 1).line < cut) {
    if (marks.length > 0) draft.write(list.path, marked);
    return;
  }
  const whole = withNested(list, entry);
  draft.write(list.path, splice(list.text, [removeLines(list.text, whole)]));
  addEntry(draft, memory, standAlone(list, entry, splice(list.text.slice(whole.start, whole.end), marks)), {
    top: true,
  });
}

export function unpin(draft: Draft, memory: Memory, address: EntryAddress): void {
  const { list, entry } = findEntry(draft, memory, address);
  const mark = pinMarkIn(entry);
  const start = entry.block.start + (mark?.index ?? 0);
  if (mark) draft.edit(list.path, [replace({ start, end: start + mark[0].length }, '')]);
  else if (isPinned(list, entry))
    throw new Refusal('bad-input', 'A heading or a comment pins this entry. Edit it in the file.');
}

export function reorder(draft: Draft, memory: Memory, address: EntryAddress, to: Destination): void {
  const { list, entry } = findEntry(draft, memory, address);
  const { anchor, after } = resolve(draft, memory, { list, entry }, to);
  const own = withNested(list, entry);
  if (!anchor || (anchor.list.path === list.path && anchor.entry.block.start === own.start)) return;
  if (anchor.list.path !== list.path || containerOf(anchor.entry) !== containerOf(entry)) {
    throw new Refusal('bad-input', 'An entry can move only among those of its own file, table or parent item.');
  }
  const offset = after ? withNested(anchor.list, anchor.entry).end : anchor.entry.block.start;
  // A line that stands among an entry's nested items moves with them, so it is no place to move to.
  if (own.start <= offset && offset <= own.end) return;
  const edits = [removeLines(list.text, own), insertLines(list.text, offset, list.text.slice(own.start, own.end))];
  draft.write(list.path, splice(list.text, edits));
}

/** An entry's text as it has to be away from its place: a row with its table's head, an item at the margin. */
export function standAlone(list: EntryList, { block }: Entry, text: string): string {
  if (block.kind === 'row' && block.parent) return list.text.slice(block.parent.start, block.parent.end) + text;
  const indent = /^[ \t]*/.exec(text)?.[0] ?? '';
  return indent.length < 4 && !indent.includes('\t') ? text : text.replace(new RegExp(`^${indent}`, 'gm'), '');
}

function resolve(
  draft: Draft,
  memory: Memory,
  { list, entry }: Found,
  to: Destination,
): { anchor?: Found; after: boolean } {
  if (typeof to === 'object')
    return { anchor: findEntry(draft, memory, 'after' in to ? to.after : to.before), after: 'after' in to };
  const own = withNested(list, entry);
  const isOutside = ({ block }: Entry): boolean => block.start <= own.start || block.start >= own.end;
  const peers = list.entries.filter(
    (other) => isListed(other) && isOutside(other) && containerOf(other) === containerOf(entry),
  );
  const at = peers.indexOf(entry);
  const peer = peers[{ top: 0, bottom: peers.length - 1, up: at - 1, down: at + 1 }[to]];
  return { anchor: peer && { list, entry: peer }, after: to === 'bottom' || to === 'down' };
}

/** Where the table or list item that holds an entry starts. Sections do not confine it. */
function containerOf({ block: { parent } }: Entry): number | undefined {
  return parent?.kind === 'tableHead' || parent?.kind === 'item' ? parent.start : undefined;
}
