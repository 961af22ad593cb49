import { fullness, usageOf } from '../../model/budget';
import { type Entry, type EntryList, isPinned, overflowNotes, PIN, pinMarkIn } from '../../model/entries';
import type { Memory } from '../../model/memory';
import { ancestorsOf, type Block } from '../../text/blocks';
import { titleEntry } from '../listEdits';

const MAX_FRAME_SHARE = 0.2;
const MAX_INTRODUCTION_SHARE = 0.03;
/** More headings with nothing under them are facts that happen to be written as headings. */
const MAX_EMPTY_HEADINGS = 10;

/** Stars on more than this are a way of writing, and cannot all mean "keep this". */
const MAX_STARRED_SHARE = 0.35;

/** What costs nothing, or holds the index together: its title, a short introduction, and the pointers to what has moved. */
export function frameOf(memory: Memory, list: EntryList): Set<Entry> {
  const { entries } = list;
  const overflow = new Set(overflowNotes(memory.world, memory).map(({ path }) => path));
  const parents = new Set(entries.map(({ block }) => block.parent));
  const empty = entries.filter(({ block }) => block.kind === 'heading' && !parents.has(block));
  const title = titleEntry(list);
  const introduction = title && entries[entries.indexOf(title) + 1];
  const isFrame = (entry: Entry): boolean => {
    const { block, text, references } = entry;
    const isHidden = block.kind === 'header' || (block.kind === 'comment' && text.trim().endsWith('-->'));
    if (isHidden && memory.owner !== 'subagent') return true;
    const share = fullness(usageOf(text));
    if (entry === introduction && block.kind === 'text' && !parents.has(block)) return share <= MAX_INTRODUCTION_SHARE;
    const holdsTogether =
      entry === title ||
      block.kind === 'header' ||
      (empty.length <= MAX_EMPTY_HEADINGS && empty.includes(entry)) ||
      references.some(({ target }) => overflow.has(target));
    return holdsTogether && share < MAX_FRAME_SHARE;
  };
  return new Set(entries.filter(isFrame));
}

/** `starred` are the entries that would be pinned by a star of their own or in their heading, if there were not so many. */
export function pinsOf(list: EntryList): { isPinned(entry: Entry): boolean; starred: ReadonlySet<Entry> } {
  const pinned = new Set(list.entries.filter((entry) => isPinned(list, entry)));
  const hasStar = ({ level, start, end }: Block): boolean =>
    level !== undefined && /★|⭐/.test(list.text.slice(start, end));
  const byStar = [...pinned].filter((entry) => {
    const mark = pinMarkIn(entry);
    return mark ? !mark[0].includes(PIN) : ancestorsOf(entry.block).some(hasStar);
  });
  const starred = new Set(fullness(usageOf(byStar.map(({ text }) => text).join(''))) > MAX_STARRED_SHARE ? byStar : []);
  return { isPinned: (entry) => pinned.has(entry) && !starred.has(entry), starred };
}
