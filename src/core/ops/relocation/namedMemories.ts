import { remember } from '../../lists';
import type { NamedMemory, OtherMemories } from '../../model/fileReferences';
import { Memory } from '../../model/memory';
import { personalDir } from '../../model/ownData';
import type { World } from '../../model/world';
import type { Surroundings } from './holders';

const PERSONAL_NAME = 'personal';

/** Knows each project's memory by the name of the project's folder, which is most often the same on every machine. */
export class NamedMemories implements OtherMemories {
  private readonly all: readonly NamedMemory[];
  private readonly byName = new Map<string, Memory[]>();

  constructor(
    { contexts, projects }: Surroundings,
    private readonly world: World,
  ) {
    const ofStarts = contexts.map(({ memory, session }) => ({ dir: memory.dir, root: session.projectRoot }));
    const roots = new Map([...projects(), ...ofStarts].map(({ dir, root }) => [dir, root]));
    this.all = [
      { name: PERSONAL_NAME, dir: personalDir(world) },
      ...[...roots].flatMap(([dir, root]) => {
        const name = asName(world.paths.basename(root ?? ''));
        return name === '' ? [] : { name, dir };
      }),
    ];
  }

  named(name: string): readonly Memory[] {
    // Only their notes are asked for, and as with a subagent's folder, no missing index is rebuilt.
    return remember(this.byName, name, () =>
      this.all.filter((one) => one.name === name).map(({ dir }) => new Memory(this.world, dir, 'subagent')),
    );
  }

  holding(path: string): NamedMemory | undefined {
    return this.all.find(({ dir }) => this.world.paths.isBelow(dir, path));
  }
}

/** A folder's name must not turn into YAML, Markdown or an import. */
function asName(folder: string): string {
  return folder.replace(/[^\p{L}\p{N}_.-]+/gu, '-').replace(/^[_.-]+|-+$/g, '');
}
