import type { Command } from 'commander';
import type { Operation } from '../protocol/changes';
import { changeCommand, changing } from './change';
import { placeOf } from './inputs';

const FAR = Number.MAX_SAFE_INTEGER;

export function addAllowCommand(program: Command): void {
  changeCommand(program, 'allow', 'say that a value is no secret, so that it is synced and served')
    .argument('<file[:line[:column]]>', 'where the value is, as `memlens check` prints it')
    .action(changing(allowing));
}

function allowing(given: string): Operation {
  const { path, line, column } = placeOf(given);
  const start = { line: line ?? 0, character: column ?? 0 };
  const end = { line: line ?? FAR, character: column ?? FAR };
  return { op: 'allowSecret', selection: { path, range: { start, end } } };
}
