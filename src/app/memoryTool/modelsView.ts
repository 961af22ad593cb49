// The disk as the memory tool's model knows it: one folder, under another name.
import { dataDir } from '../../core/model/ownData';
import type { Files } from '../../core/model/world';
import { Paths, type Platform } from '../../core/text/paths';
import { Snapshot } from '../snapshot';
import { ROOT } from './folder';

/** The model writes links such as `/memories/a.md`. In this snapshot they lead into `dir`, and keep that spelling. */
export function withVirtualLinks({ world, sources }: Snapshot, dir: string): Snapshot {
  return new Snapshot({ ...world, paths: new VirtualPaths(world.paths.platform, dir) }, sources);
}

/**
 * This snapshot has only `dir` and our own settings. So what the judge tells the model quotes no other file, and does
 * not show which ones exist.
 */
export function withNothingBut({ world, sources }: Snapshot, dir: string): Snapshot {
  const { files, paths } = world;
  const isOpen = (path: string): boolean => paths.contains(dir, path) && paths.contains(dir, files.realPath(path));
  const isSetting = (path: string): boolean => paths.dirname(path) === dataDir(world) && path.endsWith('.json');
  const confined: Files = {
    stat: (path) => (isOpen(path) ? files.stat(path) : undefined),
    realPath: (path) => (isOpen(path) ? files.realPath(path) : path),
    list: (path) => (isOpen(path) ? files.list(path) : { entries: [], fault: 'missing' }),
    read: (path, maxBytes) => (isOpen(path) || isSetting(path) ? files.read(path, maxBytes) : 'missing'),
  };
  return new Snapshot({ ...world, files: confined }, sources);
}

class VirtualPaths extends Paths {
  constructor(
    platform: Platform,
    private readonly dir: string,
  ) {
    super(platform);
  }

  override resolveWritten(base: string, path: string): string {
    return isVirtual(path) ? this.resolve(this.dir, `.${path.slice(ROOT.length)}`) : super.resolveWritten(base, path);
  }

  override spellAbsolute(path: string, written: string): string {
    return isVirtual(written) ? `${ROOT}/${this.relative(this.dir, path)}` : super.spellAbsolute(path, written);
  }
}

function isVirtual(path: string): boolean {
  return path.startsWith(`${ROOT}/`);
}
