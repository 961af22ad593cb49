import { remember } from '../lists';
import { chosenDir, memoryChoice } from './autoMemory';
import type { Context } from './context';
import { foldersAround, GOOD_EVIDENCE, type Scorer, scorer } from './likelyHome';
import { displayPath, slugOf } from './locations';
import { Memory } from './memory';
import type { Project } from './projects';
import { recalled } from './recall';
import { OWN_SCOPES } from './settings';
import { isFile, isFolder, type World } from './world';

/** Memory that no start of Claude Code reads any more. */
export interface Stranded {
  readonly memory: Memory;
  /** A clause that completes "Claude Code no longer reads it, because …". */
  readonly cause: string;
  /** Its project is missing, so it may only be on a drive that is not mounted. */
  readonly gone: boolean;
  readonly home?: string;
  /** Nothing but where `home` lies speaks for it. */
  readonly guessed?: boolean;
}

/** The memory folders that the latest conversations in a folder of transcripts loaded. */
export type LoadedFrom = (transcriptsDir: string) => readonly string[];

/** Which memory folder belongs to which project, where that has gone wrong. */
export class Placement {
  private readonly dirs = new Map<string, string>();
  private readonly neighbours = new Map<string, ReadonlySet<string>>();
  private readonly answers = new Map<string, Stranded | undefined>();
  private readonly starts = new Map<string, Stranded[]>();
  private readonly byDir: ReadonlyMap<string, Project>;
  private readonly scorers = new Map<Memory, Scorer>();
  /** False for a project that is gone. */
  private readonly realRoots = new Map<Project, string | false>();
  private live?: string[];
  private used?: ReadonlySet<string>;

  constructor(
    private readonly world: World,
    private readonly projects: readonly Project[],
    /** Other folders that are known to be projects. */
    private readonly listed: readonly string[],
    private readonly loadedFrom: LoadedFrom,
  ) {
    this.byDir = new Map(projects.map((project) => [project.dir, project]));
  }

  /** Undefined too if the folder's project is unknown: nothing then shows that it is gone. */
  strandedAt(dir: string): Stranded | undefined {
    const project = this.byDir.get(dir);
    if (project && !this.answers.has(dir)) this.answers.set(dir, this.judge(project));
    return this.answers.get(dir);
  }

  /** The stranded folders that may belong to the project of a start folder. */
  strandedFor(context: Context): Stranded[] {
    const { cwd, projectRoot } = context.session;
    return remember(this.starts, cwd, () =>
      [...this.projects.flatMap((project) => this.claim(project, context) ?? []), ...this.formerlyChosen(context)]
        .filter(({ memory }) => !this.same(memory.dir, context.memory.dir))
        .map((stranded) => ({ ...stranded, home: projectRoot })),
    );
  }

  /** The different projects whose paths give this folder's name, if there are several. */
  sharing(dir: string, also?: string): string[] {
    const { files, paths } = this.world;
    const project = this.byDir.get(dir);
    const roots = [
      ...(project?.starts() ?? []),
      ...(project && also && slugOf(also) === paths.basename(paths.dirname(dir)) ? [also] : []),
    ];
    const using = new Set(
      roots.length > 1
        ? roots
            .filter((root) => isFolder(this.world, root) && this.same(this.dirOf(root), dir))
            .map((root) => files.realPath(root))
        : [],
    );
    return using.size > 1 ? [...using].sort() : [];
  }

  private judge(project: Project): Stranded | undefined {
    const memory = project.memory();
    const { world } = this;
    const { paths } = world;
    const exists = (path?: string): boolean => path !== undefined && isFolder(world, path);
    const root = exists(project.root) ? project.root : (project.starts().find(exists) ?? project.root);
    if (!root || isEmpty(memory)) return undefined;
    const gone = !isFolder(world, root);
    const isBare = !gone && isFile(world, paths.join(root, 'HEAD'));
    const namedByHand = slugOf(root) !== paths.basename(paths.dirname(memory.dir));
    if (!gone && (isBare || namedByHand || this.same(this.dirOf(root), memory.dir))) return undefined;
    if (this.isInUse(memory.dir)) return undefined;
    if (gone) {
      const [best, second] = this.homesOf(root, memory);
      const home =
        best && best.score > (second?.score ?? 0) ? { home: best.root, guessed: best.score < GOOD_EVIDENCE } : {};
      return { memory, gone, cause: `its project, ${displayPath(world, root)}, is not there`, ...home };
    }
    const { session, autoMemory } = memoryChoice(world, root);
    const { dir, chosenIn } = autoMemory;
    const cause = chosenIn
      ? `autoMemoryDirectory in ${displayPath(world, chosenIn.path)} now names ${displayPath(world, dir)}`
      : `${displayPath(world, root)} is now part of the project ${displayPath(world, session.projectRoot)}`;
    return { memory, gone, cause, home: session.projectRoot };
  }

