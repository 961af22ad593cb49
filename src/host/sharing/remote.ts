import { isUtf8 } from 'node:buffer';
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { MAX_FILE_BYTES } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import { MAX_SHARED_BYTES, MAX_SHARED_FILES, TOO_LARGE } from '../../core/sharing/limits';
import { SAFE, SAFE_ENV } from '../git';
import { endProcessTree } from '../processTree';
import { causeOf } from './gitFailure';

/** No other branch of the remote is read or written. */
export const BRANCH = 'memlens';

const TIMEOUT_MILLISECONDS = 120_000;
/** A few small trees that name each other can list without end. */
const MAX_LISTING_BYTES = 32 * 1024 * 1024;
const FETCHED = `refs/fetched/${BRANCH}`;
const BUILT = 'refs/built';
const SETTINGS = ['core.ignoreCase=false', 'gc.autoDetach=false', 'maintenance.autoDetach=false', 'push.gpgSign=false'];

interface Listed {
  readonly path: string;
  /** Empty for what is not read. */
  readonly id: string;
  readonly bytes: number;
}

/** By path. Undefined stands for a link, a submodule, or a file that is too large or not UTF-8. */
export type Tree = ReadonlyMap<string, string | undefined>;

/**
 * The user's remote, through a bare repository of our own. It has no work tree, so git never merges, converts line
 * ends or writes a name of the remote's to the disk. The user's own git configuration supplies the credentials.
 */
export class Remote {
  private readonly texts = new Map<string, string | undefined>();
  private readonly listings = new Map<string, readonly Listed[]>();

  constructor(
    private readonly dir: string,
    private readonly url: string,
  ) {}

  /** The newest commit of the branch, if it has one. The caller holds a lock, so git's own are left from a kill. */
  async fetch(): Promise<string | undefined> {
    fs.mkdirSync(this.dir, { recursive: true, mode: 0o700 });
    for (const name of ['HEAD', 'config', 'packed-refs', FETCHED, BUILT])
      fs.rmSync(join(this.dir, `${name}.lock`), { force: true });
    await this.git(['init', '--bare', '--quiet', '--template=']);
    // With a pattern, a branch that is not there yet is no error.
    await this.git(['fetch', '--quiet', '--prune', '--no-tags', '--', this.url, `+refs/heads/${BRANCH}*:${FETCHED}*`]);
    return String(await this.git(['for-each-ref', '--format=%(objectname)', FETCHED])).trim() || undefined;
  }

  async leadsTo(commit: string | undefined, head: string | undefined): Promise<boolean> {
    if (!commit || !head || commit === head) return commit !== undefined && commit === head;
    return this.git(['merge-base', '--is-ancestor', commit, head]).then(Boolean, () => false);
  }

  async has(commit: string | undefined, folder: string): Promise<boolean> {
    return (await this.list(commit)).some(({ path }) => path.startsWith(`${folder}/`));
  }

  /** The files of a commit that are wanted. */
  async read(commit: string | undefined, wants: (path: string) => boolean): Promise<Tree> {
    const files = (await this.list(commit)).filter(({ path }) => wants(path));
    const ids = [...new Set(files.map(({ id }) => id))].filter((id) => id !== '' && !this.texts.has(id));
    const output = ids.length > 0 ? await this.git(['cat-file', '--batch'], `${ids.join('\n')}\n`) : Buffer.alloc(0);
    let at = 0;
    for (const id of ids) {
      const start = output.indexOf('\n', at) + 1;
      const size = Number(output.toString('latin1', at, start).split(' ')[2]);
      if (Number.isNaN(size))
        throw new Refusal('remote', `${this.dir} is damaged. Delete it: the next sync fetches it again.`);
      const bytes = output.subarray(start, start + size);
      this.texts.set(id, isUtf8(bytes) ? bytes.toString() : undefined);
      at = start + size + 1;
    }
    return new Map(files.map(({ path, id }) => [path, this.texts.get(id)]));
  }

  /** Null deletes a file. The commit names neither the user nor the machine. */
  async commit(parent: string | undefined, files: ReadonlyMap<string, string | null>): Promise<string> {
    const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const stream = [
      `reset ${BUILT}\ncommit ${BUILT}\ncommitter Memory Lens <> ${Math.floor(Date.now() / 1000)} +0000\n${data('Sync memory')}`,
      parent ? `from ${parent}\n` : '',
      ...[...files].map(([path, text]) => (text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`)),
      'done\n',
    ];
    await this.git(['fast-import', '--quiet', '--force', '--done'], stream.join(''));
    const commit = String(await this.git(['rev-parse', BUILT])).trim();
    // No machine could read it afterwards.
    await this.list(commit, `The remote would be ${TOO_LARGE}, so nothing was sent. Sync fewer projects.`);
    return commit;
  }

  /** Never forced. */
  async push(commit: string): Promise<void> {
    await this.git(['push', '--quiet', '--no-verify', '--', this.url, `${commit}:refs/heads/${BRANCH}`]);
  }

  /** Each name counts with its own size, since one text under many names would be written as many times. */
  private async list(commit?: string, excess = `The remote is ${TOO_LARGE}.`): Promise<readonly Listed[]> {
    if (!commit) return [];
    const known = this.listings.get(commit);
    if (known) return known;
    const output = await this.git(['ls-tree', '-r', '-t', '-l', '-z', commit], '', MAX_LISTING_BYTES);
    const files = [...String(output).matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]*)\0/g)].flatMap(
      ([, mode = '', type, id = '', size, path = '']) => {
        const isRead = mode.startsWith('100') && Number(size) <= MAX_FILE_BYTES;
        return type === 'tree' ? [] : { path, id: isRead ? id : '', bytes: isRead ? Number(size) : 0 };
      },
    );
    const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
    if (files.length > MAX_SHARED_FILES || bytes > MAX_SHARED_BYTES) throw new Refusal('remote', excess);
    this.listings.set(commit, files);
    return files;
  }

  private git(args: readonly string[], input = '', maxBuffer = 2 * MAX_SHARED_BYTES): Promise<Buffer> {
    const env = {
      // Without a terminal, nobody could answer a question.
      ...(!process.stderr.isTTY && { GIT_TERMINAL_PROMPT: '0' }),
      ...process.env,
      ...SAFE_ENV,
      GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh',
    };
    const options = { env, cwd: homedir(), maxBuffer, windowsHide: true, encoding: 'buffer' } as const;
    const all = [...SAFE, ...SETTINGS.flatMap((setting) => ['-c', setting]), '--git-dir', this.dir, ...args];
    return new Promise((resolve, reject) => {
      const fail = (cause: string): void => reject(new Refusal('remote', cause));
      const child = execFile('git', all, options, (error, stdout, stderr) => {
        clearTimeout(timer);
        stopWatchingExit();
        if (error) fail(causeOf(args[0], error, String(stderr), this.url));
        else resolve(stdout);
      });
      const end = (): void => {
        const isRunning = child.exitCode === null && child.signalCode === null;
        if (isRunning && child.pid !== undefined) endProcessTree(child.pid);
      };
      const stopWatchingExit = onExit(end);
      const timer = setTimeout(() => {
        end();
        // A daemon that git has left behind may hold these open.
        child.stdout?.destroy();
        child.stderr?.destroy();
        fail(`git ${args[0]} took more than two minutes, and was stopped. Check that the remote can be reached.`);
      }, TIMEOUT_MILLISECONDS);
      child.stdin?.on('error', () => {}).end(input);
    });
  }
}
