import { CommanderError } from 'commander';
import { Refusal } from '../app/snapshot';
import { createProgram } from './program';
import { printable } from './terminal';

const REFUSED = 2;

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', () => process.exit());

// What follows `--` belongs to Claude Code.
const args = process.argv.slice(2);
const split = args.includes('--') ? args.indexOf('--') : args.length;

try {
  createProgram(args.slice(split + 1)).parse(args.slice(0, split), { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError)) {
    console.error(error instanceof Refusal ? `memlens: ${printable(error.message)}` : error);
  }
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : REFUSED;
}
