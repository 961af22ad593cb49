// What git's own files show of what it has done lately. Reading them starts no program.
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, readInto, readOpening } from './files';

/** A line of the log is about 200 bytes, so this holds some 300 moves. */
const MAX_LOG_BYTES = 64_000;
const MAX_POINTER_BYTES = 4096;
const LOG_LINE = /^([\da-f]{40,64}) ([\da-f]{40,64}) .*> (\d+) [+-]\d{4}(?:\t(.*))?$/gm;
const CHANGES_FILES = /^(?:checkout|pull|merge|rebase|reset|cherry-pick|revert|am|clone)\b/;
/** Each is there while a command has stopped for the user to finish it. */
const UNFINISHED = ['MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'SQUASH_MSG'];
const LONGEST_WAIT_MILLISECONDS = 5000;
const POLL_MILLISECONDS = 50;

/** One line of git's log of HEAD. */
export interface HeadMove {
  readonly from: string;
  readonly to: string;
  /** In milliseconds, of which git keeps only the whole seconds. */
  readonly time: number;
  /** The command that changed the working tree. Undefined for a commit, and for what an unknown tool did. */
  readonly command?: string;
  /** It is the commit that finished a merge. */
  readonly endsMerge: boolean;
  /** Where in the log the line starts. */
  readonly offset: number;
}

export class GitFiles {
  private readonly dir: string;

  /** In a worktree or a submodule, `.git` is a file that names the folder. */
  constructor(readonly root: string) {
    const own = join(root, '.git');
    const named = /^gitdir: (.+?)\r?$/m.exec(readOpening(own, MAX_POINTER_BYTES)?.toString() ?? '')?.[1];
    // On Windows, such a name could lead to another machine's share.
    this.dir = named && !/^[\\/]{2}/.test(named) ? resolve(root, named) : own;
  }

  /** The next move will start here. */
  logSize(): number {
    return this.stat(join('logs', 'HEAD'))?.size ?? 0;
  }

  /** The latest moves, oldest first. */
  moves(): HeadMove[] {
    const size = this.logSize();
    const start = Math.max(0, size - MAX_LOG_BYTES);
    // Each byte is one character in this encoding, which keeps the offsets.
    const log = readInto(Buffer.alloc(size - start), join(this.dir, 'logs', 'HEAD'), start)?.toString('latin1') ?? '';
    return [...log.matchAll(LOG_LINE)].map(({ 1: from = '', 2: to = '', 3: seconds, 4: message = '', index }) => ({
      from,
      to,
      time: Number(seconds) * 1000,
      command: CHANGES_FILES.exec(message)?.[0],
      endsMerge: message.startsWith('commit (merge)'),
      offset: start + index,
    }));
  }

  /** git writes its index just after the files of the working tree. */
  indexWritten(): number | undefined {
    return this.stat('index')?.mtimeMs;
  }

  /** When a merge, or something like one, stopped for the user to finish it. */
  stoppedAt(): number[] {
    return UNFINISHED.flatMap((name) => this.stat(name)?.mtimeMs ?? []);
  }

  /** git logs a move only once it has written every file. A lock that a crash has left is soon too old to wait for. */
  async atRest(): Promise<void> {
    const end = Date.now() + LONGEST_WAIT_MILLISECONDS;
    const isBusy = (): boolean => Date.now() - (this.stat('index.lock')?.mtimeMs ?? 0) < LONGEST_WAIT_MILLISECONDS;
    while (isBusy() && Date.now() < end) await sleep(POLL_MILLISECONDS);
  }

  private stat(name: string): fs.Stats | undefined {
    const stats = attempt(() => fs.statSync(join(this.dir, name), { throwIfNoEntry: false }));
    return typeof stats === 'object' && stats.isFile() ? stats : undefined;
  }
}
