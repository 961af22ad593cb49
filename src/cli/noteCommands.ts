import { resolve } from 'node:path';
import { Argument, type Command, Option } from 'commander';
import { Refusal } from '../app/snapshot';
import { DIRECTIONS, type EntryAddress, NOTE_TYPES, type Operations, PROMOTIONS } from '../protocol/changes';
import { type ChangeOptions, change, changeCommand, collect } from './change';

interface NewOptions extends ChangeOptions, Omit<Operations['newNote'], 'title'> {
  readonly tag?: string[];
  readonly memory?: string;
}

export function addNoteCommands(program: Command): void {
  const notes = program
    .command('note')
    .description('add, pin, rename, merge, archive, move or promote notes')
    .addHelpText(
      'after',
      "\nA <note> is a name in the project's memory, or a path that starts with / or ./.\nAn <entry> is a note, or a line number of MEMORY.md.",
    );
  const command = (usage: string, description: string): Command =>
    changeCommand(notes, usage, description).option('--project <dir>', 'the folder that Claude Code starts in');

  command('new <title>', 'add a note, with its entry where Claude sees it')
    .addOption(new Option('--type <type>').choices(NOTE_TYPES).default('project'))
    .option('--hook <text>', 'when Claude should open it')
    .option('--body <text>')
    .option('--tag <tag>', 'repeat for more', collect)
    .option('--source <link>', 'where it comes from')
    .option('--memory <dir>', "another memory folder, such as a subagent's")
    .addOption(new Option('--personal', 'put it in personal memory, for every project').conflicts('memory'))
    .action((title: string, options: NewOptions) => {
      const { type, hook, body, tag: tags, source, personal, memory } = options;
      const memoryDir = memory && resolve(memory);
      return change({ op: 'newNote', title, type, hook, body, tags, source, personal, memoryDir }, options);
    });

  command('hook <entry> <text>', 'replace what an entry says after its link').action(
    (entry: string, hook: string, options: ChangeOptions) =>
      change({ op: 'editHook', entry: entryOf(entry), hook }, options),
  );
  for (const [op, description] of [
    ['pin', 'keep an entry in view when the index is fitted'],
    ['unpin', 'take the pin off an entry'],
  ] as const) {
    command(`${op} <entry>`, description).action((entry: string, options: ChangeOptions) =>
      change({ op, entry: entryOf(entry) }, options),
    );
  }
  command('reorder <entry>', 'move an entry within the index')
    .addArgument(new Argument('<where>').choices([...DIRECTIONS, 'before', 'after']))
    .argument('[other-entry]', 'for before and after')
    .action(
      (
        entry: string,
        where: (typeof DIRECTIONS)[number] | 'before' | 'after',
        other: string | undefined,
        options: ChangeOptions,
      ) => {
        const beside = (): EntryAddress => {
          if (other === undefined) throw new Refusal('bad-flag', `Name the entry that it goes ${where}.`);
          return entryOf(other);
        };
        const to = where === 'before' ? { before: beside() } : where === 'after' ? { after: beside() } : where;
        return change({ op: 'reorder', entry: entryOf(entry), to }, options);
      },
    );

  command('rename <note> <name>', 'rename a note, and update every link to it').action(
    (note: string, name: string, options: ChangeOptions) => change({ op: 'rename', note: noteOf(note), name }, options),
  );
  command('merge <note> <into>', 'append one note to another').action(
    (note: string, into: string, options: ChangeOptions) =>
      change({ op: 'merge', note: noteOf(note), into: noteOf(into) }, options),
  );
  for (const [op, description] of [
    ['archive', 'put a note and its entry out of sight'],
    ['restore', 'bring an archived note back'],
    ['delete', 'delete a note and its entry'],
  ] as const) {
    command(`${op} <note>`, description).action((note: string, options: ChangeOptions) =>
      change({ op, note: noteOf(note) }, options),
    );
  }
  for (const op of ['move', 'copy'] as const) {
    command(`${op} <note> <dir>`, `${op} a note and its entry to another project`).action(
      (note: string, dir: string, options: ChangeOptions) =>
        change({ op, note: noteOf(note), to: resolve(dir) }, options),
    );
  }
  command('promote <note>', "move a note's text to a CLAUDE.md or a rule, or the note to personal memory")
    .addArgument(new Argument('<to>').choices(PROMOTIONS))
    .option('--paths <glob>', 'scope the rule; repeat for more', collect)
    .action((note: string, to: Operations['promote']['to'], options: ChangeOptions & { paths?: string[] }) =>
      change({ op: 'promote', note: noteOf(note), to, paths: options.paths }, options),
    );
}

export function noteOf(argument: string): string {
  return /^\.\.?[/\\]/.test(argument) ? resolve(argument) : argument;
}

function entryOf(argument: string): EntryAddress {
  return /^[1-9]\d*$/.test(argument) ? { path: 'MEMORY.md', line: Number(argument) - 1 } : { path: noteOf(argument) };
}
