import type { PlanReport } from '../protocol/changes';
import { counted } from '../protocol/counted';
import { type Previewed, previewHead } from '../protocol/previewHead';
import type { Figure } from '../protocol/summary';
import { diffText } from './diffText';
import { findingsText } from './findings';
import { colors, printable } from './terminal';

const MAX_ONE_LINE = 80;

export function planText(plan: PlanReport, written: boolean): string {
  const { title, changes, notes, token, id, sync, summary } = plan;
  const findings = sync?.findings.length ? ['', findingsText(sync), ''] : [];
  if (changes.length === 0) return [...notes.map(printable), ...findings, 'Nothing to change.'].join('\n');
  const files = counted(changes.length, 'file');
  if (written) {
    return [
      `${colors.bold(printable(title))}: ${files} changed.`,
      ...notes.map(printable),
      ...findings,
      `To take it back: memlens undo ${id} --write`,
    ].join('\n');
  }
  return [
    colors.bold(printable(title)),
    '',
    ...headLines(plan),
    ...findings.slice(1),
    diffText(changes),
    '',
    // A long diff has scrolled the summary away by now.
    ...(summary?.worse.length ? [colors.red('Something gets worse: see the top of this preview.')] : []),
    `Nothing is written yet. Add --write to change ${files}, and --expect ${token} to insist on exactly this.`,
  ].join('\n');
}

/** The summary that a preview opens with, and a blank line. */
export function headLines(plan: Previewed): string[] {
  const { worse, result, figures, notes } = previewHead(plan);
  return [
    worseLines('What gets worse:', worse),
    result ? [result] : [],
    figures.flatMap(figureLines).map(printable),
    notes.map(listed).map(colors.yellow),
  ].flatMap((paragraph) => (paragraph.length > 0 ? [...paragraph, ''] : []));
}

export function worseLines(heading: string, worse: readonly string[]): string[] {
  return worse.length > 0 ? [heading, ...worse.map(listed)].map(colors.red) : [];
}

function listed(sentence: string): string {
  return `- ${printable(sentence)}`;
}

function figureLines({ label, ...figure }: Figure): string[] {
  const [before, after] = [figure.before.join(' · '), figure.after.join(' · ')];
  if (before === after) return [`${label}: ${after}, as before`];
  const line = `${label}: ${before} → ${after}`;
  return line.length <= MAX_ONE_LINE ? [line] : [label, `  before: ${before}`, `  after:  ${after}`];
}
