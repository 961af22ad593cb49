import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli } from '../../scripts/programs.mjs';

/** Variables with which a step of git times out after this long. */
export const impatient = (milliseconds) => ({
  NODE_OPTIONS: `--require "${join(import.meta.dirname, 'impatient.cjs')}"`,
  PATIENCE: String(milliseconds),
});

/** Starts a program in a machine's project without waiting, so that a server of the test's can answer it. */
export function start({ home, project }, [program, ...args], variables = {}) {
  const env = { HOME: home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', ...variables };
  // In a session of its own, it has no terminal to ask on, even if the tests have one.
  const child = spawn(program, args, { cwd: project, env, detached: true });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => (output[name] += data));
  return { child, output, ended: once(child, 'close').then(([status, signal]) => ({ status, signal, ...output })) };
}

export const memlens = (...args) => [process.execPath, cli, ...args];

/** The command lines of the programs that run with this scratch home. Only Linux tells. */
export function runningIn(home) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const isOurs =
        /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0').includes(`HOME=${home}`);
      return isOurs ? readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') : [];
    } catch {
      return [];
    }
  });
}
