// Who besides its owner can read a file. "Withheld" bits are the permission bits of the group, or of everyone else,
// for each of the two that is to be kept out.
import { remember } from '../lists';
import { realOf, type World } from '../model/world';

/** The group's and everyone else's. */
export const ALL_BUT_OWNER = 0o077;
const AUDIENCES = [0o070, 0o007];
const READ = 0o444;
const ENTER = 0o111;

/** The bits of those who cannot read a file with this mode. A system without modes keeps nobody out. */
export function keptOutOfFile(mode: number | undefined): number {
  return lacking(READ, mode);
}

/** The bits of those who cannot enter a folder with this mode. */
export function keptOutOfFolder(mode: number | undefined): number {
  return lacking(ENTER, mode);
}

/** The bits of those who cannot reach into a folder, because of its own mode or that of one above it. */
export function keptOutOfPlace(world: World, folder: string): number {
  const steps = world.paths.chain(realOf(world, folder));
  return steps.reduce((bits, step) => bits | keptOutOfFolder(world.files.stat(step)?.mode), 0);
}

/** Follows text from file to file through a plan, so that none of it becomes more readable than it was. */
export class TextOrigins {
  private readonly sources = new Map<string, Set<string>>();
  private readonly places = new Map<string, number>();

  constructor(private readonly saved: World) {}

  add(path: string, source: string): void {
    remember(this.sources, path, () => new Set()).add(source);
  }

  /**
   * The bits that a file must not have once the plan is written. A new file also makes up for a private folder that
   * its text leaves. One that exists does not, since its readers rely on it and most home folders are private.
   */
  withheldFrom(path: string): number {
    if (!this.sources.has(path)) return 0;
    const { files } = this.saved;
    const isNew = !files.stat(path);
    const origins = new Set([path]);
    for (const origin of origins) for (const source of this.sources.get(origin) ?? []) origins.add(source);
    origins.delete(path);
    let withheld = 0;
    for (const origin of origins) {
      const stat = files.stat(origin);
      withheld |= keptOutOfFile(stat?.mode);
      if (stat && isNew) withheld |= this.keptOutAround(files.realPath(origin)) & ~this.keptOutAround(path);
    }
    return withheld;
  }

  private keptOutAround(path: string): number {
    const folder = this.saved.paths.dirname(path);
    return remember(this.places, folder, () => keptOutOfPlace(this.saved, folder));
  }
}

function lacking(permission: number, mode: number | undefined): number {
  if (mode === undefined) return 0;
  return AUDIENCES.reduce((bits, audience) => ((mode & audience & permission) === 0 ? bits | audience : bits), 0);
}
