import { type Command, InvalidArgumentError, Option } from 'commander';
import type { DeletionAnswers, SyncChoices } from '../protocol/sharing';
import { type ChangeOptions, withWrite } from './change';
import { collect, collectPaths, jsonOption, pathOf } from './inputs';

const actions = (): Promise<typeof import('./sharingActions')> => import('./sharingActions');

const ON_PASSPHRASE = '\nThe passphrase is asked for. A script gives it in MEMLENS_PASSPHRASE, or on standard input.';

export interface SyncOptions extends ChangeOptions, SyncChoices, DeletionAnswers {
  readonly status?: boolean;
}

export interface BundleOptions extends Omit<ChangeOptions, 'project'> {
  readonly project?: string[];
  readonly projects: boolean;
  readonly personal: boolean;
  readonly into?: [string, string][];
  readonly only?: string[];
}

export function addSharingCommands(program: Command): void {
  const command = (usage: string, description: string): Command =>
    withWrite(program.command(usage).description(description)).addOption(jsonOption());

  const add: { dir: string; as?: string }[] = [];
  command('sync', 'merge memory with your other machines, through a git remote')
    .option('--remote <url>', 'a private repository of yours, or the folder of a bare one')
    .option('--personal', 'let personal memory travel')
    .option('--no-personal', 'keep personal memory on this machine')
    .option('--add <dir>', 'let a project travel; repeat for more', (dir) => {
      add.push({ dir: pathOf(dir) });
      return add;
    })
    .option(
      '--as <name>',
      'the name on the remote of the project before it, where its repository does not tell',
      (name) => {
        const last = add.at(-1);
        if (!last) throw new InvalidArgumentError('It has to follow --add.');
        last.as = name;
        return name;
      },
    )
    .option('--remove <dir>', 'stop a project from travelling; no note is deleted', collectPaths)
    .option('--confirm-deletions', 'make the deletions that wait for an answer, on every machine')
    .addOption(new Option('--cancel-deletions', 'keep those files, and bring them back').conflicts('confirmDeletions'))
    .addOption(
      new Option('--status', 'show what is chosen, without asking the remote').conflicts([
        'write',
        'remote',
        'personal',
        'add',
        'remove',
        'confirmDeletions',
        'cancelDeletions',
      ]),
    )
    .addHelpText(
      'after',
      '\nChoices are kept once they are given with --write. A first push is made only after its preview.',
    )
    .action(async (options: SyncOptions) => (await actions()).sync(options));

  command('export <file>', 'write memory, rule lists and settings to one encrypted file, in the age format')
    .option('--project <dir>', 'only this project; repeat for more', collectPaths)
    .addOption(new Option('--no-projects', 'only what belongs to no project').conflicts('project'))
    .option('--no-personal', 'leave out personal memory, and all else that belongs to no project')
    .addHelpText('after', ON_PASSPHRASE)
    .action(async (file: string, options: BundleOptions) => (await actions()).exportTo(pathOf(file), options));

  command('import <file>', 'merge such a file into the memory here')
    .option('--into <name=dir>', 'the project here that one of the bundle is; repeat for more', targetOf)
    .option('--only <name>', 'only this part of the bundle; repeat for more', collect)
    .addHelpText('after', ON_PASSPHRASE)
    .action(async (file: string, options: BundleOptions) => (await actions()).importFrom(pathOf(file), options));
}

function targetOf(value: string, earlier: readonly [string, string][] = []): [string, string][] {
  const [, name, dir] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (!name || !dir) throw new InvalidArgumentError('Give a name from the bundle and a folder, such as shop=../shop.');
  return [...earlier, [name, pathOf(dir)]];
}
