// The arguments and options that several commands share.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { Argument, InvalidArgumentError, Option } from 'commander';
import type { Operations } from '../protocol/changes';
import { expandHome } from '../protocol/paths';

const START = 'the folder that Claude Code starts in';

/** No shell expands `~` in `--project=~/shop`, and those of Windows never do. */
export function pathOf(text: string): string {
  return resolve(expandHome(text, homedir()));
}

/** A place as `memlens check` prints it. The line and the column count from 0. */
export function placeOf(text: string): { path: string; line?: number; column?: number } {
  const [, path = '', line, column] = /^(.*?)(?::([1-9]\d*)(?::([1-9]\d*))?)?$/s.exec(text) ?? [];
  const fromZero = (digits?: string): number | undefined => (digits === undefined ? undefined : Number(digits) - 1);
  return { path: pathOf(path), line: fromZero(line), column: fromZero(column) };
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function collectPaths(value: string, earlier?: readonly string[]): string[] {
  return collect(pathOf(value), earlier);
}

export function collectIds(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(/[\s,]+/).filter(Boolean)];
}

/** A name in the project's memory, or a path. */
export function noteOf(text: string): string {
  return /^(?:\.\.?|~)[/\\]/.test(text) ? pathOf(text) : text;
}

export function linesOf(text: string): Operations['extractRule']['selection'] {
  const [, path, first = '0', last = first] = /^(.+):(\d+)(?:-(\d+))?$/s.exec(text) ?? [];
  if (!path || Number(first) < 1 || Number(last) < Number(first))
    throw new InvalidArgumentError('Give a file and its lines, such as CLAUDE.md:40-62.');
  return {
    path: pathOf(path),
    range: { start: { line: Number(first) - 1, character: 0 }, end: { line: Number(last), character: 0 } },
  };
}

export function startArgument(): Argument {
  return new Argument('[dir]', START).argParser(pathOf).default(resolve('.'), 'the current one');
}

export function projectOption(description = START): Option {
  return new Option('--project <dir>', description).argParser(pathOf);
}

export function memoryOption(): Option {
  return new Option('--memory <dir>', "another memory folder, such as a subagent's").argParser(pathOf);
}

export function managedDirOption(): Option {
  return new Option('--managed-dir <dir>', 'read managed policy from this folder').argParser(pathOf);
}

export function jsonOption(description = 'print JSON'): Option {
  return new Option('--json', description);
}
