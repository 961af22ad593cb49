import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { lookOnce } from '../app/lens';
import type { Operation, Operations, PlanReport } from '../protocol/changes';
import { toJson } from './terminal';

export interface ChangeOptions {
  readonly write?: boolean;
  readonly expect?: string;
  readonly json?: boolean;
  readonly project?: string;
  readonly managedDir?: string;
}

export function managedDirOption(): Option {
  return new Option('--managed-dir <dir>', 'read managed policy from this folder').argParser((dir) => resolve(dir));
}

export function withWrite(command: Command): Command {
  return command
    .option('--write', 'make the change; without this it is only shown')
    .option('--expect <token>', 'refuse unless the change is the one that a preview gave this token');
}

/** A command that previews a change, and makes it with `--write`. */
export function changeCommand(parent: Command, usage: string, description: string): Command {
  return withWrite(parent.command(usage).description(description))
    .addOption(managedDirOption())
    .option('--json', 'print the plan as JSON');
}

/** The writer is loaded only here, since it would slow every other command's start. */
export async function planOrWrite(
  start: string,
  operation: Operation,
  { write, expect, managedDir }: ChangeOptions,
): Promise<PlanReport> {
  const { apply, preview } = await import('../app/changes/changes');
  const request = { start: resolve(start), operation };
  if (!write) return preview(lookOnce(managedDir), request);
  return apply(() => lookOnce(managedDir), request, expect === undefined ? undefined : { token: expect });
}

export async function change(
  operation: Operation,
  options: ChangeOptions,
  start = options.project ?? '.',
): Promise<void> {
  const plan = await planOrWrite(start, operation, options);
  const { planText } = await import('./planText');
  console.log(options.json ? toJson(plan) : planText(plan, options.write === true));
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function linesOf(argument: string): Operations['extractRule']['selection'] {
  const [, path, first = '0', last = first] = /^(.+):(\d+)(?:-(\d+))?$/s.exec(argument) ?? [];
  if (!path || Number(first) < 1 || Number(last) < Number(first))
    throw new InvalidArgumentError('Give a file and its lines, such as CLAUDE.md:40-62.');
  return {
    path: resolve(path),
    range: { start: { line: Number(first) - 1, character: 0 }, end: { line: Number(last), character: 0 } },
  };
}
