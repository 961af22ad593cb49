import { inspect } from 'node:util';
import { CommanderError } from 'commander';
import { Refusal } from '../app/snapshot';
import { REFUSED, warn } from './output';
import { createProgram } from './program';
import { printable } from './terminal';

const WAYS_OUT: Partial<Record<Refusal['code'], string>> = {
  'needs-approval': ' To approve it: memlens approve --write',
  edited: ' To adopt it: memlens rules adopt. To discard it, add --discard-edits.',
};

process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave before the output ends.
  if (code === 'EPIPE') process.exit();
  warn(`memlens: The output could not be written: ${message}`);
  process.exit(REFUSED);
});

// What follows `--` belongs to Claude Code, unless it is a rule or a query that starts with a dash.
const args = process.argv.slice(2);
const split =
  !['rules', 'search', 'purge'].includes(args[0] ?? '') && args.includes('--') ? args.indexOf('--') : args.length;

createProgram(args[0], args.slice(split + 1))
  .then((program) => program.parseAsync(args.slice(0, split), { from: 'user' }))
  .catch(async (error: unknown) => {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : REFUSED;
    if (error instanceof Refusal) await explain(error);
    else if ((error as NodeJS.ErrnoException).syscall === 'uv_cwd')
      warn('memlens: The current folder no longer exists. Change to one that does.');
    else if (!(error instanceof CommanderError)) warn(inspect(error).replace(/[^\n]+/g, printable));
  });

async function explain({ code, message, laterWrite }: Refusal): Promise<void> {
  warn(`memlens: ${printable(message)}${WAYS_OUT[code] ?? ''}`);
  if (laterWrite) warn(`\nThis was written since:\n${(await import('./diffText')).diffText([laterWrite])}`);
}
