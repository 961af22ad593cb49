import { MAX_INDEX_LINES, MAX_INDEX_UNITS, SIZE_LIMIT_LABEL } from '../model/budget';
import type { Cut, IndexLoad } from '../model/memoryIndex';
import { count, grouped, shorten } from '../text/figures';
import { Lines } from '../text/spans';
import { type Check, withBudget } from './check';

export const indexTruncated: Check = {
  id: 'index-truncated',
  severity: 'error',
  summary: 'MEMORY.md is over a limit, so Claude never sees its end.',
  *run(subject) {
    for (const { index, indexPath } of withBudget(subject)) {
      if (!index?.cut) continue;
      const { start } = index.cut.range;
      const lines = new Lines(index.content.text);
      yield {
        path: indexPath,
        range: { start, end: lines.position(lines.lineSpan(start.line).end) },
        message: `${cause(index, index.cut)} ${loss(index.cut)}${lineEndCost(index, index.body.text)}`,
      };
    }
  },
};

function cause({ lines, units }: IndexLoad, { limit }: Cut): string {
  const overLines = `${count(lines, 'line')}, over the limit of ${MAX_INDEX_LINES} lines`;
  const overSize = `${count(units, 'character')}, over the limit of ${SIZE_LIMIT_LABEL}`;
  if (limit === 'lines') return `MEMORY.md has ${overLines}.`;
  return `MEMORY.md has ${overSize}${lines > MAX_INDEX_LINES ? `, which cuts it before the ${MAX_INDEX_LINES}-line limit does` : ''}.`;
}

function loss({ range, entries, lostLines, lostUnits }: Cut): string {
  const first = `"${shorten(entries[0]?.text ?? '', 60)}"`;
  if (range.start.character > 0 && entries[0]?.line === range.start.line) {
    return `Claude never sees the last ${count(lostUnits, 'character')}, from the middle of line ${range.start.line + 1}: ${first}`;
  }
  return `Claude never sees the last ${count(lostLines, 'line')}, from line ${range.start.line + 1}: ${first}`;
}

function lineEndCost({ units }: IndexLoad, text: string): string {
  const returns = text.trim().split('\r\n').length - 1;
  const fitsWithLf = units > MAX_INDEX_UNITS && units - returns <= MAX_INDEX_UNITS;
  return fitsWithLf ? ` Its CRLF line ends cost ${grouped(returns)} characters; with LF its size would fit.` : '';
}
