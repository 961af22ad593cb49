import { type Command, Option } from 'commander';
import { type ChangeOptions, changeCommand } from './change';
import { jsonOption, noteOf, pathOf } from './inputs';
import type { JsonOption } from './output';

/** Loaded only when one of them runs, since the writer would slow every other command's start. */
const actions = (): Promise<typeof import('./historyActions')> => import('./historyActions');

export interface HistoryOptions extends JsonOption {
  readonly all?: boolean;
  readonly new?: boolean;
}

export interface KeepOptions extends JsonOption {
  readonly all?: boolean;
  readonly allProjects?: boolean;
  readonly undo?: boolean;
}

export interface UndoOptions extends ChangeOptions {
  readonly keepBoth?: boolean;
  readonly withLater?: boolean;
}

export interface PurgeOptions extends Pick<ChangeOptions, 'json' | 'write'> {
  readonly secret?: string;
  readonly secrets?: boolean;
}

export function addHistoryCommands(program: Command): void {
  program
    .command('history')
    .description('record what others have changed, and list every change, newest first')
    .argument('[dir]', 'the folder that Claude Code starts in (default: the current one)', pathOf)
    .option('--all', 'those of every project')
    .option('--new', 'only what others have changed, and you have neither kept nor undone')
    .addOption(jsonOption())
    .action(async (dir: string | undefined, options: HistoryOptions) => (await actions()).history(dir, options));

  program
    .command('show')
    .description('show a change as a diff')
    .argument('<id>', 'from `memlens history`')
    .addOption(jsonOption('print JSON, with both texts of each file'))
    .action(async (id: string, options: HistoryOptions) => (await actions()).show(id, options));

  program
    .command('keep')
    .description('mark changes as looked at, so that they are no longer new')
    .argument('[ids...]', 'from `memlens history`')
    .option('--all', 'every change to this project, its memory and your own files')
    .addOption(new Option('--all-projects', 'every change to any project'))
    .addOption(new Option('--undo', 'make these changes new again').conflicts(['all', 'allProjects']))
    .addOption(jsonOption())
    .action(async (ids: string[], options: KeepOptions) => (await actions()).keepChanges(ids, options));

  changeCommand(program, 'undo', 'take changes back, keeping what was written since')
    .argument('[ids...]', 'from `memlens history`; the latest change that Memory Lens made by default')
    .option('--keep-both', 'where a later write is in the way, put the earlier text beside it')
    .addOption(new Option('--with-later', 'undo the later changes that are in the way too').conflicts('keepBoth'))
    .action(async (ids: string[], options: UndoOptions) => (await actions()).undo(ids, options));

  changeCommand(program, 'versions', "list a file's versions, or restore one")
    .argument('<file>', "a path, or a note's name; it may have been deleted", noteOf)
    .option('--restore <version>', 'give the file the whole text of this version')
    .action(async (file: string, options: ChangeOptions) => (await actions()).versions(file, options));

  program
    .command('purge')
    .description("remove a file's versions, or a secret, from the history for good")
    .argument('[file]', "a path, or a note's name", noteOf)
    .addOption(new Option('--secret <text>', 'remove this text from every version; - reads it from standard input'))
    .addOption(new Option('--secrets', 'remove every secret that is recognised').conflicts('secret'))
    .option('--write', 'purge; without this it is only described')
    .addOption(jsonOption())
    .action(async (file: string | undefined, options: PurgeOptions) => (await actions()).purgeHistory(file, options));
}
