import type { Command } from 'commander';
import { lookOnce } from '../app/lens';
import type { Access, Examination } from '../protocol/apps';
import type { PersonalReport } from '../protocol/reports';
import { type ChangeOptions, change, changeCommand } from './change';
import { runHook } from './hook';
import { colors, paint, printable, shortPath, toJson } from './terminal';

const IDS =
  'claude-code, codex, opencode, command-code, gemini-cli, cursor, copilot, windsurf, cline, claude-desktop, vscode';
const MARKS = { works: ['active', '✓'], fails: ['error', '✗'], off: ['muted', '·'] } as const;

interface ConnectOptions extends ChangeOptions, Access {}

export function addHookCommand(program: Command): void {
  program
    .command('hook')
    .description("answer an app's session-start event with memory; `connect --hook` registers it")
    .argument('[app]', 'whose shape the answer has', 'claude-code')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(runHook);
}

export function addAppCommands(program: Command): void {
  program
    .command('personal')
    .description('list personal memory, and the notes that repeat across projects')
    .option('--json', 'print JSON')
    .action(async ({ json }: ChangeOptions) => {
      const report = (await import('../app/personal/rows')).personalReport(lookOnce());
      console.log(json ? toJson(report) : personalText(report));
    });

  // It is a bundle of its own, since the SDK would slow every other command's start.
  program
    .command('mcp')
    .description('serve memory to an MCP client, on standard input and output')
    .addHelpText('after', '\n`memlens mcp --help` has its options.');

  changeCommand(program, 'connect', 'register the MCP server with your other apps')
    .argument('[apps...]', `${IDS}; by default those that are installed`)
    .option('--hook', 'also give them memory at the start of each conversation')
    .option('--no-hook', 'take that hook out')
    .option('--all-projects', "let them reach every project's memory")
    .option('--no-all-projects', 'let them reach only their own project, which is how they start')
    .option('--read-only', 'let them change nothing')
    .option('--no-read-only', 'let them write again')
    .action((apps: string[], options: ConnectOptions) => {
      const { hook, allProjects, readOnly } = options;
      return change({ op: 'connect', apps: idsOf(apps), hook, allProjects, readOnly }, options);
    });

  changeCommand(program, 'disconnect', 'take the MCP server and the hook out again')
    .argument('[apps...]', 'by default all that are connected')
    .action((apps: string[], options: ChangeOptions) => change({ op: 'disconnect', apps: idsOf(apps) }, options));

  program
    .command('doctor')
    .description('start what is registered, and say what works and what to do')
    .option('--json', 'print JSON')
    .action(async ({ json }: ChangeOptions) => {
      const report = await (await import('../app/apps/doctor')).doctor(lookOnce());
      console.log(json ? toJson(report) : doctorText(report.checks));
      process.exitCode = report.checks.some(({ state }) => state === 'fails') ? 1 : 0;
    });
}

function idsOf(given: readonly string[]): string[] | undefined {
  return given.length > 0 ? given.flatMap((ids) => ids.split(',')).filter(Boolean) : undefined;
}

function doctorText(checks: readonly Examination[]): string {
  if (checks.length === 0) return 'No app was found here, and nothing is connected.';
  return checks
    .flatMap(({ name, part, state, detail, advice }) => [
      `${paint(MARKS[state][0], MARKS[state][1])} ${colors.bold(part === 'hook' ? `${name}, hook` : name)}: ${printable(detail)}`,
      ...(advice ? [`  ${colors.dim(printable(advice))}`] : []),
    ])
    .join('\n');
}

function personalText({ memoryDir, notes, repeats }: PersonalReport): string {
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
