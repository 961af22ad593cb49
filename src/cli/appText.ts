import type { DoctorReport } from '../protocol/apps';
import type { PersonalReport } from '../protocol/reports';
import { colors, paint, printable, shortPath } from './terminal';

const MARKS = { works: ['active', '✓'], fails: ['error', '✗'], off: ['muted', '·'] } as const;

export function doctorText({ checks }: DoctorReport): string {
  if (checks.length === 0) return 'No app was found here, and nothing is connected.';
  return checks
    .flatMap(({ name, part, state, detail, advice }) => [
      `${paint(MARKS[state][0], MARKS[state][1])} ${colors.bold(part === 'hook' ? `${name}, hook` : name)}: ${printable(detail)}`,
      ...(advice ? [`  ${colors.dim(printable(advice))}`] : []),
    ])
    .join('\n');
}

export function personalText({ memoryDir, notes, repeats }: PersonalReport): string {
  const own = notes.map(({ path, type, tags }) =>
    printable(`  ${path.slice(memoryDir.length + 1)}  ${[type, ...tags.map((tag) => `#${tag}`)].join(' ')}`.trimEnd()),
  );
  const offers = repeats.flatMap(({ snippet, copies }) => [
    `  ${printable(snippet)}`,
    ...copies.map(({ path }) => colors.dim(`    ${printable(shortPath(path))}`)),
  ]);
  return [
    `${colors.bold('Personal memory')}  ${colors.dim(printable(shortPath(memoryDir)))}`,
    ...(own.length > 0 ? own : ['  No notes yet. To add one: memlens note new TITLE --personal --body TEXT']),
    ...(offers.length > 0
      ? [
          '',
          colors.bold('Repeated across projects'),
          ...offers,
          '',
          'To promote one: memlens note promote PATH personal',
        ]
      : []),
  ].join('\n');
}
