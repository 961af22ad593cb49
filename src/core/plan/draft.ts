import { remember } from '../lists';
import { MAX_JSON_BYTES } from '../model/jsonFile';
import { explain } from '../model/skips';
import { type Content, MAX_FILE_BYTES, type World } from '../model/world';
import { NOTHING_WRITTEN, orRefusal, Refusal } from '../refusal';
import { grouped } from '../text/figures';
import { type Edit, splice } from './edits';
import { Overlay } from './overlay';
import { TextOrigins } from './permissions';
import type { FileChange, Plan } from './plan';
import { isLarger } from './size';

const MAX_CHANGES = 200_000;

/** Throws a `Refusal` if a path is not ours to write. */
export type Guard = (path: string) => void;

/** A plan in the making. Each step sees the files as the steps before it left them, and nothing is written. */
export class Draft {
  /** The disk as it would be. */
  readonly world: World;
  private readonly overlay: Overlay;
  private readonly origins: TextOrigins;
  private readonly links = new Map<string, ReadonlySet<string>>();
  private readonly notes: string[] = [];
  private readonly vacated: string[] = [];

  constructor(
    private readonly saved: World,
    private readonly guard: Guard = () => {},
  ) {
    this.overlay = new Overlay(saved);
    this.origins = new TextOrigins(saved);
    this.world = { ...saved, files: this.overlay };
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
    if (this.read(path) === text) return;
    if (isLarger(text, maxBytesOf(path)))
      throw this.refusal(
        path,
        `would be past the limit of ${maxBytesOf(path) / 2 ** 20} MiB, and could not be read again`,
      );
    this.set(path, text, source ? { source } : {});
  }

  /** A new file gets this mode. */
  writeWithMode(path: string, text: string, mode: number): void {
    if (this.read(path) !== text) this.set(path, text, { mode });
  }

  /** Makes a file with these very bytes. */
  create(path: string, { text, base64 }: Pick<Content, 'text' | 'base64'>, details: Partial<FileChange> = {}): void {
    if (this.exists(path)) throw new Refusal('name-taken', `${path} already exists. Choose another name.`);
    this.set(path, base64 ?? text, { ...details, ...(base64 !== undefined && { binary: true }) });
  }

  /** Says that a file takes text from another. If the plan writes it, it will be no more readable than that one. */
  keepAsPrivate(path: string, source: string): void {
    this.origins.add(path, source);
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
    this.create(to, content, { source: from, ...(moved && { moved }) });
  }

  move(from: string, to: string): void {
    this.copy(from, to, true);
    this.remove(from);
  }

  isLink(path: string): boolean {
    const { files, paths } = this.saved;
    const folder = paths.dirname(path);
    const links = remember(
      this.links,
      folder,
      () => new Set(files.list(folder).entries.flatMap(({ name, type }) => (type === 'link' ? name : []))),
    );
    return links.has(paths.basename(path));
  }

  /** Removes the folder if the plan leaves it empty. */
  vacate(folder: string): void {
    this.vacated.push(folder);
  }

  note(text: string): void {
    this.notes.push(text);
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
    const [notes, vacated] = [this.notes.length, this.vacated.length];
    const refusal = this.overlay.tentatively(() => {
      const result = orRefusal(step);
      return result instanceof Refusal ? result : undefined;
    });
    if (refusal) [this.notes.length, this.vacated.length] = [notes, vacated];
    return refusal;
  }

  toPlan(title: string): Plan {
    const changes = this.overlay.changes
      .filter(({ before, after }) => before !== after)
      .map((change) => this.keptPrivate(change));
    const narrowed = changes
      .filter(({ before, withheld }) => before !== null && withheld)
      .map(({ path }) => `${this.saved.paths.basename(path)} takes text from a private file, and becomes as private.`);
    return {
      title,
      changes,
      notes: [...new Set([...this.notes, ...narrowed])],
      ...(this.vacated.length > 0 && { vacated: this.vacated }),
    };
  }

  private keptPrivate(change: FileChange): FileChange {
    const { path, after } = change;
    const withheld = after === null ? 0 : this.origins.withheldFrom(path);
    const isNeeded = withheld !== 0 && ((this.saved.files.stat(path)?.mode ?? withheld) & withheld) !== 0;
    return isNeeded ? { ...change, withheld } : change;
  }

  private set(path: string, after: string | null, details: Partial<FileChange> = {}): void {
    const earlier = this.overlay.changeAt(path);
    if (!earlier && this.overlay.size >= MAX_CHANGES)
      throw new Refusal('bad-input', `One change can take in at most ${grouped(MAX_CHANGES)} files.${NOTHING_WRITTEN}`);
    if (!earlier) this.guard(path);
    const content = earlier ? undefined : this.contentOf(path);
    const before = content?.base64 ?? content?.text ?? null;
    const first: FileChange = { path, before, after, ...(content?.base64 !== undefined && { binary: true }) };
    if (details.source) this.keepAsPrivate(path, details.source);
    this.overlay.set({ ...(earlier ?? first), after, ...details });
  }

  private contentOf(path: string): Content | undefined {
    const content = this.world.files.read(path, maxBytesOf(path));
    if (typeof content !== 'string') return content;
    if (content === 'missing') return undefined;
    throw this.refusal(path, `cannot be changed: ${explain({ code: content })}`);
  }

  private refusal(path: string, why: string): Refusal {
    return new Refusal('not-writable', `${path} ${why}.${NOTHING_WRITTEN}`);
  }
}

function maxBytesOf(path: string): number {
  return path.endsWith('.json') ? MAX_JSON_BYTES : MAX_FILE_BYTES;
}
