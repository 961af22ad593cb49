import { MAX_JSON_BYTES } from '../model/jsonFile';
import { explain } from '../model/skips';
import { type Content, type Files, MAX_FILE_BYTES, realOf, type World } from '../model/world';
import { NOTHING_WRITTEN, orRefusal, Refusal } from '../refusal';
import { type Edit, splice } from './edits';
import { filesWith } from './overlay';
import type { FileChange, Plan } from './plan';

/** Throws a `Refusal` if a path is not ours to write. */
export type Guard = (path: string) => void;

/** A plan in the making. Each step sees the files as the steps before it left them, and nothing is written. */
export class Draft {
  /** The disk as it would be. */
  readonly world: World;
  /** By real path, so that a linked pair is written once. */
  private changes = new Map<string, FileChange>();
  private readonly keys = new Map<string, string>();
  private notes = new Set<string>();
  private readonly vacated: string[] = [];

  constructor(
    private readonly saved: World,
    private readonly guard: Guard = () => {},
  ) {
    const files: Files = filesWith(
      saved,
      () => this.changes,
      (path) => this.keyOf(path),
    );
    this.world = { ...saved, files };
  }

  exists(path: string): boolean {
    return this.world.files.read(path, MAX_FILE_BYTES) !== 'missing';
  }

  /** Undefined if there is no such file. */
  read(path: string): string | undefined {
    const content = this.contentOf(path);
    if (!content || content.validUtf8) return content?.text;
    throw this.refusal(path, 'is not valid UTF-8, and rewriting it would damage it. Save it as UTF-8 first');
  }

  text(path: string): string {
    const text = this.read(path);
    if (text === undefined) throw new Refusal('bad-path', `${path} does not exist.`);
    return text;
  }

  /** `source` is the file that the new text comes from. */
  write(path: string, text: string, source?: string): void {
    if (this.read(path) !== text) this.set(path, text, source ? { source } : {});
  }

  /** A new file gets this mode. */
  writeWithMode(path: string, text: string, mode: number): void {
    if (this.read(path) !== text) this.set(path, text, { mode });
  }

  edit(path: string, edits: readonly Edit[]): void {
    if (edits.length > 0) this.write(path, splice(this.text(path), edits));
  }

  remove(path: string): void {
    if (this.isLink(path)) throw this.refusal(path, 'is a symlink, which Memory Lens neither moves nor deletes');
    this.set(path, null);
  }

  copy(from: string, to: string, moved = false): void {
    const content = this.contentOf(from);
    if (!content) throw new Refusal('bad-path', `${from} does not exist.`);
    if (this.exists(to)) throw new Refusal('name-taken', `${to} already exists. Choose another name.`);
    const binary = content.base64 === undefined ? {} : { binary: true };
    this.set(to, content.base64 ?? content.text, { source: from, ...(moved && { moved }), ...binary });
  }

  move(from: string, to: string): void {
    this.copy(from, to, true);
    this.remove(from);
  }

  isLink(path: string): boolean {
    const { files, paths } = this.saved;
    const name = paths.basename(path);
    return files.list(paths.dirname(path)).entries.some((entry) => entry.name === name && entry.type === 'link');
  }

  /** Removes the folder if the plan leaves it empty. */
  vacate(folder: string): void {
    this.vacated.push(folder);
  }

  note(text: string): void {
    this.notes.add(text);
  }

  /** Takes over a plan that was made on this draft's world. */
  include({ changes, vacated = [] }: Plan): void {
    for (const { path, after } of changes) {
      if (after === null) this.remove(path);
      else this.write(path, after);
    }
    this.vacated.push(...vacated);
  }

  /** Runs a step that the plan can do without. If it is refused, the draft is as it was. */
  attempt(step: () => void): Refusal | undefined {
    const [changes, notes] = [new Map(this.changes), new Set(this.notes)];
    const refusal = orRefusal(step);
    if (!(refusal instanceof Refusal)) return undefined;
    [this.changes, this.notes] = [changes, notes];
    return refusal;
  }

  toPlan(title: string): Plan {
    const changes = [...this.changes.values()].filter(({ before, after }) => before !== after);
    return { title, changes, notes: [...this.notes], ...(this.vacated.length > 0 && { vacated: this.vacated }) };
  }

  private set(path: string, after: string | null, details: Partial<FileChange> = {}): void {
    const key = this.keyOf(path);
    const earlier = this.changes.get(key);
    if (!earlier) this.guard(path);
    const content = earlier ? undefined : this.contentOf(path);
    const before = content?.base64 ?? content?.text ?? null;
    const first: FileChange = { path, before, after, ...(content?.base64 !== undefined && { binary: true }) };
    this.changes.set(key, { ...(earlier ?? first), after, ...details });
  }

  private contentOf(path: string): Content | undefined {
    const content = this.world.files.read(path, path.endsWith('.json') ? MAX_JSON_BYTES : MAX_FILE_BYTES);
    if (typeof content !== 'string') return content;
    if (content === 'missing') return undefined;
    throw this.refusal(path, `cannot be changed: ${explain({ code: content })}`);
  }

  private keyOf(path: string): string {
    const key = this.keys.get(path) ?? this.saved.paths.key(realOf(this.saved, path));
    this.keys.set(path, key);
    return key;
  }

  private refusal(path: string, why: string): Refusal {
    return new Refusal('not-writable', `${path} ${why}.${NOTHING_WRITTEN}`);
  }
}
