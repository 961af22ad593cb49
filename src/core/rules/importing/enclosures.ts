import type { Span } from '../../text/spans';
import { type Chunk, textOf } from '../chunks';
import { CLOSES_TOOL_BLOCK, OPENS_TOOL_BLOCK, toolClosedBy, toolNamedIn } from '../toolMarkers';

const TAG = /<(\/?)([A-Za-z][\w -]{0,60}?)(?: [\w-]+=[^<>\n]*)?>/g;

export function toolBlocks(text: string, chunks: readonly Chunk[]): Span[] {
  const blocks: Span[] = [];
  let start: number | undefined;
  const named = new Map<string | undefined, number>();
  for (const chunk of chunks.filter(({ kind }) => kind === 'comment' || kind === 'heading')) {
    const words = textOf(text, chunk);
    const from = CLOSES_TOOL_BLOCK.test(words) ? (start ?? named.get(toolClosedBy(words))) : undefined;
    const tool = toolNamedIn(words);
    if (from !== undefined) {
      blocks.push({ start: from, end: chunk.end });
      start = undefined;
    } else if (OPENS_TOOL_BLOCK.test(words)) start ??= chunk.start;
    else if (tool) named.set(tool, chunk.start);
  }
  return blocks;
}

/** From each tag that starts a line to the tag that closes it. Such tags label what they hold. */
export function taggedSpans(text: string, chunks: readonly Chunk[]): Span[] {
  const spans: Span[] = [];
  const open = new Map<string, number>();
  for (const { start, end } of chunks.filter(({ kind }) => kind !== 'code' && kind !== 'comment')) {
    for (const { 0: tag, 1: slash, 2: written = '', index } of text.slice(start, end).matchAll(TAG)) {
      const at = start + index;
      const name = written.toLowerCase();
      const opened = open.get(name);
      if (slash && opened !== undefined) {
        spans.push({ start: opened, end: at + tag.length });
        open.delete(name);
      } else if (
        !slash &&
        opened === undefined &&
        (index === 0 || /\n[ \t]*$/.test(text.slice(Math.max(0, at - 20), at)))
      )
        open.set(name, at);
    }
  }
  return spans;
}

/** Those of the pieces, which are in order, that share text with any of the spans. */
export function within<Piece extends Span>(pieces: readonly Piece[], spans: readonly Span[]): Set<Piece> {
  const pending = spans.toSorted((a, b) => b.start - a.start);
  let reach = 0;
  return new Set(
    pieces.filter(({ start, end }) => {
      while ((pending.at(-1)?.start ?? end) < end) reach = Math.max(reach, pending.pop()?.end ?? 0);
      return start < reach;
    }),
  );
}
