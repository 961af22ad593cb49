import { type FolderTree, listTree } from '../model/folderTree';
import { explain } from '../model/skips';
import { type Content, MAX_FILE_BYTES, realOf, type World } from '../model/world';
import { canName, foldersAround } from './names';

export const NO_PORTABLE_NAME = 'has a name that not every system can hold';
const TAKEN = 'has a name that another file here takes';

/** Both are missing if there is no such file, and one could be made. */
interface Found {
  readonly content?: Content;
  /** Why the name takes no part: a clause that follows it. */
  readonly why?: string;
}

/** Reads the files of one folder that travel, and tells whether a name from elsewhere is free there. */
export class FolderReader {
  readonly tree: FolderTree;
  private readonly real: string;
  private readonly present: ReadonlySet<string>;
  /** The names that were asked for, and their folders, as a system that ignores letter case sees them. */
  private readonly folded = new Map<string, 'file' | 'folder'>();

  constructor(
    private readonly world: World,
    private readonly dir: string,
  ) {
    this.tree = listTree(world, dir);
    this.real = realOf(world, dir);
    this.present = new Set(this.tree.files.map(({ name }) => name));
  }

  /** Ask for each name once. Of two that are one on this system, the first counts. */
  read(name: string): Found {
    const { world } = this;
    const { files, paths } = world;
    const path = paths.join(this.dir, name);
    if (!canName(paths, name)) return { why: NO_PORTABLE_NAME };
    if (paths.platform !== 'linux' && !this.claim(name.normalize().toLowerCase())) return { why: TAKEN };
    if (realOf(world, path) !== paths.join(this.real, name)) return { why: 'is a symlink, or lies behind one' };
    const content = files.read(path, MAX_FILE_BYTES);
    if (content === 'missing')
      return paths.chain(paths.dirname(path)).some((step) => this.isInTheWay(step)) ? { why: TAKEN } : {};
    if (typeof content === 'string') return { why: `cannot be read: ${explain({ code: content })}` };
    return this.present.has(name) ? { content } : { why: TAKEN };
  }

  private claim(key: string): boolean {
    const folders = foldersAround(key);
    if (this.folded.has(key) || folders.some((folder) => this.folded.get(folder) === 'file')) return false;
    for (const folder of folders) this.folded.set(folder, 'folder');
    this.folded.set(key, 'file');
    return true;
  }

  /** A file, or a symlink that leads nowhere. */
  private isInTheWay(step: string): boolean {
    const found = this.world.files.read(step, 0);
    return found !== 'folder' && found !== 'missing';
  }
}
