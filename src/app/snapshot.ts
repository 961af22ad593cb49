import type { Facts, Finding } from '../core/checks/check';
import { runChecks, SYNC_CHECKS } from '../core/checks/checks';
import { contextSubject, instructionsSubject, memorySubject } from '../core/checks/subject';
import { remember } from '../core/lists';
import { findConfig, readProjectList } from '../core/model/config';
import { Context } from '../core/model/context';
import { parseFlags } from '../core/model/flags';
import type { Instruction } from '../core/model/loader';
import { Memory, personalMemory } from '../core/model/memory';
import { type LoadedFrom, Placement } from '../core/model/placement';
import { findProjects, type Project, type StartOf, worstFirst } from '../core/model/projects';
import { type Files, isFolder, readText, type World } from '../core/model/world';
import type { Surroundings } from '../core/ops/relocation/holders';
import { orRefusal, Refusal } from '../core/refusal';
import { placeOfList } from '../core/rules/place';
import { syncedRoots } from '../core/sharing/syncState';
import type { Parser } from '../core/text/parser';
import type { StartIn } from '../core/transcripts/folders';
import type { Walk } from '../host/nestedFolders';
import { atOnce, type Steps } from '../host/steps';
import type { Activities } from '../host/transcripts/activities';
import { type CheckedProject, checkProject } from './checkedProject';

export { orRefusal, Refusal };

const SYNC_IDS = SYNC_CHECKS.map(({ id }) => id);

/** The facts that the `Files` port cannot give. */
export interface Sources extends Omit<Facts, 'placement' | 'projects'> {
  readonly loadedFrom: LoadedFrom;
  walk(folder: string): Walk;
  readonly startOf: StartOf;
  readonly startIn: StartIn;
  readonly activities: Activities;
  readonly skimmer?: Surroundings['skimmer'];
  /** The start folders of the editor's window. */
  readonly starts: readonly string[];
}

/** The answers to one state of the disk. Each is worked out when first asked for. */
export class Snapshot {
  private readonly contexts = new Map<string, Context>();
  private readonly findings = new WeakMap<Context, Finding[]>();
  private drafts?: Parser;
  private found?: Project[];
  private ownMemory?: Memory;
  private ownFindings?: Finding[];
  private placed?: Placement;
  private readonly checked = new Map<Project, CheckedProject>();
  readonly facts: Facts;

  constructor(
    readonly world: World,
    readonly sources: Sources,
    /** The snapshot that this one lays buffers over. */
    private readonly saved?: Snapshot,
    /** The paths of those buffers. */
    private readonly open: readonly string[] = [],
  ) {
    this.facts = saved
      ? { ...saved.facts, git: sources.git.known() }
      : { ...sources, placement: () => this.placement(), projects: () => this.allMemory() };
  }

  /** The same state, seen through other files, such as unsaved buffers. */
  through(files: Files, open: readonly string[]): Snapshot {
    this.drafts ??= this.world.parser.forDrafts();
    this.drafts.sweep();
    return new Snapshot({ ...this.world, files, parser: this.drafts }, this.sources, this, open);
  }

  /**
   * `args` are those of the `claude` command. The saved context serves until a buffer changes one of its instruction
   * files, so take unsaved memory from `memory`.
   */
  context(folder: string, args: readonly string[] = []): Context {
    const key = JSON.stringify([folder, args]);
    return remember(
      this.contexts,
      key,
      () =>
        this.unchangedContext(folder, args) ??
        new Context(this.world, { folder, flags: parseFlags(args), nestedFolders: this.nestedFolders(folder, args) }),
    );
  }

  /** A memory folder as this snapshot sees it. */
  memory({ dir, owner }: Pick<Memory, 'dir' | 'owner'>): Memory {
    return new Memory(this.world, dir, owner);
  }

  get personal(): Memory {
    this.ownMemory ??= personalMemory(this.world);
    return this.ownMemory;
  }

  personalFindings(): Finding[] {
    this.ownFindings ??= runChecks([memorySubject(this.world, this.facts, this.personal, 'notes')]);
    return this.ownFindings;
  }

  findingsOf(context: Context): Finding[] {
    if (this.saved && context.world === this.saved.world) return this.saved.findingsOf(context);
    return remember(this.findings, context, () =>
      this.saved ? this.whileTyping(context, this.saved) : runChecks([contextSubject(context, this.facts)]),
    );
  }

