import type { Gauge, ProjectsView, ProjectView, Row } from '../protocol/rows';
import { colors, paint, printable } from './terminal';

const BAR_WIDTH = 20;
const MAX_LOST_ROWS = 10;
const MAX_LABEL_COLUMN = 48;
/** So that a state never rests on colour alone. */
const MARKS = { error: '✗', warning: '!', active: '→', muted: ' ' };

export function contextText({ label, rows }: ProjectView): string {
  const title = `Claude Code, started in ${colors.bold(printable(label))}`;
  if (rows.length === 0) return `${title}\n\nNothing loads: there is no CLAUDE.md, AGENTS.md, rule or memory yet.`;
  const sections = rows.map((row) =>
    [
      `${colors.bold(row.label)}  ${colors.dim(printable(row.description ?? ''))}`,
      ...rowLines(row.children ?? [], '  '),
    ].join('\n'),
  );
  return [title, ...sections].join('\n\n');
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

export function rowLines(rows: readonly Row[], indent: string): string[] {
  const width = rows.reduce((widest, { label }) => Math.max(widest, Math.min(label.length, MAX_LABEL_COLUMN)), 0);
  const name = ({ tone, label }: Row): string =>
    paint(tone, MARKS[tone ?? 'muted'] + indent.slice(1) + printable(label).padEnd(width));
  return rows.flatMap((row) => [
    `${name(row)}  ${colors.dim(printable(row.description ?? ''))}`.trimEnd(),
    ...(row.gauges ?? []).map((gauge) => `${indent}  ${bar(gauge, BAR_WIDTH)} ${gauge.label}`),
    ...childLines(row, `${indent}  `),
  ]);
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
