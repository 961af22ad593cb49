import { isUtf8 } from 'node:buffer';
import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { devNull, homedir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { remember } from '../core/lists';
import type { CommitState, Repositories } from '../core/model/repositories';
import { MAX_FILE_BYTES } from '../core/model/world';
import { type Identity, originOf } from '../core/sharing/identity';

const MAX_COMMITS = 5000;
/** After this many questions about one repository, one list of all tracked files costs less than asking about each. */
const MANY_QUESTIONS = 24;
const FRESH_MILLISECONDS = 10_000;
/** Starting a program holds a large process up, and the rows come first. */
const WAIT_MILLISECONDS = 200;
const LIMITS = { timeout: 10_000, maxBuffer: 64 * 1024 * 1024, windowsHide: true, encoding: 'utf8' } as const;

/** A repository's own configuration can name programs to run, and a partial clone would fetch what it lacks. */
export const SAFE = [
  '-c',
  'core.fsmonitor=false',
  '-c',
  `core.hooksPath=${devNull}`,
  '-c',
  'core.quotePath=false',
  '--no-optional-locks',
];
export const SAFE_ENV = {
  GIT_ALLOW_PROTOCOL: '',
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
};
const LOG = [
  'log',
  '--no-show-signature',
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--no-renames',
  '--format=',
  `--max-count=${MAX_COMMITS}`,
];

interface Answer {
  /** Undefined if git failed. Status 1 is an answer: no. */
  output?: string;
  readonly root: string;
  /** Undefined while it is in doubt. */
  askedAt?: number;
  lines?: string[];
  /** The tracked files, as `output` listed them when it was `from`. */
  tracked?: { readonly from: string; readonly states: ReadonlyMap<string, CommitState> };
}

/** For an untrusted workspace, where git does not run. */
export const NO_GIT: Repositories = {
  commitState: () => undefined,
  ignores: () => undefined,
  removedFiles: () => undefined,
  removedLines: () => undefined,
  known: () => NO_GIT,
};

/** Asks the `git` program. With `onLearned` it never waits: it gives the last answer, and calls back if that changes. */
export class Git implements Repositories {
  private answers = new Map<string, Answer>();
  private readonly questions = new Map<string, number>();
  private asks = true;
  private queue = Promise.resolve();
  private waiting = 0;
  private learned = false;

  constructor(private readonly onLearned?: () => void) {}

  commitState(path: string): CommitState | undefined {
    const listed = this.listedState(path);
    if (listed) return listed;
    // git ignores no file that it tracks, so the usual answer takes one question.
    const ignored = this.ignores(path);
    if (ignored) return 'ignored';
    const staged = this.askAbout(path, ['--literal-pathspecs', 'ls-files', '--stage']);
    if (staged) return stateOf(staged);
    return staged === undefined || ignored === undefined ? undefined : 'untracked';
  }

  ignores(path: string): boolean | undefined {
    if (this.listedState(path)) return false;
    const output = this.askAbout(path, ['check-ignore']);
    return output === undefined ? undefined : output !== '';
  }

  removedFiles(root: string): readonly string[] | undefined {
    const answer = this.history(root, ['--diff-filter=D', '--name-only', '-z']);
    if (answer?.output !== undefined) answer.lines ??= [...new Set(answer.output.split('\0'))].filter(Boolean);
    return answer?.lines;
  }

  removedLines(path: string): string | undefined {
    const root = rootOf(dirname(path));
    const answer = root ? this.history(root, ['--patch', '--unified=0'], relative(root, path)) : undefined;
    if (answer?.output !== undefined) answer.lines ??= [answer.output.match(/^-.*/gm)?.join('\n') ?? ''];
    return answer?.lines?.[0];
  }

  /** Walking a long history takes seconds, so the first commit is looked for only when it is asked for. */
  identityOf(root: string): Identity {
    if (!existsSync(join(root, '.git'))) return {};
    const remotes = this.ask(root, ['config', '--get-regexp', '^remote\\..*\\.url$']).output ?? '';
    const url = (/^remote\.origin\.url (.*)/m.exec(remotes) ?? / (.*)/.exec(remotes))?.[1];
    const firstCommit = (): string | undefined =>
      this.ask(root, ['rev-list', '--max-parents=0', '--first-parent', 'HEAD', '--']).output?.trim() || undefined;
    return {
      origin: url && originOf(url),
      get firstCommit(): string | undefined {
        return firstCommit();
      },
    };
  }

  known(): Repositories {
    const view = new Git();
    [view.answers, view.asks] = [this.answers, false];
    return view;
  }

  /**
   * A working tree may have changed, at this path or anywhere. What was learned of a commit's history holds for good.
   * git's own files are not watched, so any change renews an old answer.
   */
  doubt(path?: string): void {
    for (const [key, answer] of this.answers) {
      const isTouched = path === undefined || path.startsWith(answer.root);
      if (!key.includes('"log"') && (isTouched || Date.now() - (answer.askedAt ?? 0) > FRESH_MILLISECONDS))
        answer.askedAt = undefined;
    }
  }

  /** The state of a tracked file, once so much has been asked that all are listed. */
  private listedState(path: string): CommitState | undefined {
    const root = !this.onLearned && rootOf(dirname(path));
    const isMany = root && (this.questions.get(root) ?? 0) >= MANY_QUESTIONS;
    const answer = isMany ? this.ask(root, ['ls-files', '--stage', '-z']) : undefined;
    if (answer?.output === undefined) return undefined;
    if (answer.tracked?.from !== answer.output) {
      const entries = answer.output
        .split('\0')
        .map((line) => [line.slice(line.indexOf('\t') + 1), stateOf(line)] as const);
      answer.tracked = { from: answer.output, states: new Map(entries.filter(([name]) => name !== '')) };
    }
    return answer.tracked.states.get(relative(answer.root, path).replaceAll(sep, '/'));
  }

  private askAbout(path: string, question: readonly string[]): string | undefined {
    const root = rootOf(dirname(path));
    return (
      root && this.ask(root, [...question, '--', `./${relative(root, path)}${path.endsWith('/') ? '/' : ''}`]).output
    );
  }

  private history(root: string, options: readonly string[], file?: string): Answer | undefined {
    const head =
      existsSync(join(root, '.git')) && this.ask(root, ['rev-parse', '--verify', '--quiet', 'HEAD']).output?.trim();
    if (!head) return undefined;
    const isOlder = (key: string): boolean =>
      key.startsWith(JSON.stringify([root, '--literal-pathspecs', 'log']).slice(0, -1)) && !key.includes(head);
    for (const key of this.onLearned ? this.answers.keys() : []) if (isOlder(key)) this.answers.delete(key);
    return this.ask(root, ['--literal-pathspecs', ...LOG, ...options, head, '--', ...(file ? [file] : [])]);
  }

  private ask(root: string, question: readonly string[]): Answer {
    const key = JSON.stringify([root, ...question]);
    const answer = this.answers.get(key) ?? { root };
    if (answer.askedAt || !this.asks) return answer;
    this.answers.set(key, answer);
    this.questions.set(root, (this.questions.get(root) ?? 0) + 1);
    answer.askedAt = Date.now();
    const [args, options] = [[...SAFE, '-C', root, ...question], safeOptions()];
    if (this.onLearned) {
      this.later(answer, (done) =>
        execFile('git', args, options, (error, stdout) => done(!error || error.code === 1 ? stdout : undefined)),
      );
    } else {
      const { status, stdout } = spawnSync('git', args, options);
      answer.output = status === 0 || status === 1 ? stdout : undefined;
    }
    return answer;
  }

  /** One at a time, with one call back when they are all done. */
  private later(answer: Answer, run: (done: (output?: string) => void) => void): void {
    if (this.waiting++ === 0) this.queue = sleep(WAIT_MILLISECONDS);
    this.queue = this.queue.then(async () => {
      const output = await new Promise<string | undefined>(run).catch(() => undefined);
      this.learned ||= output !== answer.output;
      answer.output = output;
      if (--this.waiting > 0 || !this.learned) return;
      this.learned = false;
      this.onLearned?.();
    });
  }
}

/**
 * The texts that names such as `COMMIT:PATH` stand for, or null where there is no such file. One that is too large or
 * not UTF-8 is left out. Undefined if git fails, or lacks one of `commits`. No filter or driver runs on them.
 */
export async function readObjects(
  root: string,
  names: readonly string[],
  commits: readonly string[],
): Promise<Map<string, string | null> | undefined> {
  const texts = new Map<string, string | null>();
  if (names.length === 0) return texts;
  const required = new Set(commits);
  const asked = [...new Set([...required, ...names])];
  const lines = (await run(root, ['cat-file', '--batch-check'], asked))?.toString().split('\n');
  if (!lines) return undefined;
  const namesById = new Map<string, string[]>();
  for (const [at, name] of asked.entries()) {
    const [, id, type, size] = /^([\da-f]+) (\w+) (\d+)$/.exec(lines[at] ?? '') ?? [];
    if (!id && required.has(name)) return undefined;
    if (!id) texts.set(name, null);
    else if (type === 'blob' && Number(size) <= MAX_FILE_BYTES) remember(namesById, id, () => []).push(name);
  }
  const output = namesById.size > 0 ? await run(root, ['cat-file', '--batch'], [...namesById.keys()]) : Buffer.alloc(0);
  if (!output) return undefined;
  // Each object is a line that ends in its size, then its bytes, and then a line end.
  let offset = 0;
  for (const own of namesById.values()) {
    const start = output.indexOf('\n', offset) + 1;
    const bytes = output.subarray(start, start + Number(output.toString('latin1', offset, start).split(' ')[2]));
    const text = isUtf8(bytes) ? bytes.toString() : undefined;
    for (const name of own) if (text !== undefined) texts.set(name, text);
    offset = start + bytes.length + 1;
  }
  return texts;
}

/** The latest moves of HEAD, newest first, each as `COMMIT HEAD@{SECONDS} MESSAGE`. Empty if git fails. */
export async function readReflog(root: string, count: number): Promise<string> {
  const options = ['--walk-reflogs', '--no-patch', '--date=unix', '--format=%H %gd %gs', `--max-count=${count}`];
  return (await run(root, [...LOG, ...options, 'HEAD', '--']))?.toString() ?? '';
}

function run(root: string, question: readonly string[], input: readonly string[] = []): Promise<Buffer | undefined> {
  return new Promise((done) => {
    const options = { ...safeOptions(), encoding: 'buffer' } as const;
    const { stdin } = execFile('git', [...SAFE, '-C', root, ...question], options, (error, stdout) =>
      done(error ? undefined : stdout),
    );
    // If git ends before it has read them all, its status tells.
    stdin?.on('error', () => {}).end(input.map((line) => `${line}\n`).join(''));
  });
}

/** From a line of `ls-files --stage`. */
function stateOf(line: string): CommitState {
  return line.startsWith('120000') ? 'link' : 'tracked';
}

/** Windows looks for a program in the current folder first, so that is never the repository. */
function safeOptions(): typeof LIMITS & { cwd: string; env: NodeJS.ProcessEnv } {
  return { ...LIMITS, cwd: homedir(), env: { ...process.env, ...SAFE_ENV } };
}

export function rootOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : rootOf(dirname(folder));
}
