import { remember } from '../lists';
import type { Content, Fault, Files, Listing, Stat, World } from './world';

/** Work on one folder. Its result depends on nothing but the key, the environment and what it asks of `world.files`. */
type Work<T> = (world: World, key: string) => T;
export type Recall = <T>(work: Work<T>, key: string) => T;

interface Result {
  readonly value: unknown;
  readonly trace: Trace;
}

/** For a single look, which has nothing to recall. */
export function afresh(world: World): Recall {
  return (work, key) => work(world, key);
}

/**
 * Carries results from one look at the disk to the next. Each is given again if the new look answers all of its
 * questions as before, so a write to one project does not have two hundred others worked out again.
 */
export class Recollection {
  private readonly results = new Map<Work<unknown>, Map<string, Result>>();

  in({ files, env, paths, parser }: World): Recall {
    return <T>(work: Work<T>, key: string): T => {
      const results = remember(this.results, work, () => new Map());
      const kept = results.get(key);
      if (kept?.trace.holdsIn(files)) return kept.value as T;
      const trace = new Trace(files);
      const value = work({ files: trace, env, paths, parser }, key);
      results.set(key, { value, trace });
      return value;
    };
  }

  /** Forgets what this look has not asked for. */
  keepOnly(files: Files): void {
    for (const results of this.results.values())
      for (const [key, { trace }] of results) if (trace.files !== files) results.delete(key);
  }
}

/** Notes each question and its answer, also those that a result asks later, when more of it is worked out. */
class Trace implements Files {
  private readonly stats = new Map<string, Stat | undefined>();
  private readonly realPaths = new Map<string, string>();
  private readonly listings = new Map<string, Listing>();
  private readonly contents = new Map<string, { readonly maxBytes: number; readonly content: Content | Fault }>();

  constructor(public files: Files) {}

  stat(path: string): Stat | undefined {
    return remember(this.stats, path, () => this.files.stat(path));
  }

  realPath(path: string): string {
    return remember(this.realPaths, path, () => this.files.realPath(path));
  }

  list(path: string): Listing {
    return remember(this.listings, path, () => this.files.list(path));
  }

  read(path: string, maxBytes: number): Content | Fault {
    const content = this.files.read(path, maxBytes);
    this.contents.set(path, { maxBytes, content });
    return content;
  }

  /** If so, later questions go to these files. Contents and listings that have not changed are the very same objects. */
  holdsIn(files: Files): boolean {
    if (files === this.files) return true;
    for (const [path, { maxBytes, content }] of this.contents) if (files.read(path, maxBytes) !== content) return false;
    for (const [path, listing] of this.listings) if (!isSameListing(files.list(path), listing)) return false;
    for (const [path, stat] of this.stats) if (!isSameStat(files.stat(path), stat)) return false;
    for (const [path, real] of this.realPaths) if (files.realPath(path) !== real) return false;
    this.files = files;
    return true;
  }
}

function isSameListing(a: Listing, b: Listing): boolean {
  return a === b || (a.fault === b.fault && a.entries.length + b.entries.length === 0);
}

function isSameStat(a?: Stat, b?: Stat): boolean {
  return a?.type === b?.type && a?.bytes === b?.bytes && a?.modified === b?.modified && a?.inode === b?.inode;
}
