import type { EntryList } from '../model/entries';
import type { Memory } from '../model/memory';
import type { Draft } from '../plan/draft';
import { splice } from '../plan/edits';
import { ancestorsOf } from '../text/blocks';
import { fitToBudget } from './fit/fit';
import { indexOf, insertLines, topOf } from './listEdits';

interface Place {
  readonly top?: boolean;
  /** Of the note, for an index that has a section for each. */
  readonly type?: string;
  /** False if a full index may move these lines out of view like any others. */
  readonly keep?: boolean;
}

/** Adds lines to an index where Claude will see them: at the top, in the section of their type, or at the end. */
export function addEntry(draft: Draft, memory: Memory, lines: string, { top, type, keep = true }: Place = {}): void {
  const list = indexOf(draft, memory);
  draft.write(list.path, splice(list.text, [insertLines(list.text, top ? topOf(list) : endOf(list, type), lines)]));
  keepInView(draft, memory, keep ? lines : '');
}

/** In a full index, one line can come into view only by pushing another out, unless the index is fitted. */
export function keepInView(draft: Draft, memory: Memory, lines = ''): void {
  if (!memory.loadOf(draft.read(memory.indexPath) ?? '').cut) return;
  draft.note('MEMORY.md would be cut, so it is also fitted to its budget.');
  fitToBudget(draft, memory, lines);
}

function endOf(list: EntryList, type?: string): number {
  const { entries, text } = list;
  const inSection = entries.findLast(({ block }) =>
    [...ancestorsOf(block), block].some(
      ({ level = 0, start, end }) =>
        level > 1 && /\p{L}+/u.exec(text.slice(start, end))?.[0].toLowerCase().replace(/s$/, '') === type,
    ),
  );
  // A fence or a comment that is never closed would swallow what follows it.
  const last = inSection ?? entries.at(-1);
  const open = last === entries.at(-1) && (last?.block.kind === 'code' || last?.block.kind === 'comment');
  return !last || open ? topOf(list) : last.block.end;
}
