import type { Memory } from '../../core/model/memory';
import { byName, realOf, type World } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import { canName, isWithinLimits, MAX_DEPTH, MAX_NAME_BYTES } from '../../core/sharing/names';
import { grouped } from '../../core/text/figures';
import { memoryAround } from '../places';
import type { Snapshot } from '../snapshot';

export const ROOT = '/memories';
const MAX_ENTRIES = 10_000;

export interface Item {
  readonly path: string;
  readonly type: 'file' | 'folder' | 'link' | 'special';
}

/** A memory folder under the name that the model knows it by. */
export class VirtualFolder {
  readonly world: World;

  /** `dir` is a real path. */
  constructor(
    readonly snapshot: Snapshot,
    readonly dir: string,
  ) {
    this.world = snapshot.world;
  }

  /** No program rebuilds the index of a folder that is not Claude Code's, which is how personal memory works too. */
  memory(): Memory {
    const known = memoryAround(this.snapshot, [], this.dir)?.folder;
    return this.snapshot.memory({ dir: this.dir, owner: known?.dir === this.dir ? known.owner : 'personal' });
  }

  /** The real path. A name that starts with a dot is refused, which covers `..` and `.git` alike. */
  resolve(virtual: unknown): string {
    const [first, top, ...names] = (typeof virtual === 'string' ? virtual : '').replace(/\/+$/, '').split('/');
    const isOdd = (name: string): boolean => /^$|^\.|[\\:\p{Cc}]|^%(?:25)*2e|%(?:25)*(?:2f|5c|00)/iu.test(name);
    if (first !== '' || `/${top}` !== ROOT || names.some(isOdd))
      throw new Refusal('bad-path', `A path has to lie in ${ROOT}, and no name in it may start with a dot.`);
    if (!isWithinLimits(names))
      throw new Refusal('bad-path', `A path has at most ${MAX_DEPTH} names, of up to ${MAX_NAME_BYTES} bytes each.`);
    const { paths } = this.world;
    if (!canName(paths, names.join('/'))) throw new Refusal('bad-path', `${virtual} cannot name a file on Windows.`);
    const path = paths.join(this.dir, ...names);
    const real = realOf(this.world, path);
    if (real === path) return path;
    if (real.toLowerCase() === path.toLowerCase() && paths.isBelow(this.dir, real))
      throw new Refusal('bad-path', `${virtual} is spelled ${this.virtual(real)}.`);
    throw new Refusal('bad-path', `${virtual} is a symlink or lies behind one, so it is not used.`);
  }

  existing(virtual: unknown): string {
    const path = this.resolve(virtual);
    if (path === this.dir || this.world.files.stat(path)) return path;
    throw new Refusal('bad-path', `The path ${virtual} does not exist.`);
  }

  /** For a text that may hold real paths. */
  virtual(text: string): string {
    return this.world.paths.withSlashes(text.replaceAll(this.dir, ROOT));
  }

  /** Depth first and by name. Links are not followed. */
  below(folder: string, maxDepth = Infinity, takes = (_name: string): boolean => true): Item[] {
    const { files, paths } = this.world;
    const items: Item[] = [];
    const visit = (parent: string, depth: number): void => {
      for (const { name, type } of files.list(parent).entries.toSorted(byName)) {
        if (!takes(name)) continue;
        const path = paths.child(parent, name);
        if (items.push({ path, type }) > MAX_ENTRIES)
          throw new Refusal(
            'bad-path',
            `${folder} holds more than ${grouped(MAX_ENTRIES)} files. Name a folder in it.`,
          );
        if (type === 'folder' && depth < maxDepth) visit(path, depth + 1);
      }
    };
    visit(folder, 1);
    return items;
  }
}
