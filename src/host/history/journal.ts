import * as fs from 'node:fs';
import { join } from 'node:path';
import type { FileChange } from '../../core/plan/plan';
import { redact } from '../../core/plan/settingsValues';
import { Refusal } from '../../core/refusal';
import {
  asStored,
  type Entry,
  FirstLooks,
  FORMAT,
  OURS,
  Progress,
  type RecordedFile,
  SeenFolder,
  StoredEntry,
} from './formats';
import { flushFolder, JsonFolder } from './jsonFolder';
import { Texts } from './texts';

export type RecordedChange = FileChange & Pick<RecordedFile, 'modified' | 'written'>;

/** The folder that holds an entry is its state: no file is touched yet, some may be, or all are. */
const STATES = ['staging', 'pending', 'done'] as const;
export type State = (typeof STATES)[number];

const STORED_AT_ONCE = 16;

/** The history on disk: one small file for each change and for each folder that is followed, and each text once. */
export class Journal {
  readonly dir: string;
  readonly texts: Texts;
  readonly seen: JsonFolder<SeenFolder>;
  readonly looks: JsonFolder<FirstLooks>;
  readonly progress: JsonFolder<Progress>;

  constructor(readonly dataDir: string) {
    this.dir = join(dataDir, 'history');
    this.texts = new Texts(join(this.dir, 'texts'));
    this.seen = new JsonFolder(join(this.dir, 'seen'), SeenFolder);
    this.looks = new JsonFolder(this.dir, FirstLooks);
    this.progress = new JsonFolder(this.dir, Progress);
  }

  create(): void {
    for (const name of [...STATES, 'texts', 'seen'])
      fs.mkdirSync(join(this.dir, name), { recursive: true, mode: 0o700 });
    fs.chmodSync(this.dir, 0o700);
  }

  in(state: State): JsonFolder<Entry> {
    return new JsonFolder(join(this.dir, state), StoredEntry);
  }

  /** Newest first. */
  entries(state: State, after = 0): Entry[] {
    const folder = this.in(state);
    return this.ids(state).flatMap((id) => {
      const entry = id > after ? folder.get(String(id)) : undefined;
      return entry?.id === String(id) ? entry : [];
    });
  }

  lastId(): number {
    return Math.max(...STATES.map((state) => this.ids(state)[0] ?? 0));
  }

  /** Stores the texts, and returns the entry that names them. */
  async draw(changes: readonly RecordedChange[], about: Pick<Entry, 'title'> & Partial<Entry>): Promise<Entry> {
    const store = async (text: string | null): Promise<string | null> => (text === null ? null : this.texts.put(text));
    const files: Entry['files'] = [];
    // Each text waits for the disk, and several can wait together.
    for (let at = 0; at < changes.length; at += STORED_AT_ONCE) {
      const stored = changes
        .slice(at, at + STORED_AT_ONCE)
        .map(async (change) => ({ ...change, before: await store(change.before), after: await store(change.after) }));
      files.push(...(await Promise.all(stored)));
    }
    flushFolder(this.texts.dir);
    const id = String(this.lastId() + 1);
    return { format: FORMAT, id, time: new Date().toISOString(), author: OURS, folders: [], ...about, files };
  }

  save(state: State, entry: Entry, options?: { durable: boolean }): void {
    this.in(state).put(entry.id, asStored(entry), options);
  }

  advance({ id }: Entry, from: State, to: State): void {
    fs.renameSync(this.in(from).pathOf(id), this.in(to).pathOf(id));
    flushFolder(this.in(to).dir);
  }

  drop(state: State, { id }: Entry): void {
    this.in(state).remove(id);
  }

  /** Takes a change out of the history. The newest leaves an empty entry, so that its id is not given again. */
  forget(entry: Entry): void {
    const { format, id, time } = entry;
    if (Number(id) < (this.ids('done')[0] ?? 0)) this.drop('done', entry);
    else this.save('done', { format, id, time, author: OURS, title: '', files: [], folders: [] });
  }

  hasTexts(files: readonly RecordedFile[]): boolean {
    const hashes = files.flatMap(({ before, after }) => [before, after]);
    return hashes.every((hash) => hash === null || this.texts.get(hash) !== undefined);
  }

  changesOf({ id, files }: Pick<Entry, 'id' | 'files'>): RecordedChange[] {
    const load = (hash: string | null): string | null => {
      const text = hash === null ? null : this.texts.get(hash);
      if (text !== undefined) return text;
      throw new Refusal(
        'conflict',
        `The text of change ${id} in ${this.dir} is missing or damaged, so it cannot be shown or undone.`,
      );
    };
    return files.map((file) => ({ ...file, before: load(file.before), after: load(file.after) }));
  }

  /** A recorded file as it would be stored today. One whose text is lost stays as it is. */
  async redacted(file: RecordedFile): Promise<RecordedFile> {
    const [before, after] = [file.before, file.after].map((hash) => (hash === null ? undefined : this.texts.get(hash)));
    if (file.redacted || before === undefined || after === undefined) return file;
    const change = redact({ ...file, before, after }, this.dataDir);
    return { ...change, before: await this.texts.put(change.before), after: await this.texts.put(change.after) };
  }

  /** Removes each text that no file of the history names. A damaged file keeps those that it still spells. */
  collect(): void {
    const named = new Set<string>();
    for (const folder of [this.seen, ...STATES.map((state) => this.in(state))])
      for (const name of folder.names())
        for (const hash of folder.raw(name).match(/[\da-f]{64}/g) ?? []) named.add(hash);
    for (const hash of this.texts.hashes()) if (!named.has(hash)) this.texts.remove(hash);
  }

  private ids(state: State): number[] {
    return this.in(state)
      .names()
      .map(Number)
      .filter(Number.isSafeInteger)
      .sort((a, b) => b - a);
  }
}
