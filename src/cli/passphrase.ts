import { createInterface } from 'node:readline';
import { Refusal } from '../app/snapshot';
import { stopWorking, working } from './output';

/** What a shell reports for Ctrl+C, which the prompt takes for a key. */
const INTERRUPTED = 130;

/** It is never an argument, which other users could see. */
export async function passphrase(isNew: boolean): Promise<string> {
  stopWorking();
  const given = process.env.MEMLENS_PASSPHRASE ?? (process.stdin.isTTY ? await typed(isNew) : await firstLine());
  working(isNew ? 'Encrypting…' : 'Decrypting…');
  if (given !== '') return given;
  throw new Refusal(
    'bad-input',
    'A passphrase is needed. Type it, or give it in MEMLENS_PASSPHRASE or on standard input.',
  );
}

async function typed(twice: boolean): Promise<string> {
  const { default: password } = await import('@inquirer/password');
  const ask = (message: string): Promise<string> =>
    password({ message }, { output: process.stderr }).catch(() => process.exit(INTERRUPTED));
  const first = await ask('Passphrase:');
  if (!twice || first === '' || first === (await ask('Once more:'))) return first;
  throw new Refusal('bad-input', 'The two passphrases differ, so no bundle was written.');
}

async function firstLine(): Promise<string> {
  for await (const line of createInterface({ input: process.stdin })) return line;
  return '';
}
