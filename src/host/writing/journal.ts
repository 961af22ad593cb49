import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import type { FileChange } from '../../core/plan/plan';
import { Refusal } from '../../core/refusal';
import { attempt } from '../disk';

const FORMAT = 1;

const Hash = v.nullable(v.pipe(v.string(), v.regex(/^[\da-f]{64}$/)));
const RecordedFile = v.object({
  path: v.string(),
  before: Hash,
  after: Hash,
  binary: v.optional(v.boolean()),
  source: v.optional(v.string()),
  moved: v.optional(v.boolean()),
  /** Of the file as it was before. */
  mode: v.optional(v.number()),
  modified: v.optional(v.number()),
});
const Entry = v.object({
  format: v.literal(FORMAT),
  id: v.pipe(v.string(), v.regex(/^\d+$/)),
  time: v.string(),
  author: v.string(),
  title: v.string(),
  undoes: v.optional(v.string()),
  files: v.array(RecordedFile),
  /** Those that the change made. */
  folders: v.array(v.string()),
});

export type Entry = v.InferOutput<typeof Entry>;
export type RecordedChange = FileChange & Pick<v.InferOutput<typeof RecordedFile>, 'mode' | 'modified'>;

/** The folder that holds an entry is its state: no file is touched yet, some may be, or all are. */
const STORED_AT_ONCE = 16;

export type State = 'staging' | 'pending' | 'done';

/** The history on disk: one small file for each change, and each text once, under its SHA-256. */
export class Journal {
  readonly dir: string;

  constructor(dataDir: string) {
    this.dir = join(dataDir, 'history');
  }

  create(): void {
    for (const name of ['staging', 'pending', 'done', 'texts']) {
      fs.mkdirSync(join(this.dir, name), { recursive: true, mode: 0o700 });
    }
  }

  /** Newest first. A damaged entry costs only itself. */
  entries(state: State): Entry[] {
    return this.ids(state).flatMap((id) => {
      const json: unknown = attempt(() => JSON.parse(fs.readFileSync(this.pathOf(state, id), 'utf8')));
      const { success, output } = v.safeParse(Entry, json);
      return success ? [output] : [];
    });
  }

  /** Stores the texts, and returns the entry that names them. */
  async draw(title: string, changes: readonly RecordedChange[], folders: string[], undoes?: string): Promise<Entry> {
    const last = Math.max(...(['staging', 'pending', 'done'] as const).map((state) => Number(this.ids(state)[0] ?? 0)));
    const files: Entry['files'] = [];
    // Each text waits for the disk, and several can wait together.
    for (let at = 0; at < changes.length; at += STORED_AT_ONCE) {
      const stored = changes.slice(at, at + STORED_AT_ONCE).map(async (change) => ({
        ...change,
        before: await this.store(change.before),
        after: await this.store(change.after),
      }));
      files.push(...(await Promise.all(stored)));
    }
    flushFolder(join(this.dir, 'texts'));
    return {
      format: FORMAT,
      id: String(last + 1),
      time: new Date().toISOString(),
      author: 'memlens',
      title,
      undoes,
      files,
      folders,
    };
  }

  save(state: State, entry: Entry): void {
    writeFileAtomic.sync(this.pathOf(state, entry.id), `${JSON.stringify(entry, undefined, 2)}\n`, { mode: 0o600 });
    flushFolder(join(this.dir, state));
  }

  advance({ id }: Entry, from: State, to: State): void {
    fs.renameSync(this.pathOf(from, id), this.pathOf(to, id));
    flushFolder(join(this.dir, to));
  }

  drop(state: State, { id }: Entry): void {
    fs.rmSync(this.pathOf(state, id));
  }

  changesOf({ id, files }: Entry): RecordedChange[] {
    const load = (hash: string | null): string | null => {
      if (hash === null) return null;
      const bytes = attempt(() => fs.readFileSync(join(this.dir, 'texts', hash)));
      if (typeof bytes !== 'string' && hashOf(bytes) === hash) return bytes.toString();
      throw new Refusal(
        'conflict',
        `The text of change ${id} in ${this.dir} is missing or damaged, so it cannot be undone.`,
      );
    };
    return files.map((file) => ({ ...file, before: load(file.before), after: load(file.after) }));
  }

  private async store(text: string | null): Promise<string | null> {
    if (text === null) return null;
    const hash = hashOf(text);
    const path = join(this.dir, 'texts', hash);
    if (attempt(() => hashOf(fs.readFileSync(path)) === hash) !== true)
      await writeFileAtomic(path, text, { mode: 0o600 });
    return hash;
  }

  private ids(state: State): string[] {
    const names = attempt(() => fs.readdirSync(join(this.dir, state)));
    return (typeof names === 'string' ? [] : names)
      .flatMap((name) => /^\d+(?=\.json$)/.exec(name) ?? [])
      .sort((a, b) => Number(b) - Number(a));
  }

  private pathOf(state: State, id: string): string {
    return join(this.dir, state, `${id}.json`);
  }
}

/** Makes the names in a folder outlast a power cut. Windows cannot open a folder, and does not need to. */
function flushFolder(folder: string): void {
  attempt(() => {
    const descriptor = fs.openSync(folder, 'r');
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

export function flushParents(paths: readonly string[]): void {
  for (const folder of new Set(paths.map(dirname))) flushFolder(folder);
}

export function hashOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}
