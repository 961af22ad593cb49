import { homedir } from 'node:os';
import { type Command, Option } from 'commander';
import { masked } from '../app/changes/masked';
import { lookOnce, QUICK_FOLDERS } from '../app/lens';
import { CHECK_SUMMARIES, checkReport, contextReport, listReport } from '../app/reports';
import { projectsView } from '../app/rows/projectsView';
import { projectView } from '../app/rows/projectView';
import { Refusal } from '../app/snapshot';
import { expandHome } from '../protocol/paths';
import { type ChangeOptions, planOrWrite, withWrite } from './change';
import { type FindingOptions, printFindings, withFindingOptions } from './findings';
import { collect, jsonOption, managedDirOption, startArgument } from './inputs';
import { type JsonOption, print, warn, working } from './output';
import { contextText, listText } from './rowText';
import { toJson } from './terminal';

interface ContextOptions extends JsonOption {
  readonly managedDir?: string;
  readonly read?: string[];
  readonly deep?: boolean;
}

const ON_SHALLOW_CLONE =
  'memlens: This clone is shallow, so stale paths and scripts may be missed. To find them: git fetch --unshallow';

interface CheckOptions extends ChangeOptions, FindingOptions {
  readonly fix?: boolean;
  readonly all?: boolean;
  readonly inRepo?: boolean;
}

export function addInspectCommands(program: Command, claudeArgs: readonly string[]): void {
  program
    .command('context')
    .description('show what Claude Code loads when it starts in a folder')
    .usage('[options] [dir] [-- claude flags]')
    .addArgument(startArgument())
    .option('--read <file>', 'add what loads when Claude reads this file; repeat for more', collect)
    .option('--deep', `list the files of every subfolder, not just of the first ${QUICK_FOLDERS}`)
    .addOption(managedDirOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExample:\n  memlens context packages/api --read src/db.ts -- --setting-sources user,project',
    )
    .action((dir: string, options: ContextOptions) => context(dir, options, claudeArgs));

  const checking = program
    .command('check')
    .description('report what keeps instructions and memory from reaching Claude')
    .addArgument(startArgument())
    .option('--all', 'check every other project too')
    .addOption(
      new Option('--in-repo', "report only on the repository's files, not on your memory and your own files").conflicts(
        ['all', 'fix'],
      ),
    )
    .option('--fix', 'show the fixes that have one right answer, and make them with --write');
  withFindingOptions(withWrite(checking))
    .addOption(managedDirOption())
    .addOption(jsonOption())
    .addHelpText('after', checksHelp)
    .action(check);

  program
    .command('list')
    .description('list the memory of every project, worst first')
    .addOption(jsonOption())
    .action(list);
}

function context(dir: string, options: ContextOptions, claudeArgs: readonly string[]): void {
  const { json, managedDir, deep, read = [] } = options;
  if (deep) working('Searching every subfolder…');
  const snapshot = lookOnce(managedDir, deep ? undefined : QUICK_FOLDERS);
  const found = snapshot.context(snapshot.requireFolder(dir), claudeArgs);
  const reads = read.map((file) => snapshot.locateRead(dir, expandHome(file, homedir()), process.cwd()));
  print(
    json ? toJson(contextReport(snapshot, found, reads)) : contextText(projectView(snapshot, found, reads, 'brief')),
  );
  if (!json && !deep && snapshot.sources.walk(found.session.cwd).stoppedAt)
    print('\nThis tree is large. Add --deep to list the files of every subfolder.');
}

function list({ json }: JsonOption): void {
  working('Reading every project…');
  const snapshot = lookOnce();
  print(json ? toJson(listReport(snapshot)) : listText(projectsView(snapshot)));
}

async function check(dir: string, options: CheckOptions): Promise<void> {
  const { all = false, inRepo, fix, write = false, json, format, managedDir } = options;
  if (write && !fix) throw new Refusal('bad-flag', '--write has nothing to write without --fix.');
  const plan = fix ? await planOrWrite(dir, { op: 'fixAll', everyProject: all, inRepo }, options) : undefined;
  working(all ? 'Checking every project…' : 'Checking…');
  const snapshot = lookOnce(managedDir);
  const { findings } = checkReport(snapshot, snapshot.requireFolder(dir), all);
  const { root } = snapshot.context(dir).session;
  const report = {
    findings: inRepo ? findings.filter(({ path }) => snapshot.world.paths.contains(root, path)) : findings,
    plan: plan && { ...plan, changes: masked(plan.changes) },
  };
  printFindings(report, options);
  if (inRepo && snapshot.world.files.stat(snapshot.world.paths.join(root, '.git', 'shallow'))) warn(ON_SHALLOW_CLONE);
  if (!plan || json || format === 'json') return;
  // SARIF and annotations are read by programs, which get standard output to themselves.
  (format === 'text' ? print : warn)(`\n${(await import('./planText')).planText(plan, write)}`);
}

function checksHelp({ command }: { command: Command }): string {
  const help = command.createHelp();
  help.prepareContext({ helpWidth: process.stdout.columns });
  const width = Math.max(...CHECK_SUMMARIES.map(({ id }) => id.length));
  return ['\nChecks:', ...CHECK_SUMMARIES.map(({ id, summary }) => help.formatItem(id, width, summary, help))].join(
    '\n',
  );
}