  /** Worst first. */
  projects(): CheckedProject[] {
    return worstFirst(atOnce(this.checkProjects()), ({ findings }) => findings.length);
  }

  *checkProjects(): Steps<CheckedProject[]> {
    for (const project of this.allMemory()) {
      remember(this.checked, project, () => checkProject(this.world, this.facts, project));
      yield;
    }
    return [...this.checked.values()];
  }

  /** The project that a folder under `projects/` belongs to, if that is known. */
  rootOf(memoryDir: string): string | undefined {
    return (this.saved ?? this).allMemory().find(({ dir }) => this.world.paths.same(dir, memoryDir))?.root;
  }

  /**
   * The path by which a model that started in `folder` would Read a file. A relative name starts at `shell`, like
   * any argument, unless it names a file only from `folder`, or lies outside `folder` and does not exist.
   */
  locateRead(folder: string, file: string, shell: string): string {
    const { files, paths } = this.world;
    const [fromShell, fromFolder] = [paths.resolve(shell, file), paths.resolve(folder, file)];
    const path =
      [fromShell, fromFolder].find((found) => files.stat(found)) ??
      (paths.contains(folder, fromShell) ? fromShell : fromFolder);
    return paths.contains(folder, path) ? paths.join(files.realPath(folder), paths.relative(folder, path)) : path;
  }

  requireFolder(folder: string): string {
    if (isFolder(this.world, folder)) return folder;
    const cause = this.world.files.stat(folder) ? 'is not a folder' : 'does not exist';
    throw new Refusal('bad-path', `${folder} ${cause}. Give the folder that Claude Code starts in.`);
  }

  /** For buffers, only the folders that an open file is in or is imported from: a monorepo has hundreds of others. */
  private nestedFolders(start: string, args: readonly string[]): readonly string[] {
    const { files, paths } = this.world;
    const { folders } = this.sources.walk(files.realPath(start));
    if (!this.saved) return folders;
    const open = this.open.map((path) => files.realPath(path));
    const withImporters = (file?: Instruction): string[] => (file ? [file.path, ...withImporters(file.parent)] : []);
    const importers = this.saved
      .context(start, args)
      .instructions.filter(({ path }) => open.includes(files.realPath(path)))
      .flatMap(withImporters);
    return folders.filter((folder) => [...open, ...importers].some((path) => paths.contains(folder, path)));
  }

  /** The saved findings stand for memory and rule lists, and for the files of the folders that a context of buffers leaves out. */
  private whileTyping(context: Context, saved: Snapshot): Finding[] {
    const { paths } = this.world;
    const { cwd } = context.session;
    const read = new Set([...context.instructions, ...context.skipped].map(({ path }) => path));
    const folders = [
      context.memory.dir,
      ...context.subagents.map(({ memory }) => memory.dir),
      ...this.sources.walk(cwd).folders,
    ];
    const stands = ({ id, path }: Finding): boolean =>
      SYNC_IDS.includes(id) ||
      placeOfList(this.world, path) !== undefined ||
      (!read.has(path) && folders.some((folder) => paths.contains(folder, path)));
    const before = [...saved.contexts.values()].find(({ session }) => session.cwd === cwd);
    const fresh = runChecks([instructionsSubject(context, this.facts)]).filter((finding) => !stands(finding));
    return [...fresh, ...(before ? saved.findingsOf(before).filter(stands) : [])];
  }

  /** Every memory folder under `projects/`, by name and with no check run. */
  allMemory(): Project[] {
    const { world, sources } = this;
    const inUse = (): string[] => [
      ...sources.starts.map((start) => world.files.realPath(start)),
      ...syncedRoots(world),
    ];
    this.found ??= findProjects(world, findConfig(world), sources.startOf, inUse);
    return this.found;
  }

  private placement(): Placement {
    const { world, sources } = this;
    const listed = (): string[] => readProjectList(world, findConfig(world)).projects.map(({ root }) => root);
    this.placed ??= new Placement(world, this.allMemory(), listed(), sources.loadedFrom);
    return this.placed;
  }

  private unchangedContext(folder: string, args: readonly string[]): Context | undefined {
    const context = this.saved?.context(folder, args);
    const unchanged = context?.instructions.every(({ path, content }) => readText(this.world, path) === content.text);
    return unchanged ? context : undefined;
  }
}
