import { Context } from '../../core/model/context';
import type { Memory } from '../../core/model/memory';
import { ARCHIVE_NAME, findNamedNote, INDEX_NAME, type Note } from '../../core/model/notes';
import { dataDir } from '../../core/model/ownData';
import { isFile, isFolder } from '../../core/model/world';
import type { EntryAddress } from '../../core/ops/findEntry';
import { guardFor } from '../../core/ops/guard';
import { Draft } from '../../core/plan/draft';
import { Refusal } from '../../core/refusal';
import type { Operations, PlanReport } from '../../protocol/changes';
import { memoryAround } from '../places';
import type { Snapshot } from '../snapshot';
import type { Trial } from './judging/judge';

/** What an operation says of its change. */
export type Done = Pick<PlanReport, 'title' | 'result' | 'rule' | 'sync' | 'fit' | 'unify'> & {
  /** Memory Lens chose what to change, and not the user, so the plan may make nothing worse. */
  readonly isOurChoice?: boolean;
};

export type Planned = Exclude<keyof Operations, 'undo' | 'restoreVersion'>;

/** Each operation fills the scope's draft, and names the change. */
export type Table = { [Name in Planned]: (scope: Scope, args: Operations[Name]) => Done };

interface FoundNote {
  readonly memory: Memory;
  readonly note: Note;
}

/** What one operation works in: it turns the names that a user gives into folders and notes, and holds the draft. */
export class Scope {
  /** With links resolved. */
  readonly start: string;
  readonly draft: Draft;
  /** If the operation's plan turns out to be this, it need not be judged again. */
  harmless?: Trial;
  private readonly entered = new Set<Context>();
  private readonly trusted: string[];
  private own?: Context;

  constructor(
    readonly snapshot: Snapshot,
    start: string,
  ) {
    this.start = snapshot.world.files.realPath(snapshot.requireFolder(start));
    this.trusted = [dataDir(snapshot.world)];
    this.draft = new Draft(snapshot.world, (path) => guardFor(this.contexts, this.trusted)(path));
  }

  /** It parses every instruction file, which an early refusal does not wait for. */
  get context(): Context {
    this.own ??= this.snapshot.context(this.start);
    return this.own;
  }

  /** Every project that the operation has touched on, whose settings and links the guard has to mind. */
  get contexts(): Context[] {
    return [...new Set([this.context, ...this.entered])];
  }

  /** No project has a say in these paths, so a link there is the user's own, such as one into their dotfiles. */
  trust(paths: readonly string[]): void {
    this.trusted.push(...paths);
  }

  enter(folder: string): Context {
    const context = this.snapshot.context(this.snapshot.requireFolder(folder));
    this.entered.add(context);
    return context;
  }

  /** The same start, once the draft is written. */
  asDrafted({ session: { cwd, flags } }: Context): Context {
    return new Context(this.draft.world, {
      folder: cwd,
      flags,
      nestedFolders: this.snapshot.sources.walk(cwd).folders,
    });
  }

  /** A folder that is given as memory: Claude Code's, or any other with a MEMORY.md. */
  memory(dir?: string): Memory {
    if (dir === undefined) return this.memoryOf(this.start);
    const { world } = this.snapshot;
    const { files, paths } = world;
    for (const candidate of [dir, paths.join(dir, 'memory')]) {
      const known = memoryAround(this.snapshot, this.contexts, candidate)?.folder;
      const isIt =
        known &&
        [known.dir, paths.join(known.dir, INDEX_NAME)].some((path) =>
          paths.same(files.realPath(path), files.realPath(candidate)),
        );
      if (isIt && (candidate === dir || isFolder(world, candidate))) return this.snapshot.memory(known);
    }
    if (isFile(world, paths.join(dir, INDEX_NAME)) && !files.stat(paths.join(dir, '.git')))
      return this.snapshot.memory({ dir, owner: 'main' });
    const cause = files.stat(dir) ? 'is not a memory folder' : 'does not exist';
    throw new Refusal('bad-path', `${dir} ${cause}. \`memlens list --json\` gives each project's memoryDir.`);
  }

  /** The memory of a project's folder, or the folder itself if that is memory. */
  memoryOf(folder: string): Memory {
    const { files, paths } = this.snapshot.world;
    const around = memoryAround(this.snapshot, this.contexts, folder)?.folder;
    return around && paths.same(files.realPath(around.dir), files.realPath(folder))
      ? this.snapshot.memory(around)
      : this.enter(folder).memory;
  }

  /** The start that a memory belongs to, as far as that is known. */
  contextOf({ dir }: Memory): Context | undefined {
    const own = memoryAround(this.snapshot, [this.context], dir)?.context;
    const root = own ? undefined : this.snapshot.rootOf(dir);
    return root && isFolder(this.snapshot.world, root) ? this.enter(root) : own;
  }

  /** `archived` looks in the archive, and gives the memory around that. */
  note(given: string, { archived = false, within = this.memory() } = {}): FoundNote {
    const { world } = this.snapshot;
    const { files, paths } = world;
    const isPath = paths.isAbsolute(given);
    const memory = isPath ? this.memoryHolding(given) : within;
    const { notes, dir } = archived ? memory.archive : memory;
    const note = isPath
      ? (notes.find(({ path }) => path === given) ??
        notes.find(({ path }) => paths.same(files.realPath(path), files.realPath(given))))
      : (notes.find(({ name }) => name === given || name === `${given}.md`) ?? findNamedNote(notes, given));
    if (note) return { memory, note };
    const fromStart = paths.resolve(this.start, given);
    if (!isPath && isFile(world, fromStart)) return this.note(fromStart, { archived });
    throw new Refusal(
      'bad-path',
      isPath ? `${given} is not ${archived ? 'an archived' : 'a'} note.` : `There is no note ${given} in ${dir}.`,
    );
  }

  entry(address: EntryAddress, within = this.memory()): { memory: Memory; address: EntryAddress } {
    const { paths } = this.snapshot.world;
    if (address.line === undefined) {
      const { memory, note } = this.note(address.path, { within });
      return { memory, address: { path: note.path } };
    }
    const memory = paths.isAbsolute(address.path) ? this.memoryHolding(address.path) : within;
    const path =
      paths.basename(address.path) === INDEX_NAME ? memory.indexPath : this.note(address.path, { within }).note.path;
    return { memory, address: { ...address, path } };
  }

  private memoryHolding(path: string): Memory {
    const { paths } = this.snapshot.world;
    const known = memoryAround(this.snapshot, this.contexts, path);
    const folder = paths.dirname(path);
    return known
      ? this.snapshot.memory(known.folder)
      : this.memory(paths.basename(folder) === ARCHIVE_NAME ? paths.dirname(folder) : folder);
  }
}
