import { firstOfEach } from '../../core/lists';
import { type MemoryChoice, memoryChoice } from '../../core/model/autoMemory';
import type { Memory } from '../../core/model/memory';
import { personalDir } from '../../core/model/ownData';
import { explain } from '../../core/model/skips';
import { isFile, isFolder, MAX_FILE_BYTES, realOf, type World } from '../../core/model/world';
import { objectionTo } from '../../core/ops/guard';
import { HiddenSecrets } from '../../core/ops/hiddenSecrets';
import { orRefusal, Refusal } from '../../core/refusal';
import { canName } from '../../core/sharing/names';
import type { Grant, Within } from '../../protocol/agents';
import { expandHome } from '../../protocol/paths';
import type { Snapshot } from '../snapshot';

/** A refusal's own words name the folder, which is not the agent's to know. */
const WAYS_OUT: Partial<Record<Refusal['code'], string>> = {
  'needs-approval': ' The user can allow it with `memlens approve --write`.',
  'bad-input': " The user's approvals.json cannot be read, and `memlens approve` says why.",
};

export interface Folder extends Pick<Memory, 'dir' | 'owner'> {
  readonly root?: string;
}

/** The memory folders that one agent may reach. Everything that an agent reads or writes is found through this. */
export class Served {
  readonly world: World;
  readonly choice?: MemoryChoice;
  /** The project's first. */
  readonly folders: readonly Folder[];
  private readonly own: Folder | Refusal;
  private readonly personal: Folder;

  constructor(
    readonly snapshot: Snapshot,
    { start, allProjects }: Grant,
  ) {
    const { world } = snapshot;
    this.world = world;
    this.choice = start !== undefined && isFolder(world, start) ? memoryChoice(world, start) : undefined;
    this.own = projectFolder(this.choice);
    this.personal = { dir: personalDir(world), owner: 'personal' };
    const others = (allProjects ? snapshot.allMemory() : []).map(
      ({ dir, root }): Folder => ({ dir, root, owner: 'main' }),
    );
    const all = [...(this.own instanceof Refusal ? [] : [this.own]), this.personal, ...others];
    this.folders = firstOfEach(all, ({ dir }) => realOf(world, dir));
  }

  /** Why the project's memory is left out, if it has a project. */
  get withheld(): string | undefined {
    return this.choice && this.own instanceof Refusal ? this.own.message : undefined;
  }

  within({ scope }: Within): Folder[] {
    return this.folders.filter(({ owner }) => !scope || (owner === 'personal') === (scope === 'personal'));
  }

  /** Where a new note goes. */
  home({ scope, project }: Within & { project?: string }): Folder {
    const { files, paths } = this.world;
    const isNamed = ({ root }: Folder): boolean =>
      !!root &&
      paths.same(files.realPath(root), files.realPath(paths.resolveWritten(this.world.env.home, project ?? '')));
    if (scope === 'personal' || (!scope && !project && !this.choice)) return this.personal;
    const folder = project === undefined ? this.own : this.folders.find(isNamed);
    if (folder instanceof Refusal) throw folder;
    if (folder) return folder;
    throw new Refusal('bad-path', `${project} is no project whose memory is open to you.`);
  }

  /** Whether a path is a note or an index, in view, that really lies in one of the folders. */
  holds(path: string): boolean {
    const { files, paths } = this.world;
    const real = files.realPath(path);
    const isIn = ({ dir }: Folder): boolean => {
      const folder = realOf(this.world, dir);
      return paths.isBelow(folder, real) && !/(?:^|\/)\./.test(paths.relative(folder, real));
    };
    return real.endsWith('.md') && isFile(this.world, real) && this.folders.some(isIn);
  }

  /** `given` is a path from a result, or a name in one of the folders. What is outside gets the answer of what is missing. */
  locate(given: string): { path: string; folder: Folder } {
    const { env, paths } = this.world;
    const name = expandHome(given, env.home).replace(/(?:\.md)?$/, '.md');
    for (const folder of this.folders) {
      const wanted = paths.resolveWritten(folder.dir, name);
      const base = [folder.dir, realOf(this.world, folder.dir)].find((dir) => paths.isBelow(dir, wanted));
      const own = base && paths.relative(base, wanted);
      const path = own && canName(paths, own) && paths.join(folder.dir, own);
      if (path && this.holds(path)) return { path: this.asSpelled(folder, path), folder };
    }
    throw new Refusal('bad-path', 'That is no note of the memory that is open to you. Give a path from a result.');
  }

  /** With its secrets. */
  textOf(path: string): string {
    const content = this.world.files.read(path, MAX_FILE_BYTES);
    if (typeof content !== 'string') return content.utf16 ?? content.text;
    throw new Refusal('bad-path', `${path} cannot be read: ${explain({ code: content })}.`);
  }

  /** For a list, from which a text that cannot be searched for secrets is left out. */
  withoutSecrets(text: string): string {
    const result = orRefusal(() => new HiddenSecrets(this.world.parser, text).text);
    return result instanceof Refusal ? '' : result;
  }

  /** Where letter case does not count, `memory.md` has to be known for the index that it is. */
  private asSpelled({ dir }: Folder, path: string): string {
    const { files, paths } = this.world;
    const spelled = paths.join(dir, paths.relative(realOf(this.world, dir), files.realPath(path)));
    return spelled.toLowerCase() === path.toLowerCase() ? spelled : path;
  }
}

function projectFolder(choice: MemoryChoice | undefined): Folder | Refusal {
  if (!choice) return new Refusal('bad-path', 'This server runs in no project. Use the scope "personal".');
  const objection = objectionTo(choice);
  if (!objection) return { dir: choice.autoMemory.dir, owner: 'main', root: choice.session.projectRoot };
  const way = WAYS_OUT[objection.code] ?? '';
  return new Refusal(
    objection.code,
    `This project's own files put its memory outside it, so that is not served.${way}`,
  );
}
