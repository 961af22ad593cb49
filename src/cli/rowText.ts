import type { Gauge, ProjectsView, ProjectView, Row } from '../protocol/rows';
import { COLUMNS, colors, paint, printable, wrapped } from './terminal';

const BAR_WIDTH = 20;
const MAX_LOST_ROWS = 10;
const MAX_LABEL_COLUMN = 48;
/** So that a state never rests on colour alone. */
const MARKS = { error: '✗', warning: '!', active: '→', muted: ' ' };

export function contextText({ label, rows }: ProjectView): string {
  const title = `Claude Code, started in ${colors.bold(printable(label))}`;
  if (rows.length === 0) return `${title}\n\nNothing loads: there is no CLAUDE.md, AGENTS.md, rule or memory yet.`;
  const next = rows.some(isFaulty) ? ['`memlens check` says more about what is marked, and offers fixes.'] : [];
  return [title, ...rows.map(sectionText), ...next].join('\n\n');
}

export function listText({ label, rows }: ProjectsView): string {
  if (rows.length === 0) return `No project has memory in ${printable(label)}.`;
  return rows
    .flatMap(({ label, description = '', tone, gauges = [] }) => [
      paint(tone, `${MARKS[tone ?? 'muted']} ${colors.bold(printable(label))}`),
      `  ${[...gauges.map((gauge) => bar(gauge, BAR_WIDTH / 2)), colors.dim(printable(description))].join('  ')}`,
    ])
    .join('\n');
}

export function sectionText({ label, description = '', children = [] }: Row): string {
  const heading = described(colors.bold(printable(label)), label.length, printable(description));
  return [heading, ...rowLines(children, '  ')].join('\n');
}

function rowLines(rows: readonly Row[], indent: string): string[] {
  const width = rows.reduce((widest, { label }) => Math.max(widest, Math.min(label.length, MAX_LABEL_COLUMN)), 0);
  const name = ({ tone, label }: Row): string =>
    paint(tone, MARKS[tone ?? 'muted'] + indent.slice(1) + printable(label).padEnd(width));
  return rows.flatMap((row) => [
    described(name(row), Math.max(width, row.label.length) + indent.length, printable(row.description ?? '')),
    ...(row.gauges ?? []).map((gauge) => `${indent}  ${bar(gauge, BAR_WIDTH)} ${gauge.label}`),
    ...childLines(row, `${indent}  `),
  ]);
}

/** Where the terminal is too narrow for both, the description goes below the name. */
function described(name: string, width: number, description: string): string {
  if (description === '') return name.trimEnd();
  if (width + 2 + description.length <= COLUMNS) return `${name}  ${colors.dim(description)}`;
  return `${name.trimEnd()}\n${colors.dim(wrapped(description, '      '))}`;
}

function isFaulty({ tone, children = [] }: Row): boolean {
  return tone === 'error' || tone === 'warning' || children.some(isFaulty);
}

function childLines({ kind, children = [] }: Row, indent: string): string[] {
  if (kind !== 'index' || children.length === 0) return rowLines(children, indent);
  const lost = children
    .slice(0, MAX_LOST_ROWS)
    .map(({ label, description = '' }) => `${indent}  ${description}: ${printable(label)}`);
  const more = children.length > lost.length ? [`${indent}  …`] : [];
  return [indent + colors.red('Claude never sees:'), ...[...lost, ...more].map((line) => colors.dim(line))];
}

function bar({ share, tone }: Gauge, width: number): string {
  const filled = Math.min(width, Math.max(share > 0 ? 1 : 0, Math.floor(share * width)));
  return paint(tone ?? 'active', '█'.repeat(filled)) + colors.dim('░'.repeat(width - filled));
}
