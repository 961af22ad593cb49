import { CommanderError } from 'commander';
import { Refusal } from '../app/snapshot';
import { createProgram } from './program';
import { printable } from './terminal';

const REFUSED = 2;
const WAYS_OUT: Partial<Record<Refusal['code'], string>> = {
  'needs-approval': ' To approve it: memlens approve --write',
  edited: ' To adopt it: memlens rules adopt. To discard it, add --discard-edits.',
};

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', () => process.exit());

// What follows `--` belongs to Claude Code, unless it is a rule or a query that starts with a dash.
const args = process.argv.slice(2);
const split =
  !['rules', 'search', 'purge'].includes(args[0] ?? '') && args.includes('--') ? args.indexOf('--') : args.length;

createProgram(args[0], args.slice(split + 1))
  .parseAsync(args.slice(0, split), { from: 'user' })
  .catch(async (error: unknown) => {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : REFUSED;
    if (error instanceof Refusal) await explain(error);
    else if (!(error instanceof CommanderError)) console.error(error);
  });

async function explain({ code, message, laterWrite }: Refusal): Promise<void> {
  console.error(`memlens: ${printable(message)}${WAYS_OUT[code] ?? ''}`);
  if (laterWrite) console.error(`\nThis was written since:\n${(await import('./planText')).diffText([laterWrite])}`);
}
