import { findHeader, headerStart } from '../text/frontMatter';
import { ended, eolOf, withEol, withoutBom } from '../text/lines';
import type { Parser } from '../text/parser';
import { proseOf } from '../text/prose';
import { Lines } from '../text/spans';
import { BEGIN, type Block, END, HEADINGS, NO_LINE_END } from './block';
import { checksum, unformatted } from './checksum';
import type { Fault } from './fault';
import { headingBelow } from './importing/outline';

/** The most that the markers, the stamp and the heading add. */
export const BLOCK_OVERHEAD = 160;

/** Why a block cannot go at the end of this text, if it cannot. */
export function obstacleIn(parser: Parser, text: string): Fault | undefined {
  if (headerStart(`${text}\n`) !== undefined && !findHeader(text))
    return { line: 0, cause: 'opens front matter that is never closed. Close it with ---' };
  if (!/```|~~~|<!--/.test(text)) return undefined;
  const prose = parser.run(proseOf, `${text}\n\nx`);
  const kind = (['block', 'comment'] as const).find((hidden) => prose?.without(hidden).endsWith('\0'));
  if (!kind) return undefined;
  const { line } = new Lines(text).position(prose?.without(kind).search(/(?<!\0)\0+$/) ?? 0);
  return { line, cause: `opens a ${kind === 'block' ? 'code block' : kind} that is never closed. Close it` };
}

export interface Contents {
  readonly entries: readonly string[];
  /** How the stamp names the list. */
  readonly list: string;
  /** For a block that needs a heading. */
  readonly heading?: (typeof HEADINGS)[number];
  /** For a new file. */
  readonly header?: string;
}

/** The block ends in a line end, so that text can be appended to its file. */
export function withBlock(old: string | undefined, block: Block | undefined, contents: Contents): string {
  const { entries, list, header = '' } = contents;
  const text = old ?? header;
  const eol = eolOf(block ? text.slice(block.start) : text);
  const body = entries.join('\n');
  const made = old === undefined ? checksum(header) : block?.made;
  const endsLineAbove = block ? block.endsLineAbove : ended(text, eol) !== text;
  const added = made ?? (endsLineAbove ? NO_LINE_END : undefined);
  const [sum, loose] = [checksum(body), checksum(unformatted(body))];
  const stamp = stampOf(list, `${sum === loose ? sum : `${sum}/${loose}`}${added ? ` +${added}` : ''}`);
  const below = block ? text.slice(block.end) : '';
  // The user has chosen the place of a block that was moved up, or whose markers are still empty.
  const isPlaced = block && (below !== '' || block.written === undefined);
  // To Claude Code, a heading above nothing but comments would be an empty one.
  const heading = entries.every((entry) => entry.startsWith('<!--'))
    ? undefined
    : (block?.heading ?? (isPlaced ? undefined : headingAfter(text.slice(0, block?.start), contents.heading)));
  const inside = withEol(`${stamp}\n${heading ? `${heading}\n\n` : ''}${body}\n`, eol);
  if (!block) return (withoutBom(text) === '' ? text : ended(text, eol) + eol) + BEGIN + eol + inside + END + eol;
  const isCurrent = !block.edited && [block.sum, block.written].includes(sum);
  const end = text.slice(block.inside.end, block.end);
  const isEnded = /[\r\n]$/.test(end);
  if (isCurrent && (isEnded || below === '')) return text;
  return text.slice(0, block.inside.start) + inside + end + (isEnded ? '' : eol) + below;
}

/** A block without rules, with LF, that holds a place for them below the text `above`. */
export function emptyBlock(list: string, above: string): string {
  const heading = headingAfter(above);
  return `${BEGIN}\n${stampOf(list, checksum(''))}\n${heading ? `${heading}\n` : ''}${END}\n`;
}

function stampOf(list: string, sums: string): string {
  return `<!-- Edit these in ${list}. ${sums} -->`;
}

/** Without a heading of their own, the rules would read as more of the last section, which may be a list of bans. */
function headingAfter(text: string, words: string = HEADINGS[0]): string | undefined {
  const marks = headingBelow(text);
  return marks && `${marks} ${words}`;
}

/** Undefined if the file is one that we made, and holds nothing else. */
export function withoutBlock(text: string, block: Block): string | undefined {
  const eol = eolOf(text.slice(block.start));
  const before = text.slice(0, block.start);
  const below = text.slice(block.end);
  const isUnended = block.endsLineAbove && below === '' && before.endsWith(eol + eol);
  const gap = isUnended ? eol + eol : before.endsWith(`\n${eol}`) ? eol : '';
  const rest = before.slice(0, before.length - gap.length) + below;
  return block.made === checksum(withoutBom(rest)) ? undefined : rest;
}
