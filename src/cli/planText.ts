import type { PlanReport } from '../protocol/changes';
import { counted } from '../protocol/counted';
import { loadLines } from '../protocol/rules';
import { diffText } from './diffText';
import { findingsText } from './findings';
import { colors, printable } from './terminal';

export function planText({ title, changes, notes, token, id, sync }: PlanReport, written: boolean): string {
  const remarks = [...notes.map(printable), ...(sync?.findings.length ? ['', findingsText(sync), ''] : [])];
  if (changes.length === 0) return [...remarks, 'Nothing to change.'].join('\n');
  const files = counted(changes.length, 'file');
  if (written) {
    return [
      `${colors.bold(printable(title))}: ${files} changed.`,
      ...remarks,
      `To take it back: memlens undo ${id} --write`,
    ].join('\n');
  }
  const next = `Nothing is written yet. Add --write to change ${files}, and --expect ${token} to insist on exactly this.`;
  return [
    colors.bold(printable(title)),
    '',
    diffText(changes),
    '',
    ...whatLoads(sync),
    ...remarks.map(colors.yellow),
    next,
  ].join('\n');
}

function whatLoads(sync: PlanReport['sync']): string[] {
  const text = ([figures, ...files]: string[]): string =>
    printable([figures, files.join(', ')].filter(Boolean).join(' · '));
  const lines = (sync?.loads ?? []).flatMap(({ name, due, before, after }) => [
    colors.bold(name),
    colors.dim(`  before: ${text(loadLines(before, due))}`),
    `  after:  ${text(loadLines(after, due))}`,
  ]);
  return lines.length > 0 ? [...lines, ''] : [];
}
