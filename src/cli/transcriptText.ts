import { basename, relative } from 'node:path';
import { counted } from '../protocol/counted';
import { localTime } from '../protocol/history';
import { type ComparisonReport, type UsageReport, VERDICTS } from '../protocol/transcripts';
import { diffText } from './diffText';
import { colors, paint, printable } from './terminal';

const TONES = { same: 'active', edited: 'warning', different: 'error' } as const;

export function usageText({ memoryDir, period, notes }: UsageReport): string {
  if (notes.length === 0) return `There are no notes in ${printable(memoryDir)}.`;
  if (!period) return 'No transcript is of a conversation with this memory, so nothing is known of its use.';
  const never = notes.filter(({ opened }) => opened.length === 0).length;
  const lines = notes.map(({ path, opened }) => {
    const use = opened[0]
      ? `${String(opened.length).padStart(4)}×  last ${localTime(opened[0])}`
      : colors.dim('never opened'.padStart(28));
    return `${use}  ${printable(relative(memoryDir, path))}`;
  });
  const covered = `${counted(period.conversations, 'conversation')}, from ${localTime(period.from)} to ${localTime(period.to)}`;
  return [...lines, '', `Never opened: ${never} of ${notes.length}, in ${covered}.`].join('\n');
}

export function comparisonText({ transcript, start, time, version, summary, advice, files }: ComparisonReport): string {
  const lines = files.map(({ label, when, verdict, reason }) =>
    `${paint(TONES[verdict], VERDICTS[verdict].padEnd(12))}  ${printable(label)}  ${colors.dim(printable([when === 'start' ? '' : 'On demand.', reason].join(' ').trim()))}`.trimEnd(),
  );
  const diffs = files
    .filter(({ verdict, loaded, predicted }) => verdict === 'different' && loaded && predicted && loaded !== predicted)
    .map(({ path, loaded, predicted }) => ({ path, before: `${loaded}\n`, after: `${predicted}\n` }));
  return [
    printable(
      `Claude Code${version ? ` ${version}` : ''}, started in ${start} at ${localTime(time)} (${basename(transcript)})`,
    ),
    '',
    ...lines,
    ...(diffs.length > 0 ? ['', 'What was loaded (-) and what we predict (+):', diffText(diffs)] : []),
    '',
    printable(summary),
    ...(advice ? [printable(advice)] : []),
  ].join('\n');
}
