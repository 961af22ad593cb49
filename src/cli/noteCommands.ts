import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { Refusal } from '../app/snapshot';
import { DIRECTIONS, type EntryAddress, NOTE_TYPES, type Operations, PROMOTIONS } from '../protocol/changes';
import { KEPT_LINES, type KeptLines } from '../protocol/sharing';
import { type ChangeOptions, change, changeCommand, changing } from './change';
import { collect, memoryOption, noteOf, pathOf, projectOption } from './inputs';

interface NewOptions extends Omit<Operations['newNote'], 'title'> {
  readonly tag?: string[];
  readonly memory?: string;
}

interface MergeOptions extends ChangeOptions {
  readonly keep?: KeptLines[];
}

const PLACES = [...DIRECTIONS, 'before', 'after'] as const;

export function addNoteCommands(program: Command): void {
  const notes = program
    .command('note')
    .description('add, pin, rename, merge, archive, move or promote notes')
    .addHelpText(
      'after',
      "\nA <note> is a name in the project's memory, or a path that starts with / or ./.\nAn <entry> is a note, or a line number of MEMORY.md.",
    );
  const command = (usage: string, description: string): Command =>
    changeCommand(notes, usage, description).addOption(projectOption());
  const onEntry = (op: 'pin' | 'unpin', description: string): Command =>
    command(`${op} <entry>`, description).action(changing((entry: string) => ({ op, entry: entryOf(entry) })));
  const onNote = (op: 'archive' | 'restore' | 'delete', description: string): Command =>
    command(`${op} <note>`, description).action(changing((note: string) => ({ op, note: noteOf(note) })));
  const toProject = (op: 'move' | 'copy'): Command =>
    command(`${op} <note> <dir>`, `${op} a note and its entry to another project`).action(
      changing((note: string, dir: string) => ({ op, note: noteOf(note), to: pathOf(dir) })),
    );

  command('new <title>', 'add a note, with its entry where Claude sees it')
    .addOption(new Option('--type <type>', 'what kind of note it is').choices(NOTE_TYPES).default('project'))
    .option('--hook <text>', 'when Claude should open it')
    .option('--body <text>', 'what it says')
    .option('--tag <tag>', 'a tag to search by; repeat for more', collect)
    .option('--source <link>', 'where it comes from')
    .addOption(memoryOption())
    .addOption(new Option('--personal', 'put it in personal memory, for every project').conflicts('memory'))
    .action(
      changing((title: string, options: NewOptions) => {
        const { type, hook, body, tag: tags, source, personal, memory: memoryDir } = options;
        return { op: 'newNote', title, type, hook, body, tags, source, personal, memoryDir };
      }),
    );
  command('hook <entry> <text>', 'replace what an entry says after its link').action(
    changing((entry: string, hook: string) => ({ op: 'editHook', entry: entryOf(entry), hook })),
  );
  onEntry('pin', 'keep an entry in view when the index is fitted');
  onEntry('unpin', 'take the pin off an entry');
  command('reorder <entry>', 'move an entry within the index')
    .addArgument(new Argument('<where>', 'its new place').choices(PLACES))
    .argument('[other-entry]', 'for before and after')
    .action(
      changing((entry: string, where: (typeof PLACES)[number], other?: string) => ({
        op: 'reorder',
        entry: entryOf(entry),
        to: placeOf(where, other),
      })),
    );
  command('rename <note> <name>', 'rename a note, and update every link to it').action(
    changing((note: string, name: string) => ({ op: 'rename', note: noteOf(note), name })),
  );
  command('merge <note> <into>', 'append one note to another, or choose lines from a conflict copy')
    .option(
      '--keep <choices>',
      'for a conflict copy: note, copy or both, for each difference or once for all',
      keptLines,
    )
    .action(async (note: string, into: string, options: MergeOptions) => {
      const merge = { op: 'merge', note: noteOf(note), into: noteOf(into), keep: options.keep } as const;
      if (!options.keep && !options.json) (await import('./conflictText')).showDifferences(merge, options);
      await change(merge, options);
    });
  onNote('archive', 'put a note and its entry out of sight');
  onNote('restore', 'bring an archived note back');
  onNote('delete', 'delete a note and its entry');
  toProject('move');
  toProject('copy');
  command('promote <note>', "move a note's text to a CLAUDE.md or a rule, or the note to personal memory")
    .addArgument(new Argument('<to>', 'where it goes').choices(PROMOTIONS))
    .option('--paths <glob>', 'scope the rule; repeat for more', collect)
    .action(
      changing((note: string, to: Operations['promote']['to'], { paths }: { paths?: string[] }) => ({
        op: 'promote',
        note: noteOf(note),
        to,
        paths,
      })),
    );
}

function keptLines(text: string): KeptLines[] {
  return text.split(',').map((word) => {
    const choice = KEPT_LINES.find((known) => known === word.trim());
    if (!choice) throw new InvalidArgumentError('Give note, copy or both, with commas between several.');
    return choice;
  });
}

function entryOf(text: string): EntryAddress {
  return /^[1-9]\d*$/.test(text) ? { path: 'MEMORY.md', line: Number(text) - 1 } : { path: noteOf(text) };
}

function placeOf(where: (typeof PLACES)[number], other?: string): Operations['reorder']['to'] {
  if (where !== 'before' && where !== 'after') return where;
  if (other === undefined) throw new Refusal('bad-flag', `Name the entry that it goes ${where}.`);
  return where === 'before' ? { before: entryOf(other) } : { after: entryOf(other) };
}
