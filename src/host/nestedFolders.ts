import { lstatSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { fdir } from 'fdir';
import { attempt } from './disk';

/** Far above a large monorepo, and a stop for a walk that starts in a home folder. */
const MAX_WALKED_FOLDERS = 50_000;

const NOT_WALKED = new Set(['.git', 'node_modules']);
const INSTRUCTION_NAME = /^(?:CLAUDE(?:\.local)?|AGENTS)\.md$/i;

export interface Walk {
  /** The folders below the root with an instruction file or a `.claude` folder of their own. */
  readonly folders: readonly string[];
  /** The number of folders at which the walk gave up, if it did. */
  readonly stoppedAt?: number;
}

interface Found {
  readonly folders: Set<string>;
  readonly stoppedAt?: number;
}

/** Walks each root once, and is then told of new paths. A folder that loses its files may stay: it yields nothing. */
export class NestedFolders {
  private readonly roots = new Map<string, Found>();

  constructor(private readonly limit = MAX_WALKED_FOLDERS) {}

  below(root: string): Walk {
    const found = this.roots.get(root) ?? walk(root, this.limit);
    this.roots.set(root, found);
    const folders = [...found.folders].filter((folder) => folder.length > root.length);
    return { folders: folders.sort(), stoppedAt: found.stoppedAt };
  }

  /** Whether the new file or folder adds to what is known. */
  created(path: string): boolean {
    const walks = [...this.roots].filter(([root]) => isWalked(root, path)).map(([, { folders }]) => folders);
    if (walks.length === 0) return false;
    const isFolder = attempt(() => lstatSync(path).isDirectory()) === true;
    const owners = [ownerOf(path), ...(isFolder ? walk(path, this.limit).folders : [])].filter(
      (owner) => owner !== undefined,
    );
    const isNew = walks.some((folders) => owners.some((owner) => !folders.has(owner)));
    for (const folders of walks) for (const owner of owners) folders.add(owner);
    return isNew;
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

function walk(root: string, limit: number): Found {
  const folders = new Set<string>();
  const note = (path: string): void => {
    const owner = ownerOf(resolve(path));
    if (owner) folders.add(owner);
  };
  let walked = 0;
  new fdir()
    .withBasePath()
    .exclude((name, path) => {
      if (name === '.claude') note(path);
      return NOT_WALKED.has(name) || ++walked > limit;
    })
    .filter((path) => {
      if (/\.(?:md|claude)$/i.test(path)) note(path);
      return false;
    })
    .crawl(root)
    .sync();
  return { folders, stoppedAt: walked > limit ? limit : undefined };
}

function isWalked(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== path && way.split(sep).every((name) => name !== '..' && !NOT_WALKED.has(name));
}
