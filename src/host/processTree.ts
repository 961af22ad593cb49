// Ends a program with all that it has started. A process group would be simpler, but a program in a group of its own
// cannot ask the terminal for a password. The libraries that walk the tree need `ps` on Linux too, and are
// asynchronous, so they cannot run while this process exits.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { groupBy } from '../core/lists';
import { attempt, namesIn } from './files';

/** How long the programs have to remove their locks and to give the terminal its echo back. */
const GRACE_MILLISECONDS = 1000;
const POLL_MILLISECONDS = 20;

interface Running {
  readonly pid: number;
  readonly parent: number;
}

/** Returns once they are all gone. A daemon that has left its parent, such as a shared SSH connection, stays. */
export function endProcessTree(root: number): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(root), '/t', '/f'], { windowsHide: true });
    return;
  }
  let left = stopTree(root);
  signal(left, 'SIGTERM');
  signal(left, 'SIGCONT');
  for (const deadline = Date.now() + GRACE_MILLISECONDS; left.length > 0 && Date.now() < deadline; ) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MILLISECONDS);
    const alive = new Set(running().map(({ pid }) => pid));
    left = left.filter((pid) => alive.has(pid));
  }
  signal(left.flatMap(stopTree), 'SIGKILL');
}

/** Each generation is stopped before its children are sought, so that none is started unseen. */
function stopTree(root: number): number[] {
  const stopped: number[] = [];
  for (let generation = [root]; generation.length > 0; ) {
    signal(generation, 'SIGSTOP');
    stopped.push(...generation);
    const byParent = groupBy(running(), ({ parent }) => parent);
    generation = generation.flatMap((pid) => byParent.get(pid) ?? []).map(({ pid }) => pid);
  }
  return stopped;
}

function signal(pids: readonly number[], name: NodeJS.Signals): void {
  for (const pid of pids) attempt(() => process.kill(pid, name));
}

/** Every process but those that have ended and wait to be collected. */
function running(): Running[] {
  return processLines().flatMap((line) => {
    const [, pid, state, parent] = /^\s*(\d+) +(?:\(.*\) )?([A-Za-z])\S* +(\d+)/s.exec(line) ?? [];
    return pid === undefined || state === 'Z' ? [] : { pid: Number(pid), parent: Number(parent) };
  });
}

/** Each starts with a process's id, on Linux its name in brackets, its state and its parent's id. */
function processLines(): string[] {
  if (process.platform !== 'linux') {
    const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'stat=', '-o', 'ppid='], { encoding: 'utf8' });
    return stdout?.split('\n') ?? [];
  }
  const pids = namesIn('/proc').filter((name) => /^\d+$/.test(name));
  return pids.map((pid) => attempt(() => readFileSync(`/proc/${pid}/stat`, 'utf8')));
}
