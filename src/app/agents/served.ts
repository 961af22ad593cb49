import { firstOfEach } from '../../core/lists';
import { type MemoryChoice, memoryChoice } from '../../core/model/autoMemory';
import type { Memory } from '../../core/model/memory';
import { personalDir } from '../../core/model/ownData';
import { allowedValues } from '../../core/model/secrets';
import { explain } from '../../core/model/skips';
import { isFile, isFolder, MAX_FILE_BYTES, realOf, type World } from '../../core/model/world';
import { objectionTo } from '../../core/ops/guard';
import { HiddenSecrets } from '../../core/ops/hiddenSecrets';
import { NOTHING_WRITTEN, orRefusal, Refusal } from '../../core/refusal';
import { canName } from '../../core/sharing/names';
import { inWords } from '../../core/text/figures';
import { type Allowed, maskIn } from '../../core/text/secrets';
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
  /** That of the first folder that the agent works in. */
  readonly choice?: MemoryChoice;
  readonly allowed: Allowed;
  /** The project's first. */
  readonly folders: readonly Folder[];
  /** One for each project that the agent works in. */
  private readonly choices: readonly MemoryChoice[];
  private readonly personal: Folder;

  constructor(
    readonly snapshot: Snapshot,
    { starts = [], allProjects }: Grant,
  ) {
    const { world } = snapshot;
    this.world = world;
    const choices = starts.filter((start) => isFolder(world, start)).map((start) => memoryChoice(world, start));
    this.choices = firstOfEach(choices, ({ autoMemory }) => autoMemory.dir);
    this.choice = this.choices[0];
    this.allowed = allowedValues(world);
    this.personal = { dir: personalDir(world), owner: 'personal' };
    const others = (allProjects ? snapshot.allMemory() : []).map(
      ({ dir, root }): Folder => ({ dir, root, owner: 'main' }),
    );
    const own = this.choices.map(projectFolder).flatMap((folder) => (folder instanceof Refusal ? [] : folder));
    const all = [...own, this.personal, ...others];
    this.folders = firstOfEach(all, ({ dir }) => realOf(world, dir));
  }

  /** Why the project's memory is left out, if it has a project. */
  get withheld(): string | undefined {
    return this.choices.map(projectFolder).find((folder) => folder instanceof Refusal)?.message;
  }

  within({ scope }: Within): Folder[] {
    return this.folders.filter(({ owner }) => !scope || (owner === 'personal') === (scope === 'personal'));
  }

  /** Where a new note goes. Personal memory reaches every project, so it has to be asked for. */
  home({ scope, project }: Within & { project?: string }): Folder {
    if (scope === 'personal') return this.personal;
    const named = this.folders.find(({ root }) => project && root && this.isSame(root, project));
    const folder = named ?? projectFolder(this.projectFor(project, 'the scope "personal"'));
    if (folder instanceof Refusal) throw folder;
    return folder;
  }

  /** The open project that a write is for. `everywhere` is how the agent could ask for all projects instead. */
  projectFor(project: string | undefined, everywhere: string): MemoryChoice {
    const fitting = this.choices.filter(
      ({ session }) => !project || [session.projectRoot, session.cwd].some((dir) => this.isSame(dir, project)),
    );
    const [only, rival] = fitting;
    if (only && !rival) return only;
    const why = rival
      ? `Several projects are open. Give "project": ${inWords(fitting.map(({ session }) => session.projectRoot))}.`
      : project
        ? `${project} is no project that is open to you.`
        : `No project is open. Use ${everywhere} only for what is true of the user in every project. Otherwise ask the user to open the project.`;
    throw new Refusal('bad-path', why + NOTHING_WRITTEN);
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

  /** For a single field or message. */
  masked(text: string): string {
    return maskIn(text, this.allowed);
  }

  /** For a list, from which a text that cannot be searched for secrets is left out. */
  withoutSecrets(text: string): string {
    const result = orRefusal(() => new HiddenSecrets(this.world, text).text);
    return result instanceof Refusal ? '' : result;
  }

  private isSame(folder: string, given: string): boolean {
    const { env, files, paths } = this.world;
    return paths.same(files.realPath(folder), files.realPath(paths.resolveWritten(env.home, given)));
  }

  /** Where letter case does not count, `memory.md` has to be known for the index that it is. */
  private asSpelled({ dir }: Folder, path: string): string {
    const { files, paths } = this.world;
    const spelled = paths.join(dir, paths.relative(realOf(this.world, dir), files.realPath(path)));
    return spelled.toLowerCase() === path.toLowerCase() ? spelled : path;
  }
}

function projectFolder(choice: MemoryChoice): Folder | Refusal {
  const objection = objectionTo(choice);
  if (!objection) return { dir: choice.autoMemory.dir, owner: 'main', root: choice.session.projectRoot };
  const way = WAYS_OUT[objection.code] ?? '';
  return new Refusal(
    objection.code,
    `This project's own files put its memory outside it, so that is not served.${way}`,
  );
}
