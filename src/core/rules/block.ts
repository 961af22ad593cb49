import { CONFLICT } from '../plan/conflicts';
import { grouped, lineCount } from '../text/figures';
import { withoutBom } from '../text/lines';
import type { Parser } from '../text/parser';
import { forLezer, proseOf } from '../text/prose';
import { Lines, type Span, withLf } from '../text/spans';
import { canonical, checksum, unformatted } from './checksum';
import { type Chunk, chunksOf } from './chunks';
import type { Fault } from './fault';

export const BEGIN = '<!-- memlens:rules:begin -->';
export const END = '<!-- memlens:rules:end -->';
/** A full list and a full mirror fit. */
const MAX_UNITS = 2_000_000;
const MAX_LINES = 50_000;
const SAFE_UNITS = 5000;
const OVERSIZED = `has a block of rules that is past the limit of ${grouped(MAX_LINES)} lines and ${grouped(MAX_UNITS)} characters. Move the end marker up, or delete the block`;
const MARKER = /(?<=^|\n)[ \t]*<!--[ \t]*memlens:rules:(begin|end)[ \t]*-->[ \t]*(?=\n|$)/gi;
const MAY_BE_CODE = /```|~~~|^[ \t]+<!--/m;
/** It travels with the block, so a fresh clone too can tell an edit by hand, and a file that we made. */
const STAMP = /^<!-- Edit these in (.+)\. ([\da-z]+)(?:\/([\da-z]+))?(?: \+([\da-z]+))? -->[ \t]*$/m;

/** From the start of one marker's line to the end of the other's. */
export interface Block extends Span {
  /** From 0. */
  readonly line: number;
  readonly inside: Span;
  /** What it holds, less the stamp. */
  readonly chunks: readonly Chunk[];
  /** The list that it was written from. */
  readonly list?: string;
  /** It holds neither what was written into it, nor what a formatter makes of that. */
  readonly edited: boolean;
  /** The checksum of what it holds now. */
  readonly sum: string;
  /** That of what was written into it. */
  readonly written?: string;
  /** If we made the file, the checksum of its front matter. */
  readonly made?: string;
}

export function findBlock(parser: Parser, text: string): Block | Fault | undefined {
  if (!/memlens:rules:/i.test(text)) return undefined;
  const oversized = parser.remember(oversizedIn, text, () => oversizedIn(text));
  if (oversized) return oversized;
  const found = parser.run(parseBlock, text);
  return found ? found.block : { cause: 'is too deeply nested to find the markers in. Simplify it' };
}

export function isFault(found: Block | Fault | undefined): found is Fault {
  return found !== undefined && 'cause' in found;
}

/** A text without its block. */
export function handWritten(parser: Parser, text: string): string {
  const block = findBlock(parser, text);
  return block && !isFault(block) ? text.slice(0, block.start) + text.slice(block.end) : text;
}

/** Telling a marker from an example in code takes a parse, which is too slow for the very texts that the limit is for. */
function oversizedIn(source: string): Fault | undefined {
  if (source.length < MAX_LINES) return undefined;
  const text = withLf(withoutBom(source));
  const markers = [...text.matchAll(MARKER)];
  const opening = markers.find(({ 0: marker, 1: kind = '', index }, at) => {
    const next = markers[at + 1];
    const isPair = `${kind} ${next?.[1]}`.toLowerCase() === 'begin end';
    return isPair && isOversized(text.slice(index + marker.length + 1, next?.index));
  });
  return opening && { line: lineCount(text.slice(0, opening.index + 1)) - 1, cause: OVERSIZED };
}

function isOversized(content: string): boolean {
  return content.length > MAX_UNITS || lineCount(content) > MAX_LINES;
}

parseBlock.isQuick = (text: string): boolean => text.length <= SAFE_UNITS;

function parseBlock(text: string): { block?: Block | Fault } {
  const lines = new Lines(text);
  const lineOf = (offset: number): number => lines.position(offset).line;
  const prose = MAY_BE_CODE.test(text) ? proseOf(`${text}\n\nx`).without('block') : forLezer(text);
  const markers = [...prose.matchAll(MARKER)].map(({ 1: kind = '', index }) => ({
    kind: kind.toLowerCase(),
    line: lineOf(index),
  }));
  const open = prose.search(/(?<!\0)\0+$/);
  if (open >= 0 && runsOver(withLf(text.slice(open)), markers[0]?.kind === 'begin' && !markers[1]))
    return { block: { line: lineOf(open), cause: 'opens a code block that runs on over the rules. Close it' } };
  const [begin, end] = markers;
  // What is appended to a file that lacks its last line end lands on the marker's line.
  const joined = begin?.kind === 'begin' && !end ? prose.indexOf(`\n${END}`) : -1;
  if (joined >= 0)
    return {
      block: {
        line: lineOf(joined + 1),
        cause: 'has text right after the end marker. Move that text to a line of its own',
      },
    };
  if (!begin) return {};
  const fault = markerFault(markers);
  if (fault || !end) return { block: fault };

  const startOf = (line: number): number => lines.lineSpan(line).start;
  const inside = { start: startOf(begin.line + 1), end: startOf(end.line) };
  const content = text.slice(inside.start, inside.end);
  if (isOversized(content)) return { block: { line: begin.line, cause: OVERSIZED } };
  const conflict = CONFLICT.exec(content);
  if (conflict) {
    const cause =
      'has a merge conflict among the synced rules. Merge the rule list, keep either side here, and sync again';
    return { block: { line: lineOf(inside.start + conflict.index), cause } };
  }
  const [, list, written, loose = written, made] = STAMP.exec(content) ?? [];
  const held = content.replace(STAMP, '');
  const sum = checksum(held);
  const chunks = chunksOf(text, inside).filter((chunk) =>
    canonical(text.slice(chunk.start, chunk.end).replace(STAMP, '')),
  );
  const span = { start: startOf(begin.line), end: startOf(end.line + 1) };
  return {
    block: {
      ...span,
      line: begin.line,
      inside,
      chunks,
      list,
      made,
      sum,
      written,
      edited: (written ?? checksum('')) !== sum && loose !== checksum(unformatted(held)),
    },
  };
}

function runsOver(code: string, lacksEnd: boolean): boolean {
  return STAMP.test(code) || (lacksEnd && code.includes(END));
}

function markerFault(markers: readonly { kind: string; line: number }[]): Fault | undefined {
  const [first, second, third] = markers;
  if (first?.kind === 'end')
    return {
      line: first.line,
      cause: `ends a block of rules that never begins. Put ${BEGIN} on a line above the rules`,
    };
  if (!second)
    return {
      line: first?.line,
      cause: `begins a block of rules that never ends. Put ${END} on a line below the rules`,
    };
  const extra = second.kind === 'begin' ? second : third;
  return (
    extra && {
      line: extra.line,
      cause: `has a second ${extra.kind} marker. Keep one block of rules, and delete the other markers`,
    }
  );
}
