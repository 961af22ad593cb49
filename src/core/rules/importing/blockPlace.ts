import { eolOf, withEol } from '../../text/lines';
import type { Span } from '../../text/spans';
import { emptyBlock } from '../blockEdits';
import { headingBelow } from './outline';
import { withoutPassages } from './remains';

const NEXT_HEADING = /^\s*(?:-{3,}\s+)?(?:(#{1,6})\s|$)/;

/**
 * A document without these passages, and with an empty block where the first one stood. Rules that its author put near
 * the top then stay there. Undefined if the text below that place would read as more of the block.
 */
export function withBlockInPlace(text: string, spans: readonly Span[], list: string): string | undefined {
  const eol = eolOf(text);
  const first = spans.reduce((least, { start }) => Math.min(least, start), text.length);
  const marker = withEol(emptyBlock(list, ''), eol);
  const shift = marker.length + eol.length;
  const cut = withoutPassages(
    text.slice(0, first) + marker + eol + text.slice(first),
    spans.map(({ start, end }) => ({ start: start + shift, end: end + shift })),
    true,
  );
  const at = cut.indexOf(marker);
  const [above, below] = [cut.slice(0, at), cut.slice(at + marker.length)];
  const next = NEXT_HEADING.exec(below);
  const marks = headingBelow(above);
  if (!next || (marks && (next[1]?.length ?? 0) > marks.length)) return undefined;
  return above + withEol(emptyBlock(list, above), eol) + below;
}
