import { Command } from 'commander';
import { version } from '../../package.json';
import { renewProgram } from '../app/apps/program';
import { lookOnce } from '../app/lens';
import { Refusal } from '../app/snapshot';
import { addHookCommand } from './hook';
import { addInspectCommands } from './inspectCommands';
import { warn } from './output';
import { printable } from './terminal';

type AddCommands = (program: Command, claudeArgs: readonly string[]) => void;

/** Under the headings of the help. */
const GROUPS: [heading: string, load: () => AddCommands | Promise<AddCommands>][] = [
  ['See what Claude Code loads', () => addInspectCommands],
  ['See what Claude Code loads', async () => (await import('./searchCommand')).addSearchCommand],
  ['See what Claude Code loads', async () => (await import('./transcriptCommands')).addTranscriptCommands],
  ['Repair it', async () => (await import('./repairCommands')).addRepairCommands],
  ['Repair it', async () => (await import('./noteCommands')).addNoteCommands],
  ['Review what changed', async () => (await import('./historyCommands')).addHistoryCommands],
  ['Share with other agents', async () => (await import('./ruleCommands')).addRuleCommands],
  ['Share with other agents', async () => (await import('./appCommands')).addAppCommands],
  ['Share with other machines', async () => (await import('./sharingCommands')).addSharingCommands],
  ['Share with other machines', async () => (await import('./allowCommand')).addAllowCommand],
  ['The command itself', async () => (await import('./completionCommand')).addCompletionCommand],
];

const CLOSING = `
Start with \`memlens context\`, then \`memlens check\`.
A repair is only shown, until you add --write.
Exit status: 0 done, 1 findings, 2 refused or misused.`;

/** Declaring every command would slow the start, so it stops at the group that has `name`. */
export async function createProgram(name?: string, claudeArgs: readonly string[] = []): Promise<Command> {
  const program = new Command('memlens')
    .description('See exactly what Claude Code loads and drops, and repair it without losing a word.')
    .version(version)
    .exitOverride()
    .configureHelp({ subcommandTerm: (command) => command.name(), minWidthToWrap: 20 })
    .configureOutput({ outputError: (text) => warn(misuseText(text)) })
    .addHelpText('after', CLOSING)
    .hook('preAction', (_, command) => {
      if (claudeArgs.length === 0 || ['context', 'compare'].includes(command.name())) return;
      throw new Refusal('bad-flag', "Only `memlens context` and `memlens compare` take Claude Code's flags after --.");
    })
    .hook('postAction', async (_, command) => {
      // An app waits for its hook. A copy that cannot be renewed now is tried again by the next command.
      if (command.name() !== 'hook') await renewProgram(lookOnce()).catch(() => {});
    })
    .hook('preSubcommand', remindOfUsage)
    .showHelpAfterError('`memlens --help` lists the commands.');
  addHookCommand(program);
  for (const [heading, load] of GROUPS) {
    if (program.commands.some((command) => command.name() === name)) break;
    (await load())(program.commandsGroup(`${heading}:`), claudeArgs);
  }
  return program.helpCommand('help [command]', 'say how to use a command');
}

/** Such as `memlens rules add`. */
export function fullName(command: Command): string {
  return command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}

function remindOfUsage(_: Command, command: Command): void {
  command
    .showHelpAfterError(`Usage: ${fullName(command)} ${command.usage()}\nAdd --help to see more.`)
    .hook('preSubcommand', remindOfUsage);
}

/** The text repeats what was typed, which may be a file's name. */
function misuseText(text: string): string {
  return printable(
    text
      .trimEnd()
      .replace(/^error:/, 'memlens:')
      .replace('\n(Did you mean', ' (Did you mean'),
  );
}
