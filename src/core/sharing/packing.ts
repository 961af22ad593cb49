import { explain } from '../model/skips';
import { type Content, realOf, type World } from '../model/world';
import { keptOutOfPlace } from '../plan/permissions';
import { type BundleFile, type BundleTree, MAX_TIME } from './bundle';
import type { LeftOut } from './files';
import { FolderReader, NO_PORTABLE_NAME } from './folderReader';
import { MAX_SHARED_BYTES, MAX_SHARED_FILES, TOO_LARGE } from './limits';
import { foldersAround, isStorable, isVisibleMarkdown } from './names';

/** What a file adds to a bundle besides its own JSON, and what is kept free for the names of projects and folders. */
const OVERHEAD_BYTES = { file: 64, bundle: 2 * 1024 * 1024 };

/** One folder on its way into a bundle. */
export class Pack {
  readonly files: BundleFile[] = [];
  readonly leftOut: LeftOut = new Map();

  constructor(
    private readonly world: World,
    readonly dir: string,
  ) {}

  get isEmpty(): boolean {
    return this.files.length + this.leftOut.size === 0;
  }

  fileOf(name: string, { text, base64 }: Pick<Content, 'text' | 'base64'>): BundleFile {
    const { mode, modified = -1 } = this.world.files.stat(this.world.paths.join(this.dir, name)) ?? {};
    const time = modified >= 0 && modified <= MAX_TIME ? Math.floor(modified) : undefined;
    return { name, ...(base64 === undefined ? { text } : { base64 }), mode, modified: time };
  }

  toTree(): BundleTree {
    const { world, dir } = this;
    const { files, paths } = world;
    const folders = new Set(['', ...this.files.flatMap(({ name }) => foldersAround(name))]);
    const modes = [...folders].flatMap((name) => {
      const mode = files.stat(paths.resolve(dir, name))?.mode;
      return mode === undefined ? [] : { name, mode };
    });
    return { files: this.files, modes, keptOut: keptOutOfPlace(world, paths.dirname(realOf(world, dir))) };
  }
}

interface Waiting {
  readonly pack: Pack;
  readonly reader: FolderReader;
  readonly name: string;
  readonly bytes: number;
}

/**
 * Fills a bundle. Notes go in at once. Other files wait for the room that is left, smallest first, so that a folder of
 * attachments never keeps a note out of the backup.
 */
export class Packer {
  /** These are repositories inside memory folders. */
  readonly repositories: string[] = [];
  private readonly waiting: Waiting[] = [];
  private bytes = OVERHEAD_BYTES.bundle;
  private count = 0;

  /** `bytesOf` measures a text in UTF-8. */
  constructor(
    private readonly world: World,
    private readonly bytesOf: (text: string) => number,
  ) {}

  get isOverfull(): boolean {
    return this.bytes - OVERHEAD_BYTES.bundle > MAX_SHARED_BYTES;
  }

  /** The pack is whole only after `finish`. */
  packMemory(dir: string): Pack {
    const { files, paths } = this.world;
    const pack = new Pack(this.world, dir);
    const reader = new FolderReader(this.world, dir);
    for (const { name } of reader.tree.files) {
      if (!isStorable(name)) pack.leftOut.set(name, NO_PORTABLE_NAME);
      else if (isVisibleMarkdown(name)) this.add(pack, readInto(pack, reader, name));
      else this.waiting.push({ pack, reader, name, bytes: files.stat(paths.join(dir, name))?.bytes ?? 0 });
    }
    for (const { name, fault } of reader.tree.unlisted)
      pack.leftOut.set(`${name || '.'}/`, `cannot be listed: ${explain({ code: fault })}`);
    this.repositories.push(...reader.tree.repositories.map((name) => paths.join(dir, name)));
    return pack;
  }

  add(pack: Pack, file: BundleFile | undefined, bytes = this.sizeOf(file)): void {
    if (!file) return;
    pack.files.push(file);
    this.bytes += bytes;
    this.count++;
  }

  finish(): void {
    const hasRoomFor = (bytes: number): boolean =>
      this.bytes + bytes <= MAX_SHARED_BYTES && this.count < MAX_SHARED_FILES;
    for (const { pack, reader, name } of this.waiting.splice(0).sort((a, b) => a.bytes - b.bytes)) {
      const file = readInto(pack, reader, name);
      const bytes = this.sizeOf(file);
      if (!file || hasRoomFor(bytes)) this.add(pack, file, bytes);
      else pack.leftOut.set(name, `would take the bundle ${TOO_LARGE}`);
    }
  }

  private sizeOf(file: BundleFile | undefined): number {
    return file ? this.bytesOf(JSON.stringify(file)) + OVERHEAD_BYTES.file : 0;
  }
}

/** A file that cannot be read is named in the pack instead. */
function readInto(pack: Pack, reader: FolderReader, name: string): BundleFile | undefined {
  const { content, why } = reader.read(name);
  if (why) pack.leftOut.set(name, why);
  return content && pack.fileOf(name, content);
}
