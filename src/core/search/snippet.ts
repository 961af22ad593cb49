import { shorten } from '../text/figures';
import { oneLine } from '../text/lines';
import { type Allowed, maskedPart } from '../text/secrets';

const SNIPPET_UNITS = 240;
const LEAD_UNITS = 60;

/** The line at an offset, with the rest of its paragraph as far as that fits. A heading comes with what it heads. */
export function snippetAt(text: string, offset: number, allowed?: Allowed): string {
  const lineStart = text.lastIndexOf('\n', offset) + 1;
  const lineEnd = text.indexOf('\n', offset) >>> 0;
  const isFarIn = offset - lineStart > 2 * LEAD_UNITS && Math.min(lineEnd, text.length) - lineStart > SNIPPET_UNITS;
  const lead = text.slice(offset - LEAD_UNITS, offset);
  const start = isFarIn ? offset - LEAD_UNITS + (lead.search(/[\s，。、]/) + 1) : lineStart;
  const rest = text.slice(start, start + 2 * SNIPPET_UNITS);
  const from = /^\uFEFF?#/.test(rest) ? (/\n\s*/.exec(rest) ?? { index: 0, 0: '' }) : { index: offset - start, 0: '' };
  const after = from.index + from[0].length;
  const stop = rest.slice(after).search(/(?<=-->)\s*\n|\n\s*(?:\n|<!--|[-*+|#] |\d+[.)] |#+ |---|```|[\w-]+:\s)/);
  const end = start + (stop < 0 ? rest.length : after + stop);
  const passage = oneLine(
    maskedPart(text, { start, end }, allowed).replace(/^description: *|^\uFEFF|^[\uDC00-\uDFFF]/, ''),
  );
  return (isFarIn ? '…' : '') + shorten(passage, SNIPPET_UNITS);
}
