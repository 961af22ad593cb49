import type { Paths } from '../text/paths';

export interface ShellUse {
  readonly action: 'open' | 'write' | 'remove';
  readonly path: string;
}

interface SimpleCommand {
  readonly words: readonly string[];
  /** It has run if the whole has succeeded. A write shows in its file's time, but nothing else confirms a removal. */
  readonly isSure: boolean;
}

const MAX_COMMAND_UNITS = 4000;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"';&|<>])+|>+|[;&|\n]+/g;

/**
 * The files that a plain shell command opens, writes or removes. It is read, never run, so whatever takes a shell to
 * work out, such as a variable or a glob, names nothing.
 */
export function shellUses(paths: Paths, home: string, cwd: string, command: string): ShellUse[] {
  const uses: ShellUse[] = [];
  let folder = cwd;
  const resolve = (word: string): string =>
    paths.resolve(
      folder,
      word.replace(/^(?:~|\$HOME)(?=\/|$)/, () => home),
    );
  const note = (action: ShellUse['action'], words: readonly string[]): void => {
    uses.push(...words.filter((word) => !word.startsWith('-')).map((word) => ({ action, path: resolve(word) })));
  };
  for (const { words, isSure } of simpleCommands(command)) {
    const redirect = words.findIndex((word) => word.startsWith('>'));
    const [program = '', ...args] = words.slice(words[0] === 'git' ? 1 : 0, redirect < 0 ? undefined : redirect);
    if (redirect >= 0) note('write', words.slice(redirect + 1, redirect + 2));
    if (program === 'cd') folder = resolve(args[0] ?? '~');
    else if (program === 'rm' || program === 'unlink') note('remove', isSure && !args.includes('--cached') ? args : []);
    else if (program === 'tee' || (program === 'sed' && args.some((arg) => /^-[a-zA-Z]*i|^--in-place/.test(arg))))
      note('write', args);
    else if (['cat', 'head', 'tail', 'sed'].includes(program)) note('open', args);
    else if (program === 'mv' || program === 'cp') note('write', args.slice(-1));
    if (program === 'mv' && isSure) note('remove', args.slice(0, -1));
  }
  return uses;
}

/** The text of a here-document is data, so it and all that follows it are left out. */
function simpleCommands(command: string): SimpleCommand[] {
  const script = command
    .slice(0, MAX_COMMAND_UNITS)
    .replace(/<<-?\s*\S+([^\n]*)[\s\S]*/, '$1')
    .trim();
  const commands = [{ joint: ';', words: [] as string[] }];
  for (const word of script.match(WORD) ?? []) {
    if (/^[;&|\n]/.test(word)) commands.push({ joint: word.trim(), words: [] });
    else commands.at(-1)?.words.push(word.replace(/["']/g, ''));
  }
  return commands.map(({ joint, words }, at) => {
    const decidesSuccess = commands.slice(at + 1).every((later) => later.joint === '&&');
    const followsCd = commands[at - 1]?.words[0] === 'cd' && commands[at - 1]?.joint !== '&&';
    return { words, isSure: joint === '&&' ? decidesSuccess || followsCd : joint !== '||' };
  });
}
