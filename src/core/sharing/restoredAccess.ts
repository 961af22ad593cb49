import { remember } from '../lists';
import { realOf, type World } from '../model/world';
import { keptOutOfFile, keptOutOfFolder, keptOutOfPlace } from '../plan/permissions';
import type { FileChange } from '../plan/plan';
import type { BundleFile, BundleTree } from './bundle';
import { foldersAround } from './names';

/** The owner always has these, or the import could not be undone. They are all that a file of unknown mode gets. */
const OWNER = { file: 0o600, folder: 0o700 };

interface Place {
  /** The modes that this folder and those above it get if they have to be made. */
  readonly folderModes: readonly number[];
  /** The bits of those who could not reach into the folder where it was exported, and who cannot here. */
  readonly keptOutThere: number;
  readonly keptOutHere: number;
}

/**
 * Gives what an import writes the permissions and times that it had. Whoever was kept out by a folder there, and is
 * not by a folder here, is kept out by the first new folder or by the file itself.
 */
export class RestoredAccess {
  private readonly modes: ReadonlyMap<string, number>;
  private readonly places = new Map<string, Place>();
  private readonly outside: Place;
  private withheldFromAny?: number;

  constructor(
    private readonly world: World,
    private readonly dir: string,
    private readonly tree: BundleTree,
  ) {
    this.modes = new Map(tree.modes?.map(({ name, mode }) => [name, mode]));
    const keptOutHere = keptOutOfPlace(world, world.paths.dirname(realOf(world, dir)));
    this.outside = { folderModes: [], keptOutThere: tree.keptOut ?? 0, keptOutHere };
  }

  /** `origin` is the bundle's file that the text comes from. Without one, it may come from any. */
  applyTo(change: FileChange, origin: BundleFile | undefined): FileChange {
    const name = this.world.paths.relative(this.dir, change.path);
    const withheld = (change.withheld ?? 0) | (origin ? this.withheldFrom(origin) : this.withheldFromAll());
    if (change.before !== null) return { ...change, withheld };
    const isVerbatim = change.after === (origin?.text ?? origin?.base64);
    return {
      ...change,
      mode: ((origin?.mode ?? 0) | OWNER.file) & ~withheld,
      withheld,
      modified: isVerbatim ? origin?.modified : undefined,
      folderModes: this.placeAround(name).folderModes,
    };
  }

  private withheldFrom({ name, mode = OWNER.file }: BundleFile): number {
    return keptOutOfFile(mode) | exposedIn(this.placeAround(name));
  }

  private withheldFromAll(): number {
    this.withheldFromAny ??= this.tree.files.reduce((bits, file) => bits | this.withheldFrom(file), 0);
    return this.withheldFromAny;
  }

  private placeAround(name: string): Place {
    const folder = foldersAround(name).at(-1) ?? '';
    return remember(this.places, folder, () => {
      const { files, paths } = this.world;
      const above = folder === '' ? this.outside : this.placeAround(folder);
      const there = this.modes.get(folder) ?? OWNER.folder;
      const wanted = (there | OWNER.folder) & ~exposedIn(above);
      const here = files.stat(paths.resolve(this.dir, folder))?.mode ?? wanted;
      return {
        folderModes: [wanted, ...above.folderModes],
        keptOutThere: above.keptOutThere | keptOutOfFolder(there),
        keptOutHere: above.keptOutHere | keptOutOfFolder(here),
      };
    });
  }
}

function exposedIn({ keptOutThere, keptOutHere }: Place): number {
  return keptOutThere & ~keptOutHere;
}
