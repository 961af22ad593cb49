import { lstatSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { fdir } from 'fdir';
import { remember } from '../core/lists';
import { attempt } from './files';

/** Far above a large monorepo, and a stop for a walk that starts in a home folder. */
const MAX_WALKED_FOLDERS = 50_000;

const NOT_WALKED = new Set(['.git', 'node_modules']);
const INSTRUCTION_NAME = /^(?:CLAUDE(?:\.local)?|AGENTS)\.md$/i;
const MAY_BE_OWNED = /(?:CLAUDE(?:\.local)?|AGENTS|\.claude[/\\].*)\.md$|\.claude$|\.cursor[/\\]rules[/\\]/i;

export interface Walk {
  /** The folders below the root with an instruction file, a `.claude` folder or Cursor's rules of their own. */
  readonly folders: readonly string[];
  /** The number of folders at which the walk gave up, if it did. */
  readonly stoppedAt?: number;
}

interface Found {
  readonly folders: Set<string>;
  files: string[];
  /** `files` as they were last asked for. */
  listed?: readonly string[];
  readonly stoppedAt?: number;
}

/** Walks each root once, and is then told of new paths. A folder that loses its files may stay: it yields nothing. */
export class NestedFolders {
  private readonly roots = new Map<string, Found>();

  /** `limit` does not hold for the roots in `whole`. */
  constructor(
    private readonly limit = MAX_WALKED_FOLDERS,
    private readonly whole: readonly string[] = [],
  ) {}

  below(root: string): Walk {
    const found = this.walked(root);
    const folders = [...found.folders].filter((folder) => folder.length > root.length);
    return { folders: folders.sort(), stoppedAt: found.stoppedAt };
  }

  /** From `root`, with forward slashes. The same list is given until a file comes or goes. */
  filesBelow(root: string): readonly string[] | undefined {
    const found = this.walked(root);
    if (found.stoppedAt) return undefined;
    const from = root.endsWith(sep) ? root.length : root.length + 1;
    found.listed ??= [...new Set(found.files)].map((path) => path.slice(from).replaceAll(sep, '/'));
    return found.listed;
  }

  /** What a path that has come or gone changes: where instructions are, a list of files that is in use, or nothing. */
  changed(path: string): 'folders' | 'files' | undefined {
    const walks = [...this.roots].filter(([root]) => isWalked(root, path)).map(([, found]) => found);
    if (walks.length === 0) return undefined;
    const stats = attempt(() => lstatSync(path));
    const inside = typeof stats !== 'string' && stats.isDirectory() ? walk(path, this.limit) : undefined;
    const owners = [holderOf(path), ...(inside?.folders ?? [])].filter((owner) => owner !== undefined);
    const isNew = walks.some(({ folders }) => owners.some((owner) => !folders.has(owner)));
    const inUse = walks.some(({ listed }) => listed);
    for (const found of walks) {
      for (const owner of owners) found.folders.add(owner);
      if (typeof stats === 'string')
        found.files = found.files.filter(
          (file) => !file.startsWith(path) || (file !== path && file[path.length] !== sep),
        );
      else for (const file of inside?.files ?? [path]) found.files.push(file);
      found.listed = undefined;
    }
    return isNew ? 'folders' : inUse ? 'files' : undefined;
  }

  private walked(root: string): Found {
    return remember(this.roots, root, () => walk(root, this.whole.includes(root) ? MAX_WALKED_FOLDERS : this.limit));
  }
}

/** The folder whose instructions a path is, or holds. */
export function ownerOf(path: string): string | undefined {
  const names = path.split(sep);
  const rules = names.findLastIndex((name, at) => name === '.claude' && (names[at + 1] ?? 'rules') === 'rules');
  if (rules > 0) return resolve(names.slice(0, rules).join(sep) + sep);
  if (!INSTRUCTION_NAME.test(basename(path))) return undefined;
  return basename(dirname(path)) === '.claude' ? dirname(dirname(path)) : dirname(path);
}

/** The folder that a path makes one of `Walk.folders`. */
export function holderOf(path: string): string | undefined {
  const cursorRules = `${path}${sep}`.lastIndexOf(`${sep}.cursor${sep}rules${sep}`);
  return cursorRules < 0 ? ownerOf(path) : resolve(path.slice(0, cursorRules) + sep);
}

function walk(root: string, limit: number): Found {
  const folders = new Set<string>();
  const note = (path: string): void => {
    const owner = holderOf(resolve(path));
    if (owner) folders.add(owner);
  };
  let walked = 0;
  const files = new fdir()
    .withBasePath()
    .exclude((name, path) => {
      if (name === '.claude') note(path);
      return NOT_WALKED.has(name) || ++walked > limit;
    })
    .filter((path) => {
      if (MAY_BE_OWNED.test(path)) note(path);
      return true;
    })
    .crawl(root)
    .sync();
  return { folders, files, stoppedAt: walked > limit ? limit : undefined };
}

function isWalked(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== path && way.split(sep).every((name) => name !== '..' && !NOT_WALKED.has(name));
}
