import { resolve } from 'node:path';
import type { Command } from 'commander';
import { lookOnce } from '../app/lens';
import type { Operation, PlanReport } from '../protocol/changes';
import { jsonOption, managedDirOption } from './inputs';
import { type JsonOption, printReport, working } from './output';

export interface ChangeOptions extends JsonOption {
  readonly write?: boolean;
  readonly expect?: string;
  readonly project?: string;
  readonly managedDir?: string;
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
    .addOption(jsonOption());
}

/** The action of such a command. It starts in its `[dir]`, or else in that of `--project`. */
export function changing<Args extends unknown[]>(
  operationOf: (...args: Args) => Operation,
): (this: Command, ...args: Args) => Promise<void> {
  return function (...args) {
    const at = this.registeredArguments.findIndex((argument) => argument.name() === 'dir' && !argument.required);
    return change(operationOf(...args), this.opts(), this.processedArgs[at]);
  };
}

export async function change(
  operation: Operation,
  options: ChangeOptions,
  start = options.project ?? '.',
): Promise<void> {
  const plan = await planOrWrite(start, operation, options);
  const { planText } = await import('./planText');
  printReport(plan, options, () => planText(plan, options.write === true));
}

/** The writer is loaded only here, since it would slow every other command's start. */
export async function planOrWrite(
  start: string,
  operation: Operation,
  { write, expect, managedDir }: ChangeOptions,
): Promise<PlanReport> {
  working(write ? 'Making the change…' : 'Planning the change…');
  const { apply, preview } = await import('../app/changes/changes');
  const request = { start: resolve(start), operation };
  if (!write) return preview(lookOnce(managedDir), request);
  return apply(() => lookOnce(managedDir), request, expect === undefined ? undefined : { token: expect });
}
