import { remember } from '../lists';
import type { Content, Fault, Files, Listing, Stat, World } from './world';

/** Asks something other than the files, in such a way that it can be asked again. Answers are compared as JSON. */
type Ask = <T>(question: () => T) => T;
/** Its result depends on nothing but its key, the environment, and what it asks of `world.files` and through `ask`. */
type Work<T> = (world: World, ask: Ask) => T;

interface Result {
  readonly value: unknown;
  readonly trace: Trace;
}

const recollections = new WeakMap<Files, Recollection>();

/** The result of `work`, from an earlier look if this one has a `Recollection`. `topic` tells it from other work. */
export function recalled<T>(world: World, topic: string, key: string, work: Work<T>): T {
  const recollection = recollections.get(world.files);
  return recollection ? recollection.get(world, `${topic} ${key}`, work) : work(world, (question) => question());
}

/**
 * Carries results from one look at the disk to the next. Each is given again if the new look answers all of its
 * questions as before, so a write to one project does not have two hundred others worked out again.
 */
export class Recollection {
  private readonly results = new Map<string, Result>();
  private served?: Files;

  /** Only these very files from now on, and no draft or buffer that is laid over them. */
  serve(files: Files): void {
    if (this.served) recollections.delete(this.served);
    recollections.set(files, this);
    this.served = files;
  }

  get<T>({ files, env, paths, parser }: World, key: string, work: Work<T>): T {
    const kept = this.results.get(key);
    if (kept?.trace.holdsIn(files)) return kept.value as T;
    const trace = new Trace(files);
    const value = work({ files: trace, env, paths, parser }, trace.ask);
    this.results.set(key, { value, trace });
    return value;
  }

  /** Forgets what the served look has not asked for. */
  sweep(): void {
    for (const [key, { trace }] of this.results) if (trace.files !== this.served) this.results.delete(key);
  }
}

/** Notes each question and its answer, also those that a result asks later, when more of it is worked out. */
class Trace implements Files {
  private readonly stats = new Map<string, Stat | undefined>();
  private readonly realPaths = new Map<string, string>();
  private readonly listings = new Map<string, Listing>();
  private readonly contents = new Map<string, { readonly maxBytes: number; readonly content: Content | Fault }>();
  private readonly others = new Map<() => unknown, string>();

  constructor(public files: Files) {}

  readonly ask: Ask = (question) => {
    const answer = question();
    this.others.set(question, JSON.stringify(answer));
    return answer;
  };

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

  /** If so, later questions go to these files. */
  holdsIn(files: Files): boolean {
    if (files === this.files) return true;
    for (const [path, { maxBytes, content }] of this.contents)
      if (!isSameContent(files.read(path, maxBytes), content)) return false;
    for (const [path, listing] of this.listings) if (!isSameListing(files.list(path), listing)) return false;
    for (const [path, stat] of this.stats) if (!isSameStat(files.stat(path), stat)) return false;
    for (const [path, real] of this.realPaths) if (files.realPath(path) !== real) return false;
    for (const [question, answer] of this.others) if (JSON.stringify(question()) !== answer) return false;
    this.files = files;
    return true;
  }
}

function isSameContent(a: Content | Fault, b: Content | Fault): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : a.text === b.text && a.base64 === b.base64;
}

function isSameListing(a: Listing, b: Listing): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Nothing depends on a folder's time, which any passing entry changes. */
function isSameStat(a?: Stat, b?: Stat): boolean {
  if (a?.type !== 'file' || b?.type !== 'file') return a?.type === b?.type;
  return a.bytes === b.bytes && a.modified === b.modified && a.inode === b.inode;
}
