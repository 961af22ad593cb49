import { lineCount } from '../text/figures';
import { blankOut, Lines, type Range } from '../text/spans';
import { keepLines, keepUnits, MAX_INDEX_LINES, MAX_INDEX_UNITS, type Usage, usageOf } from './budget';
import { type Body, offsetInWhole } from './markdown';
import { defuseTags } from './reservedTags';

export interface LostEntry {
  /** In the file, from 0. */
  readonly line: number;
  readonly text: string;
}

export interface Cut {
  /** The limit that decided where the text ends. */
  readonly limit: 'lines' | 'size';
  /** From the first lost character to the last. */
  readonly range: Range;
  /** Lines that do not arrive whole, blank ones included. */
  readonly lostLines: number;
  readonly lostUnits: number;
  /** The lost lines that hold text. */
  readonly entries: readonly LostEntry[];
}

/** What Claude Code makes of a MEMORY.md. */
export interface IndexLoad extends Usage {
  /** What the model gets. */
  readonly text: string;
  readonly cut?: Cut;
}

const INVISIBLE = /(?![\t\n]|\u200C|\u200D|\uFE0E|\uFE0F)[\p{Cc}\p{Cf}\p{Co}\p{Cn}\p{DI}]/gu;

export function loadIndex(body: Body): IndexLoad {
  const counted = body.text.trim();
  const withinLines = keepLines(counted, MAX_INDEX_LINES);
  const kept = keepUnits(withinLines, MAX_INDEX_UNITS);
  if (kept.length === counted.length) return { ...usageOf(counted), text: clean(kept).trim() };
  const limit = kept.length < withinLines.length ? 'size' : 'lines';
  return {
    ...usageOf(counted),
    text: clean(kept.replace(/\r$/, '')).trimStart(),
    cut: { limit, ...locateLoss(body, counted, kept) },
  };
}

/** The main index is sent as one block quote, which swallows the quote marks that start its own lines. */
export function withoutQuoteMarks(text: string): string {
  return text.replace(/^(?:> )+/gm, '');
}

/** Cleaning comes after the cut, so it saves no budget. */
function clean(text: string): string {
  return defuseTags(
    text.replace(/\r\n?|[\u2028\u2029]/g, '\n').replace(/[^\n -~]+/g, (rare) => rare.replace(INVISIBLE, '')),
  );
}

function locateLoss(body: Body, counted: string, kept: string): Omit<Cut, 'limit'> {
  const indent = body.text.length - body.text.trimStart().length;
  const keptUnits = kept.length + (counted[kept.length] === '\n' ? 1 : 0);
  const start = offsetInWhole(body, indent + keptUnits);
  const end = offsetInWhole(body, indent + counted.length - 1) + 1;
  const range = new Lines(body.whole).range({ start, end });
  const entries = blankOut(body.whole, body.removed)
    .slice(start, end)
    .split(/\r\n?|\n/)
    .map((text, index) => ({ line: range.start.line + index, text: text.trim() }))
    .filter(({ text }) => text !== '');
  return { range, entries, lostLines: lineCount(counted.slice(keptUnits)), lostUnits: counted.length - kept.length };
}
