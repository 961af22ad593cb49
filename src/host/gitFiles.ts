// What git's own files show of what it has done lately.
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, CLOCK_TICK_MILLISECONDS, readInto, readOpening } from './files';
import { readReflog } from './git';

const MAX_MOVES = 300;
/** A line of the log is about 200 bytes. */
const MAX_LOG_BYTES = MAX_MOVES * 200;
const MAX_POINTER_BYTES = 4096;
const LOG_LINE = /^([\da-f]{40,64}) ([\da-f]{40,64}) .*> (\d+) [+-]\d{4}(?:\t(.*))?$/gm;
const PRINTED_LINE = /^([\da-f]{40,64}) HEAD@\{(\d+)\} (.*)$/gm;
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
  /** Where in the log the line starts, if the log is a plain file. */
  readonly offset?: number;
}

export interface GitActivity {
  /** The latest, oldest first. */
  readonly moves: readonly HeadMove[];
  readonly logSize: number;
  /** git writes its index just after the files of the working tree. */
  readonly indexWritten: number;
  /** When a merge, or something like one, stopped for the user to finish it. */
  readonly stoppedAt: readonly number[];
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

  /** What it has done since this time, and perhaps more. */
  async activity(since: number): Promise<GitActivity> {
    const indexWritten = this.stat('index')?.mtimeMs ?? 0;
    const logSize = this.logSize();
    const tables = this.stat(join('reftable', 'tables.list'));
    const mayHaveWritten = Math.max(tables?.mtimeMs ?? 0, indexWritten) >= since - CLOCK_TICK_MILLISECONDS;
    const moves = !tables ? this.loggedMoves(logSize) : mayHaveWritten ? await this.movesInTables() : [];
    return { moves, logSize, indexWritten, stoppedAt: UNFINISHED.flatMap((name) => this.stat(name)?.mtimeMs ?? []) };
  }

  /** git logs a move only once it has written every file. A lock that a crash has left is soon too old to wait for. */
  async atRest(): Promise<void> {
    const end = Date.now() + LONGEST_WAIT_MILLISECONDS;
    const isBusy = (): boolean => Date.now() - (this.stat('index.lock')?.mtimeMs ?? 0) < LONGEST_WAIT_MILLISECONDS;
    while (isBusy() && Date.now() < end) await sleep(POLL_MILLISECONDS);
  }

  private loggedMoves(size: number): HeadMove[] {
    const start = Math.max(0, size - MAX_LOG_BYTES);
    // Each byte is one character in this encoding, which keeps the offsets.
    const log = readInto(Buffer.alloc(size - start), join(this.dir, 'logs', 'HEAD'), start)?.toString('latin1') ?? '';
    return [...log.matchAll(LOG_LINE)].map(({ 1: from = '', 2: to = '', 3: seconds = '', 4: message = '', index }) => ({
      ...moveOf(from, to, seconds, message),
      offset: start + index,
    }));
  }

  /** A repository in the reftable format keeps its log in files that only git can read. */
  private async movesInTables(): Promise<HeadMove[]> {
    const lines = [...(await readReflog(this.root, MAX_MOVES)).matchAll(PRINTED_LINE)].reverse();
    return lines.map(({ 1: to = '', 2: seconds = '', 3: message = '' }, at) =>
      moveOf(lines[at - 1]?.[1] ?? to, to, seconds, message),
    );
  }

  private stat(name: string): fs.Stats | undefined {
    const stats = attempt(() => fs.statSync(join(this.dir, name), { throwIfNoEntry: false }));
    return typeof stats === 'object' && stats.isFile() ? stats : undefined;
  }
}

function moveOf(from: string, to: string, seconds: string, message: string): HeadMove {
  const command = CHANGES_FILES.exec(message)?.[0];
  return { from, to, time: Number(seconds) * 1000, command, endsMerge: message.startsWith('commit (merge)') };
}
