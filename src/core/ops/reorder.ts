import { type Entry, isListed } from '../model/entries';
import type { Memory } from '../model/memory';
import type { Draft } from '../plan/draft';
import { removeLines, splice } from '../plan/edits';
import { Refusal } from '../refusal';
import { type EntryAddress, type Found, findEntry } from './findEntry';
import { insertLines, withNested } from './listEdits';

type Destination =
  'top' | 'bottom' | 'up' | 'down' | { readonly before: EntryAddress } | { readonly after: EntryAddress };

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
