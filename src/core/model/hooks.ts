import type { Reference } from '../text/references';
import type { Span } from '../text/spans';
import type { Entry, EntryList } from './entries';

export interface Hook extends Span {
  /** What has to go before the hook, if the entry has none yet. */
  readonly separator: string;
}

const HOOK_COLUMN = /hook|summary|descr|about|when|what|content|purpose|notes|说明|描述|概要|内容|설명/i;

/** What follows an entry's first link, up to a blank line or a nested item. In a table, the cell that describes the note. */
export function hookOf(list: EntryList, { block, text, references }: Entry): Hook | undefined {
  const at = (start: number, end: number, separator = ''): Hook => ({
    start: block.start + start,
    end: block.start + end,
    separator,
  });
  if (block.kind === 'row') {
    const heads = cellsOf(list.text.slice(block.parent?.start, block.parent?.end));
    const cells = cellsOf(text).map((cell, column) => ({
      ...at(cell.start, cell.end),
      head: heads[column]?.text ?? '',
    }));
    const free = cells.filter(
      ({ start, end }) => !references.some((link) => link === references[0] && start <= link.start && link.end <= end),
    );
    return free.find(({ head }) => HOOK_COLUMN.test(head)) ?? (free.length === 1 ? free[0] : undefined);
  }
  const [first] = references;
  const linkEnd = first ? first.end - block.start : /\]\([^()\n]*/d.exec(text)?.indices?.[0]?.[1];
  if (linkEnd === undefined) return undefined;
  const [closing = '', marks = ''] =
    /^(?:>?(?: "[^"\n]*")?\)|(?:[|#][^\]\n]*)?\]\]|`)?[*_]*([ \t]*[—–:：-]*[ \t]*)/.exec(text.slice(linkEnd)) ?? [];
  const start = linkEnd + closing.length;
  const hook =
    text
      .slice(start)
      .split(/\r?\n[ \t\r]*(?:\n|[-*+] |\d+[.)] |```)/)[0]
      ?.trimEnd() ?? '';
  return marks.trim() === '' && hook === '' ? at(start - marks.length, start, ' — ') : at(start, start + hook.length);
}

/** Those of the first line, without the spaces around them. */
function cellsOf(row: string): Reference[] {
  return [...(row.split('\n', 1)[0] ?? '').trimEnd().matchAll(/(?:\\\||[^|])+/g)].map(({ 0: cell, index }) => {
    const start = index + Math.min(cell.length - cell.trimStart().length, cell.trim() === '' ? 1 : cell.length);
    return { start, end: start + cell.trim().length, text: cell.trim() };
  });
}
