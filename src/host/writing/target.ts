import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { carryAppended, linesOnlyIn } from '../../core/plan/merge';
import type { FileChange } from '../../core/plan/plan';
import { Refusal } from '../../core/refusal';
import { ended, eolOf } from '../../core/text/lines';
import { attempt, withFile } from '../files';
import { hashOf } from '../hash';
import type { RecordedChange } from '../history/journal';

/** A file's text in the encoding of its change, or null if there is no such file. */
export function readCurrent({ path, binary }: Pick<FileChange, 'path' | 'binary'>): string | null {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return null;
  if (!stats.isFile()) throw notWritable(path, stats.isSymbolicLink() ? 'is now a symlink' : 'is not a regular file');
  const bytes = withFile(path, (descriptor) => fs.readFileSync(descriptor));
  if (!binary && !isUtf8(bytes)) throw notWritable(path, 'is not valid UTF-8, and rewriting it would damage it');
  return bytes.toString(binary ? 'base64' : 'utf8');
}

/** Where a path leads, even if its last names do not exist yet. */
export function resolveLinks(path: string): string {
  return fs.existsSync(path) ? fs.realpathSync.native(path) : join(resolveLinks(dirname(path)), basename(path));
}

/** For a path from the history, which a link made since then must not steer elsewhere. */
export function requireUndiverted(path: string): void {
  const real = resolveLinks(path);
  if (real !== path) throw new Refusal('conflict', `${path} now leads to ${real}, so nothing was written.`);
}

export function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return fs.existsSync(folder) ? [] : [...missingFolders(folder), folder];
}

/** A rename would replace a read-only file, and the superuser may write any, so the mode is asked too. */
export function requireWritable(path: string): void {
  const folder = dirname(missingFolders(path)[0] ?? path);
  for (const place of fs.existsSync(path) ? [path, folder] : [folder]) {
    const allowed = attempt(() => fs.accessSync(place, fs.constants.W_OK)) === undefined;
    if (!allowed || (fs.statSync(place).mode & 0o222) === 0) throw notWritable(place, 'is read-only');
  }
}

/** Lines that were appended since the plan was made go along into the new file. Any other change refuses it. */
export function textToWrite({ path, before, after, binary }: FileChange, current: string | null): string | null {
  if (current === before) return after;
  const text =
    before === null || after === null || current === null || binary ? undefined : carryAppended(before, current, after);
  if (text === undefined) throw changedMeanwhile(path);
  return text;
}

export function changedMeanwhile(path: string): Refusal {
  const message = `${basename(path)} changed after this preview was made, so nothing was written. Preview the change again.`;
  return new Refusal('stale', message);
}

/** Hidden, and without `.md`, so that Claude Code loads it neither as a note nor as a rule. */
export function stagedPath(path: string, tag: string): string {
  return join(dirname(path), `.${hashOf(basename(path)).slice(0, 12)}.${tag}.memlens`);
}

/**
 * One file on its way to being replaced. A library's atomic write will not do: every file of a plan is staged before
 * any is replaced, and the old file is compared at the last moment and watched for a while after.
 */
export class Target {
  /** The old file, which a writer that opened it before the swap may still write to. */
  private old?: number;
  private seen = '';

  constructor(
    private readonly change: RecordedChange,
    private readonly staged: string,
  ) {}

  get isWatched(): boolean {
    return this.old !== undefined;
  }

  stage(): void {
    const { path, before, after, source, moved, mode, modified, withheld = 0, folderModes } = this.change;
    if (after === null) return;
    const like = fs.statSync(before === null ? (source ?? path) : path, { throwIfNoEntry: false });
    makeFolder(dirname(path), folderModes);
    const wanted = like?.mode ?? mode;
    fs.rmSync(this.staged, { force: true });
    const descriptor = fs.openSync(this.staged, 'wx', wanted === undefined ? 0o666 & ~withheld : 0o600);
    try {
      fs.writeFileSync(descriptor, this.bytes(after));
      if (wanted !== undefined) attempt(() => fs.fchmodSync(descriptor, wanted & ~withheld));
      if (like && before !== null) attempt(() => fs.fchownSync(descriptor, like.uid, like.gid));
      // A note's age decides whether its entry stays in view, and moving or restoring it makes it no newer.
      const age = before === null ? (moved ? like?.mtimeMs : modified) : undefined;
      if (age !== undefined) fs.futimesSync(descriptor, new Date(), new Date(age));
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  commit(): void {
    const { path, after, binary } = this.change;
    const current = readCurrent(this.change);
    const text = textToWrite(this.change, current);
    if (text !== null && current !== null && fs.statSync(path).nlink > 1) {
      this.overwrite(text, current);
      return;
    }
    if (text !== null && text !== after) fs.appendFileSync(this.staged, text.slice(after?.length));
    // Windows cannot replace a file that is open.
    if (current !== null && !binary && process.platform !== 'win32')
      [this.old, this.seen] = [fs.openSync(path, 'r'), current];
    if (text === null) fs.rmSync(path);
    else fs.renameSync(this.staged, path);
    this.rescue();
  }

  /** Adds to the new file whatever has reached the old one. */
  rescue(): void {
    if (this.old === undefined) return;
    const bytes = Buffer.alloc(fs.fstatSync(this.old).size);
    const late = bytes.toString('utf8', 0, fs.readSync(this.old, bytes, 0, bytes.length, 0));
    if (late === this.seen) return;
    const added = late.startsWith(this.seen) ? late.slice(this.seen.length) : linesOnlyIn(late, this.seen).join('');
    const now = readCurrent(this.change) ?? '';
    if (added !== '') fs.appendFileSync(this.change.path, ended(now, eolOf(now)).slice(now.length) + added);
    this.seen = late;
  }

  close(): void {
    if (this.old !== undefined) fs.closeSync(this.old);
    this.old = undefined;
  }

  /** A rename would part a file from its other hard links. The journal stands in for atomicity. */
  private overwrite(text: string, current: string): void {
    fs.rmSync(this.staged);
    const [bytes, old] = [this.bytes(text), this.bytes(current)];
    const descriptor = fs.openSync(this.change.path, 'r+');
    try {
      const { withheld } = this.change;
      if (withheld) attempt(() => fs.fchmodSync(descriptor, fs.fstatSync(descriptor).mode & ~withheld));
      const late = fs.readFileSync(descriptor).subarray(old.length);
      fs.writeSync(descriptor, Buffer.concat([bytes, late]), 0, undefined, 0);
      fs.ftruncateSync(descriptor, bytes.length + late.length);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  private bytes(text: string): Buffer {
    return Buffer.from(text, this.change.binary ? 'base64' : 'utf8');
  }
}

/** `modes` are for this folder and those above it. A folder that exists keeps its own. */
function makeFolder(folder: string, [mode, ...above]: readonly number[] = []): void {
  if (mode === undefined) fs.mkdirSync(folder, { recursive: true });
  else if (!fs.existsSync(folder)) {
    makeFolder(dirname(folder), above);
    fs.mkdirSync(folder, { recursive: true, mode });
    attempt(() => fs.chmodSync(folder, mode));
  }
}

function notWritable(path: string, why: string): Refusal {
  return new Refusal('not-writable', `${path} ${why}, so nothing was written.`);
}
