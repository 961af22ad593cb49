import { findHeader, headerStart } from '../text/frontMatter';
import { eolOf, withEol, withoutBom } from '../text/lines';
import type { Parser } from '../text/parser';
import { proseOf } from '../text/prose';
import { Lines } from '../text/spans';
import { BEGIN, type Block, END } from './block';
import { checksum, unformatted } from './checksum';
import type { Fault } from './fault';

/** The most that the markers and the stamp add. */
export const BLOCK_OVERHEAD = 135;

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
  /** For a new file. */
  readonly header?: string;
}

/** A file that lacks its last line end still lacks it afterwards, which is also how `withoutBlock` knows. */
export function withBlock(old: string | undefined, block: Block | undefined, contents: Contents): string {
  const { entries, list, header = '' } = contents;
  const text = old ?? header;
  const eol = eolOf(block ? text.slice(block.start) : text);
  const body = entries.join('\n');
  const made = old === undefined ? checksum(header) : block?.made;
  const [sum, loose] = [checksum(body), checksum(unformatted(body))];
  const sums = sum === loose ? sum : `${sum}/${loose}`;
  const inside = withEol(`<!-- Edit these in ${list}. ${sums}${made ? ` +${made}` : ''} -->\n${body}\n`, eol);
  if (block) {
    const isCurrent = !block.edited && [block.sum, block.written].includes(sum);
    return isCurrent ? text : text.slice(0, block.inside.start) + inside + text.slice(block.inside.end);
  }
  const whole = BEGIN + eol + inside + END;
  if (withoutBom(text) === '') return text + whole + eol;
  return text.endsWith('\n') ? text + eol + whole + eol : text + eol + eol + whole;
}

/** Undefined if the file is one that we made, and holds nothing else. */
export function withoutBlock(text: string, block: Block): string | undefined {
  const eol = eolOf(text.slice(block.start));
  const before = text.slice(0, block.start);
  const isEnded = text[block.end - 1] === '\n';
  const gap = !isEnded && before.endsWith(eol + eol) ? eol + eol : before.endsWith(`\n${eol}`) ? eol : '';
  const rest = before.slice(0, before.length - gap.length) + text.slice(block.end);
  return block.made === checksum(withoutBom(rest)) ? undefined : rest;
}
