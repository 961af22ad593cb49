import { basename, relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { lookOnce } from '../app/lens';
import { usageReport } from '../app/transcripts/usage';
import { localTime } from '../protocol/history';
import { type ComparisonReport, type UsageReport, VERDICTS } from '../protocol/transcripts';
import { managedDirOption } from './change';
import { colors, paint, printable, toJson } from './terminal';

const DIR = 'the folder that Claude Code starts in';
const TONES = { same: 'active', edited: 'warning', different: 'error' } as const;

export function addTranscriptCommands(program: Command, claudeArgs: readonly string[]): void {
  program
    .command('usage')
    .description('show when and how often Claude opened each note')
    .argument('[dir]', DIR, '.')
    .option('--json', 'print JSON')
    .action((dir: string, { json }: { json?: boolean }) => {
      const snapshot = lookOnce();
      const report = usageReport(snapshot.world, snapshot.context(snapshot.requireFolder(resolve(dir))).memory);
      console.log(json ? toJson(report) : usageText(report));
    });

  program
    .command('compare')
    .description('set what we predict beside what the last conversation really loaded')
    .usage('[options] [dir] [-- claude flags]')
    .argument('[dir]', DIR, '.')
    .addOption(managedDirOption())
    .option('--json', 'print JSON, with both texts of each file')
    .action(async (dir: string, { json, managedDir }: { json?: boolean; managedDir?: string }) => {
      const { comparisonReport } = await import('../app/transcripts/comparison');
      const report = await comparisonReport(lookOnce(managedDir), resolve(dir), claudeArgs);
      console.log(json ? toJson(report) : await comparisonText(report));
      process.exitCode = report.files.some(({ verdict }) => verdict === 'different') ? 1 : 0;
    });
}

function usageText({ memoryDir, period, notes }: UsageReport): string {
  if (notes.length === 0) return `There are no notes in ${printable(memoryDir)}.`;
  if (!period) return 'No transcript is of a conversation with this memory, so nothing is known of its use.';
  const never = notes.filter(({ opened }) => opened.length === 0).length;
  const lines = notes.map(({ path, opened }) => {
    const use = opened[0]
      ? `${String(opened.length).padStart(4)}×  last ${localTime(opened[0])}`
      : colors.dim('never opened'.padStart(28));
    return `${use}  ${printable(relative(memoryDir, path))}`;
  });
  const covered = `${period.conversations} conversation${period.conversations === 1 ? '' : 's'}, from ${localTime(period.from)} to ${localTime(period.to)}`;
  return [...lines, '', `Never opened: ${never} of ${notes.length}, in ${covered}.`].join('\n');
}

async function comparisonText({
  transcript,
  start,
  time,
  version,
  summary,
  advice,
  files,
}: ComparisonReport): Promise<string> {
  const { diffText } = await import('./planText');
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
    summary,
    ...(advice ? [advice] : []),
  ].join('\n');
}
