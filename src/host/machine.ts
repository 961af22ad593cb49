import { homedir } from 'node:os';
import { createContext, Script } from 'node:vm';
import type { Environment } from '../core/model/world';
import type { Deadline } from '../core/text/parser';
import type { Platform } from '../core/text/paths';

export const platform: Platform =
  process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';

export function processEnvironment(): Environment {
  return { home: homedir(), variables: process.env };
}

export function dateOf(days: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days)).toISOString().slice(0, 10);
}

const caller = new Script('work()');
const scope = createContext({});

/** Only the `vm` module can interrupt a regular expression. The script is our one call, never a file's content. */
export const deadline: Deadline = <T>(milliseconds: number, work: () => T): T => {
  scope.work = work;
  return caller.runInContext(scope, { timeout: milliseconds }) as T;
};
