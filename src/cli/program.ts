import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { version } from '../../package.json';
import { masked } from '../app/changes/masked';
import { lookOnce, QUICK_FOLDERS } from '../app/lens';
import { CHECK_SUMMARIES, checkReport, contextReport, listReport } from '../app/reports';
import { projectsView } from '../app/rows/projectsView';
import { projectView } from '../app/rows/projectView';
import { Refusal } from '../app/snapshot';
import type { Level } from '../protocol/reports';
import { addAppCommands, addHookCommand } from './appCommands';
import { type ChangeOptions, collect, managedDirOption, planOrWrite, withWrite } from './change';
import { FORMATS, type Format, failOnOption, failsAt, formatOption } from './findingFormats';
import { addHistoryCommands } from './historyCommands';
import { addNoteCommands } from './noteCommands';
import { addRepairCommands } from './repairCommands';
import { contextText, listText } from './rowText';
import { addRuleCommands } from './ruleCommands';
import { addSearchCommand } from './searchCommand';
import { addSharingCommands } from './sharingCommands';
import { toJson } from './terminal';
import { addTranscriptCommands } from './transcriptCommands';

interface Options {
  readonly json?: boolean;
  readonly managedDir?: string;
}

interface ContextOptions extends Options {
  readonly read?: string[];
  readonly deep?: boolean;
}

interface CheckOptions extends ChangeOptions {
  readonly fix?: boolean;
  readonly all?: boolean;
  readonly failOn: Level;
  readonly format: Format;
}

export function createProgram(name: string | undefined, claudeArgs: readonly string[]): Command {
  const program = new Command('memlens')
    .description('See exactly what Claude Code loads and drops, and repair it without losing a word.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see how to use it.')
    .addHelpText(
      'after',
      '\nExit status: 0 done or clean, 1 findings, 2 refused or misused. NO_COLOR turns colour off.',
    )
    .hook('preAction', (_, command) => {
      if (claudeArgs.length === 0 || ['context', 'compare'].includes(command.name())) return;
      throw new Refusal('bad-flag', "Only `memlens context` and `memlens compare` take Claude Code's flags after --.");
    });
  const json = new Option('--json', 'print JSON');
  const managedDir = managedDirOption();

  program
    .command('context')
    .description('show what Claude Code loads when it starts in a folder')
    .usage('[options] [dir] [-- claude flags]')
    .argument('[dir]', 'the folder that Claude Code starts in', '.')
    .option('--read <file>', 'add what loads when Claude reads this file; repeat for more', collect)
    .option('--deep', `list the files of every subfolder, not just of the first ${QUICK_FOLDERS}`)
    .addOption(managedDir)
    .addOption(json)
    .addHelpText(
      'after',
      '\nExample:\n  memlens context packages/api --read src/db.ts -- --setting-sources user,project',
    )
    .action((dir: string, options: ContextOptions) => context(resolve(dir), options, claudeArgs));

  program.command('list').description('list the memory of every project, worst first').addOption(json).action(list);

  withWrite(program.command('check'))
    .description('report what keeps instructions and memory from reaching Claude')
    .argument('[dir]', 'the folder that Claude Code starts in', '.')
    .option('--all', 'check every other project too')
    .option('--fix', 'show the fixes that have one right answer, and make them with --write')
    .addOption(failOnOption())
    .addOption(formatOption())
    .addOption(managedDir)
    .addOption(new Option('--json', 'print JSON').implies({ format: 'json' }))
    .addHelpText(
      'after',
      `\nChecks:\n${CHECK_SUMMARIES.map(({ id, summary }) => `  ${id.padEnd(24)}${summary}`).join('\n')}`,
    )
    .action((dir: string, options: CheckOptions) => check(resolve(dir), options));
  // Declaring thirty more commands would cost `context` a twentieth of its time.
  if (name === 'context') return program;
  addHookCommand(program);
  if (name === 'hook') return program;
  addSearchCommand(program);
  addHistoryCommands(program);
  addTranscriptCommands(program, claudeArgs);
  addRepairCommands(program);
  addNoteCommands(program);
  addRuleCommands(program);
  addAppCommands(program);
  addSharingCommands(program);
  return program;
}

function context(
  dir: string,
  { json, managedDir, deep, read = [] }: ContextOptions,
  claudeArgs: readonly string[],
): void {
  const snapshot = lookOnce(managedDir, deep ? undefined : QUICK_FOLDERS);
  const found = snapshot.context(snapshot.requireFolder(dir), claudeArgs);
  const reads = read.map((file) => snapshot.locateRead(dir, file, process.cwd()));
  if (json) {
    console.log(toJson(contextReport(snapshot, found, reads)));
    return;
  }
  console.log(contextText(projectView(snapshot, found, reads, 'brief')));
  if (!deep && snapshot.sources.walk(found.session.cwd).stoppedAt)
    console.log('\nThis tree is large. Add --deep to list the files of every subfolder.');
}

function list({ json }: Options): void {
  const snapshot = lookOnce();
  console.log(json ? toJson(listReport(snapshot)) : listText(projectsView(snapshot)));
}

async function check(dir: string, options: CheckOptions): Promise<void> {
  const { all = false, fix, write = false, failOn, format, managedDir } = options;
  if (write && !fix) throw new Refusal('bad-flag', '--write has nothing to write without --fix.');
  const plan = fix ? await planOrWrite(dir, { op: 'fixAll', everyProject: all }, options) : undefined;
  const snapshot = lookOnce(managedDir);
  const report = checkReport(snapshot, snapshot.requireFolder(dir), all);
  console.log(
    format === 'json'
      ? toJson({ ...report, plan: plan && { ...plan, changes: masked(plan.changes) } })
      : FORMATS[format](report),
  );
  if (plan && format !== 'json') {
    // SARIF and annotations are read by programs, which get standard output to themselves.
    (format === 'text' ? console.log : console.error)(`\n${(await import('./planText')).planText(plan, write)}`);
  }
  process.exitCode = failsAt(report, failOn) ? 1 : 0;
}
