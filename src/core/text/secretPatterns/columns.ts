// Finds the values under a label that heads a column of a Markdown table, or of pasted rows with commas or tabs.
import type { Label } from './labelWords';
import { inferredAt, lineBefore, lineFrom, type Secret } from './secret';

const MAX_ROW_UNITS = 4000;
const MAX_HEADER_UNITS = 300;
const MAX_HEADING_UNITS = 40;
const RULE = /^\r?\n[ \t>]*\|?[ \t]*:?-+:?[ \t]*\|/;

export function inColumn(text: string, label: Label): Secret[] {
  const rest = lineFrom(text, label.end, MAX_HEADER_UNITS);
  const headerEnd = label.end + rest.length;
  const before = lineBefore(text, label.start, MAX_HEADER_UNITS);
  const delimiter = delimiterOf(before + text.slice(label.start, headerEnd), text.slice(headerEnd, headerEnd + 80));
  if (delimiter === undefined) return [];
  const [cellsBefore, cellsAfter] = [cellsOf(before, delimiter), cellsOf(rest, delimiter)];
  if (`${cellsBefore.at(-1)}${cellsAfter[0]}`.trim().length > MAX_HEADING_UNITS) return [];

  const secrets: Secret[] = [];
  const column = cellsBefore.length - 1;
  for (let start = text.indexOf('\n', headerEnd) + 1; start > 0; start = text.indexOf('\n', start) + 1) {
    const row = lineFrom(text, start, MAX_ROW_UNITS);
    const cells = cellsOf(row, delimiter);
    // A header further down starts a table of its own, so that no row is read again for each one above it.
    if (cells.length < 2 || RULE.test(text.slice(start + row.length, start + row.length + 80))) break;
    const cell = cells[column] ?? '';
    if (delimiter !== '|' && cell.includes(text.slice(label.start, label.end))) break;
    const cellStart = start + cells.slice(0, column).reduce((sum, { length }) => sum + length + 1, 0);
    for (const { 1: code, 2: word = '', index } of cell.matchAll(/`([^`]+)`|([^\s`*"]\S*?)(?=[*"]*(?:\s|$))/g)) {
      const value = code ?? word;
      const isWhole = /^[\s`*"]*(?:\(.*\)\s*)?$/.test(cell.replace(value, ''));
      if (label.accepts(value, isWhole ? 'bare' : 'near'))
        secrets.push(inferredAt(cellStart + index + Number(code !== undefined), value, label.kind));
    }
  }
  return secrets;
}

function delimiterOf(header: string, next: string): string | undefined {
  if (header.includes('|')) return RULE.test(next) ? '|' : undefined;
  return /^"?[\w-]+(?: [\w-]+)?"?(?:([,;\t])"?[\w-]+(?: [\w-]+)?"?)+$/.exec(header)?.[1];
}

function cellsOf(row: string, delimiter: string): string[] {
  return row.split(delimiter === '|' ? /(?<!\\)\|/ : delimiter);
}
