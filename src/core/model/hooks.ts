import type { Span } from '../text/spans';
import type { Entry } from './entries';

export interface Hook extends Span {
  /** What has to go before the hook, if the entry has none yet. */
  readonly separator: string;
}

/** What follows an entry's first link: up to a blank line or a nested item, or the last cell of a table row. */
export function hookOf({ block, text, references }: Entry): Hook | undefined {
  const at = (start: number, end: number, separator = ''): Hook => ({
    start: block.start + start,
    end: block.start + end,
    separator,
  });
  if (block.kind === 'row') {
    const cells = text.trimEnd().replace(/(?<!\\)\|$/, '');
    const cell = cells.split(/(?<!\\)\|/).at(-1) ?? '';
    const start = cells.length - cell.trimStart().length;
    const holdsLink =
      references.some((reference) => reference.start >= block.start + start) && references[0] === references.at(-1);
    return holdsLink ? undefined : at(start, start + cell.trim().length);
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