  /** The start folder may be a project that nothing else knows of yet, so it is scored by itself. */
  private claim(project: Project, { session, memory: own }: Context): Stranded | undefined {
    const { world } = this;
    const { root, dir } = project;
    if (!root) return undefined;
    // Each start asks this of every project.
    const real = remember(this.realRoots, project, () => isFolder(world, root) && world.files.realPath(root));
    if (real) {
      const stranded = world.paths.contains(session.projectRoot, real) ? this.strandedAt(dir) : undefined;
      return stranded?.home === session.projectRoot ? stranded : undefined;
    }
    const score = this.scorerOf(
      root,
      project.memory(),
    )({ root: session.projectRoot, fresh: isEmpty(own), examine: true });
    const stranded = score > 0 ? this.strandedAt(dir) : undefined;
    const wins =
      stranded?.gone &&
      this.homesOf(root, stranded.memory).every((rival) => rival.root === session.projectRoot || rival.score <= score);
    return wins ? { ...stranded, guessed: score < GOOD_EVIDENCE } : undefined;
  }

  /** Folders that an `autoMemoryDirectory` used to name. Only transcripts remember those. */
  private formerlyChosen({ session, autoMemory }: Context): Stranded[] {
    const { world } = this;
    const { config, cwd, settings } = session;
    const shared = settings
      .all(['autoMemoryDirectory'], OWN_SCOPES)
      .flatMap(({ value }) => chosenDir(world, value) ?? []);
    return this.loadedFrom(world.paths.join(config.projectsDir, slugOf(cwd)))
      .filter(
        (dir) =>
          !world.paths.contains(config.projectsDir, dir) &&
          ![autoMemory.dir, ...shared].some((used) => this.same(used, dir)),
      )
      .filter((dir) => !this.isInUse(dir))
      .map((dir) => ({
        memory: new Memory(world, dir, 'main'),
        gone: false,
        cause: 'autoMemoryDirectory no longer names it',
      }))
      .filter(({ memory }) => !isEmpty(memory));
  }

  private scorerOf(oldRoot: string, memory: Memory): Scorer {
    return remember(this.scorers, memory, () => scorer(this.world, oldRoot, memory));
  }

  /** Best first. */
  private homesOf(oldRoot: string, memory: Memory): { root: string; score: number }[] {
    const { world } = this;
    const parent = world.paths.dirname(oldRoot);
    const neighbours = remember(this.neighbours, parent, () => new Set(foldersAround(world, parent)));
    const score = this.scorerOf(oldRoot, memory);
    const projectsDir = world.paths.dirname(world.paths.dirname(memory.dir));
    return [...new Set([...neighbours, ...this.liveRoots()])]
      .map((root) => {
        const own = this.byDir.get(world.paths.child(world.paths.child(projectsDir, slugOf(root)), 'memory'));
        const fresh = !own || isEmpty(own.memory());
        return { root, score: score({ root, fresh, examine: fresh && neighbours.has(root) }) };
      })
      .filter((home) => home.score > 0)
      .sort((a, b) => b.score - a.score);
  }

  /** Whether any project that still exists keeps its memory there. */
  private isInUse(dir: string): boolean {
    const { files, paths } = this.world;
    this.used ??= new Set(this.liveRoots().map((root) => paths.key(files.realPath(this.dirOf(root)))));
    return this.used.has(paths.key(files.realPath(dir)));
  }

  private liveRoots(): string[] {
    this.live ??= [
      ...new Set([
        ...this.projects.flatMap(({ root, starts }) => [...(root ? [root] : []), ...starts()]),
        ...this.listed,
      ]),
    ].filter((root) => isFolder(this.world, root));
    return this.live;
  }

  private dirOf(root: string): string {
    return remember(this.dirs, root, () => memoryDirOf(this.world, root));
  }

  private same(a: string, b: string): boolean {
    const { files, paths } = this.world;
    return paths.same(files.realPath(a), files.realPath(b));
  }
}

function memoryDirOf(world: World, root: string): string {
  return recalled(world, 'memory folder', root, (own) => memoryChoice(own, root).autoMemory.dir);
}

function isEmpty({ noteFiles, index }: Memory): boolean {
  return noteFiles.length === 0 && !index?.text;
}
