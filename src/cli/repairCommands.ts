import { resolve } from 'node:path';
import { Argument, type Command, Option } from 'commander';
import { lookOnce } from '../app/lens';
import { autoMemoryReport } from '../app/reports';
import { INSTRUCTION_LEVELS, NOTE_TYPES, type Operations, SETTINGS_SCOPES } from '../protocol/changes';
import { LEVELS, type Level } from '../protocol/reports';
import { type ChangeOptions, change, changeCommand, collect, linesOf } from './change';
import { printable, toJson } from './terminal';

const DIR = 'the folder that Claude Code starts in';

export function addRepairCommands(program: Command): void {
  changeCommand(program, 'fit', 'take MEMORY.md to 80% of its limits, keeping every line')
    .argument('[dir]', DIR, '.')
    .option('--memory <dir>', "another memory folder, such as a subagent's")
    .action((dir: string, options: ChangeOptions & { memory?: string }) =>
      change({ op: 'fit', memoryDir: options.memory && resolve(options.memory) }, options, dir),
    );

  changeCommand(program, 'relink', "merge a memory folder that was left behind into a project's")
    .argument('<memory-dir>', 'the old memory folder')
    .argument('[dir]', DIR, '.')
    .action((from: string, dir: string, options: ChangeOptions) =>
      change({ op: 'relink', from: resolve(from) }, options, dir),
    );

  changeCommand(program, 'extract', 'move lines of a file into a new note, or into a rule for some paths')
    .argument('<file:lines>', 'such as CLAUDE.md:40-62', linesOf)
    .argument('<title>', 'which also names the new file')
    .addOption(
      new Option('--paths <glob>', 'make a rule for these paths; repeat for more')
        .argParser(collect)
        .conflicts(['type', 'hook']),
    )
    .addOption(new Option('--type <type>', 'of the note (default: "project")').choices(NOTE_TYPES))
    .option('--hook <text>', 'when Claude should open the note')
    .option('--project <dir>', DIR)
    .action(
      (
        selection: Operations['extractRule']['selection'],
        title: string,
        options: ChangeOptions & { paths?: string[]; type?: string; hook?: string },
      ) => {
        const { paths, type = 'project', hook } = options;
        return change(
          paths ? { op: 'extractRule', selection, title, paths } : { op: 'extractNote', selection, title, type, hook },
          options,
        );
      },
    );

  changeCommand(program, 'create', 'create a missing CLAUDE.md')
    .addArgument(new Argument('<level>').choices(INSTRUCTION_LEVELS))
    .argument('[folder]', 'for a project or local file in another folder than the start folder')
    .option('--project <dir>', DIR)
    .action((level: Operations['createInstructions']['level'], folder: string | undefined, options: ChangeOptions) =>
      change({ op: 'createInstructions', level, folder: folder && resolve(folder) }, options),
    );

  changeCommand(program, 'auto-memory', 'say which layer decides whether auto memory is on, or switch it')
    .addArgument(new Argument('[state]').choices(['on', 'off']))
    .addOption(new Option('--scope <scope>', 'the settings file to write (default: "local")').choices(SETTINGS_SCOPES))
    .option('--project <dir>', DIR)
    .action(autoMemory);

  changeCommand(program, 'approve', "allow writing to a memory folder that a project's settings put outside it")
    .argument('[dir]', DIR, '.')
    .action((dir: string, options: ChangeOptions) => change({ op: 'approve' }, options, dir));

  changeCommand(program, 'silence', 'stop reporting one finding')
    .argument('<check>')
    .argument('<file[:line]>')
    .option('--project <dir>', DIR)
    .action((id: string, place: string, options: ChangeOptions) => {
      const [, path = '', line] = /^(.*?)(?::(\d+)(?::\d+)?)?$/s.exec(place) ?? [];
      return change(
        { op: 'silence', finding: { id, path: resolve(path), line: line ? Number(line) - 1 : undefined } },
        options,
      );
    });

  changeCommand(program, 'severity', "set a check's severity, or switch it off")
    .argument('<check>')
    .addArgument(new Argument('<level>').choices([...LEVELS, 'off']))
    .option('--global', 'for every project')
    .option('--project <dir>', DIR)
    .action((id: string, level: Level | 'off', options: ChangeOptions & { global?: boolean }) =>
      change({ op: 'severity', id, level, everyProject: options.global }, options),
    );
}

async function autoMemory(
  state: string | undefined,
  options: ChangeOptions & Pick<Operations['autoMemory'], 'scope'>,
): Promise<void> {
  if (state) return change({ op: 'autoMemory', on: state === 'on', scope: options.scope }, options);
  const snapshot = lookOnce(options.managedDir);
  const report = autoMemoryReport(snapshot.context(snapshot.requireFolder(resolve(options.project ?? '.'))));
  console.log(options.json ? toJson(report) : printable(report.summary));
}
