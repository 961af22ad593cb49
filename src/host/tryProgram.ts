import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { createInterface } from 'node:readline';
import type { Launch } from '../core/connect/entry';

const LIMIT_MILLISECONDS = 15_000;
/** Desktop apps, and Codex, pass on little more than these. */
const PASSED_ON = /^(?:HOME|USERPROFILE|PATH|PATHEXT|SYSTEMROOT|COMSPEC)$/i;

/** The line that was waited for, or why there was none. */
export type Trial = { readonly line: string } | { readonly fault: string };

/** Starts a program as a host would. Each of `requests` is sent once the one before it has been answered by a line. */
export function tryProgram({ command, args }: Launch, requests: readonly string[]): Promise<Trial> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name)));
  const child = spawn(command, args, { cwd: homedir(), env, timeout: LIMIT_MILLISECONDS, windowsHide: true });
  const waiting = [...requests];
  let errors = '';
  child.stderr.on('data', (data: Buffer) => {
    errors += data;
  });
  child.stdin.on('error', () => {}).write(`${waiting.shift()}\n`);
  return new Promise<Trial>((resolve) => {
    createInterface({ input: child.stdout }).on('line', (line) => {
      if (waiting.length > 0) child.stdin.write(`${waiting.shift()}\n`);
      else resolve({ line });
    });
    child.on('error', ({ code, message }: NodeJS.ErrnoException) =>
      resolve({ fault: code === 'ENOENT' ? `${command} does not exist` : message }),
    );
    child.on('close', (status) => {
      const cause = /^.*(?:Error|not found).*$/m.exec(errors)?.[0] ?? errors.trim().split('\n')[0];
      resolve({ fault: child.killed ? 'it gave no answer in time' : cause || `it ended with status ${status}` });
    });
  }).finally(() => child.stdin.end());
}
