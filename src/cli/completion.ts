import type { Argument, Command, Option } from 'commander';
import { AGENT_IDS, APP_IDS } from '../app/apps/ids';
import { lookOnce } from '../app/lens';
import { CHECK_SUMMARIES } from '../app/reports';

type Choice = readonly [word: string, description?: string];

/** Paths are left to the shell, which knows how to quote them. */
type Offer = 'files' | 'folders' | readonly Choice[];

/** What may stand for the last of `words`, which are those after `memlens`. The shell picks by what is typed. */
export function completions(command: Command, words: readonly string[], operands = 0): Offer {
  const [word = '', ...rest] = words;
  const help = command.createHelp();
  const [options, commands] = [help.visibleOptions(command), help.visibleCommands(command)];
  const [, flag, joined] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
  const option = options.find(({ long, required }) => long === flag && required);

  if (rest.length === 0) {
    if (joined !== undefined) return option ? valuesOf(option, joined) : [];
    if (word.startsWith('-')) return options.map(({ long = '', description }) => [long, description]);
    if (commands.length > 0) return commands.map((one) => [one.name(), one.description()]);
    const all = command.registeredArguments;
    const argument = all[operands] ?? all.find(({ variadic }) => variadic);
    return argument ? valuesOf(argument, word) : [];
  }
  if (word === '--') return [];
  if (option && joined === undefined) {
    // bash makes a word of the sign.
    const [value = '', ...after] = rest[0] === '=' ? rest.slice(1) : rest;
    return after.length === 0 ? valuesOf(option, value) : completions(command, after, operands);
  }
  if (word.startsWith('-') || (word === 'help' && commands.length > 0)) return completions(command, rest, operands);
  if (commands.length === 0) return completions(command, rest, operands + 1);
  const named = commands.find((one) => one.name() === word);
  return named ? completions(named, rest) : [];
}

/** By its choices, or else by the name that the help gives its value. */
function valuesOf(input: Argument | Option, typed: string): Offer {
  const name = 'flags' in input ? (/<(.*)>/.exec(input.flags)?.[1] ?? '') : input.name();
  const earlier = typed.slice(0, typed.lastIndexOf(',') + 1);
  if (input.argChoices) return input.argChoices.map((choice) => [choice]);
  if (name === 'check') return CHECK_SUMMARIES.map(({ id, summary }) => [id, summary]);
  if (name === 'agents') return AGENT_IDS.map((id) => [earlier + id]);
  if (name === 'apps') return APP_IDS.map((id) => [earlier + id]);
  if (/(?:^|-)(?:dir|folder)$/.test(name)) return 'folders';
  if (/^(?:note|into|(?:other-)?entry)$/.test(name)) return /^[./~]/.test(typed) ? 'files' : noteNames();
  return name.startsWith('file') ? 'files' : [];
}

/** bash puts a word on the line as it is, so a name that needs quotes is left out. */
function noteNames(): Choice[] {
  const { noteFiles } = lookOnce(undefined, 1).context(process.cwd()).memory;
  return noteFiles.flatMap(({ name }): Choice[] => (/^[\p{L}\p{N}_][\p{L}\p{N}_./-]*$/u.test(name) ? [[name]] : []));
}
