import type { Command } from 'commander';
import { lookOnce } from '../app/lens';
import { usageReport } from '../app/transcripts/usage';
import { jsonOption, managedDirOption, startArgument } from './inputs';
import { FINDINGS, type JsonOption, printReport, working } from './output';

const texts = (): Promise<typeof import('./transcriptText')> => import('./transcriptText');

export function addTranscriptCommands(program: Command, claudeArgs: readonly string[]): void {
  program
    .command('usage')
    .description('show when and how often Claude opened each note')
    .addArgument(startArgument())
    .addOption(jsonOption())
    .action(async (dir: string, options: JsonOption) => {
      working('Reading transcripts…');
      const snapshot = lookOnce();
      const report = usageReport(snapshot.world, snapshot.context(snapshot.requireFolder(dir)).memory);
      printReport(report, options, (await texts()).usageText);
    });

  program
    .command('compare')
    .description('set what we predict beside what the last conversation really loaded')
    .usage('[options] [dir] [-- claude flags]')
    .addArgument(startArgument())
    .addOption(managedDirOption())
    .addOption(jsonOption('print JSON, with both texts of each file'))
    .action(async (dir: string, options: JsonOption & { managedDir?: string }) => {
      working('Reading the last transcript…');
      const { comparisonReport } = await import('../app/transcripts/comparison');
      const report = await comparisonReport(lookOnce(options.managedDir), dir, claudeArgs);
      printReport(report, options, (await texts()).comparisonText);
      if (report.files.some(({ verdict }) => verdict === 'different')) process.exitCode = FINDINGS;
    });
}
