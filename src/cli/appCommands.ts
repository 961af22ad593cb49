import type { Command } from 'commander';
import { APP_IDS } from '../app/apps/ids';
import { lookOnce } from '../app/lens';
import { MCP_COMMAND } from '../protocol/agents';
import type { Access } from '../protocol/apps';
import { doctorText, personalText } from './appText';
import { changeCommand, changing } from './change';
import { collectIds, jsonOption } from './inputs';
import { FINDINGS, type JsonOption, printReport, working } from './output';

export function addAppCommands(program: Command): void {
  changeCommand(program, 'connect', 'register the MCP server with your other apps')
    .argument('[apps...]', `${APP_IDS.join(', ')}; by default those that are installed`, collectIds)
    .option('--hook', 'also give them memory at the start of each conversation')
    .option('--no-hook', 'take that hook out')
    .option('--all-projects', "let them reach every project's memory")
    .option('--no-all-projects', 'let them reach only their own project, which is how they start')
    .option('--read-only', 'let them change nothing')
    .option('--no-read-only', 'let them write again')
    .action(
      changing((apps: string[], { hook, allProjects, readOnly }: Access) => ({
        op: 'connect',
        apps: named(apps),
        hook,
        allProjects,
        readOnly,
      })),
    );

  changeCommand(program, 'disconnect', 'take the MCP server and the hook out again')
    .argument('[apps...]', 'by default all that are connected', collectIds)
    .action(changing((apps: string[]) => ({ op: 'disconnect', apps: named(apps) })));

  program
    .command('doctor')
    .description('start what is registered, and say what works and what to do')
    .addOption(jsonOption())
    .action(async (options: JsonOption) => {
      working('Starting what is registered…');
      const report = await (await import('../app/apps/doctor')).doctor(lookOnce());
      printReport(report, options, doctorText);
      if (report.checks.some(({ state }) => state === 'fails')) process.exitCode = FINDINGS;
    });

  program
    .command('personal')
    .description('list personal memory, and the notes that repeat across projects')
    .addOption(jsonOption())
    .action(async (options: JsonOption) => {
      working('Reading every project…');
      printReport((await import('../app/personal/rows')).personalReport(lookOnce()), options, personalText);
    });

  // It runs from a bundle of its own, since the SDK would slow every other command's start.
  const mcp = program.command('mcp').description(MCP_COMMAND.description);
  for (const [flags, description] of MCP_COMMAND.options) mcp.option(flags, description);
}

function named(apps: string[]): string[] | undefined {
  return apps.length > 0 ? apps : undefined;
}
