import { type AutoMemory, findAutoMemory } from './autoMemory';
import { type Delivery, deliverAtLaunch } from './delivery';
import type { Flags } from './flags';
import { type Launch, launch } from './launch';
import type { Instruction, Trace } from './loader';
import { displayPath } from './locations';
import { Memory } from './memory';
import { findMisnamed } from './misnamed';
import { afterReads, type Deferred, findDeferred, type Triggered } from './onDemand';
import { type Session, startSession } from './session';
import type { Reason, Skip } from './skips';
import { findSubagents, type SubagentMemory, type VoidSubagent } from './subagents';
import type { World } from './world';

export interface Start {
  readonly folder: string;
  readonly flags: Flags;
  /** The folders below that may hold instruction files. Finding them takes a walk, which the host does. */
  readonly nestedFolders: readonly string[];
}

/** What Claude Code loads, defers and skips when it starts in one folder. */
export class Context {
  readonly session: Session;
  readonly autoMemory: AutoMemory;
  readonly memory: Memory;
  readonly subagents: readonly SubagentMemory[];
  readonly voidSubagents: readonly VoidSubagent[];
  /** In the order the model gets them. */
  readonly launch: readonly Delivery[];
  readonly deferred: readonly Deferred[];
  readonly skipped: readonly Skip[];
  /** Every instruction file that was read, whether or not it had text to give. */
  readonly instructions: readonly Instruction[];
  private readonly start: Launch;
  private readonly loadedByRealPath: ReadonlyMap<string, string>;

  constructor(
    readonly world: World,
    { folder, flags, nestedFolders }: Start,
  ) {
    const { files, paths } = world;
    const log = new Log();
    this.session = startSession(world, folder, flags);
    this.start = launch(this.session, log);
    this.autoMemory = findAutoMemory(this.session);
    this.memory = new Memory(world, this.autoMemory.dir, 'main');
    ({ memories: this.subagents, voided: this.voidSubagents } = findSubagents(this.session));
    this.launch = [...this.start.files.map(deliverAtLaunch), ...this.deliverIndex(log)];
    this.deferred = findDeferred(this.session, this.start, log, nestedFolders);
    this.instructions = [...log.files.values()];

    const loaded = [...this.launch, ...this.deferred.map(({ file }) => file)].map(({ path }) => path);
    this.loadedByRealPath = new Map(loaded.toReversed().map((path) => [paths.key(files.realPath(path)), path]));
    for (const skip of findMisnamed(this.session, nestedFolders, this.memory)) log.skip(skip);
    for (const path of loaded) log.skips.delete(path);
    this.skipped = [...log.skips.values()].map((skip) => this.settle(skip));
  }

  get importsIndex(): boolean {
    return this.start.took(this.memory.indexPath);
  }

  /** What is added as the model Reads these files, one after the other. */
  afterReads(reads: readonly string[]): Triggered[] {
    return afterReads(this.session, this.start, new Log(), reads);
  }

  /** The path under which a file reaches the model, at start or on demand, if it does. */
  loadedAs(path: string): string | undefined {
    return this.loadedByRealPath.get(this.world.paths.key(this.world.files.realPath(path)));
  }

  label(path: string): string {
    const { paths } = this.world;
    const { cwd, gitRoot } = this.session;
    const inRepository = gitRoot && paths.isAbsolute(path) && paths.isBelow(gitRoot, path) && path !== cwd;
    return inRepository ? paths.relative(cwd, path) : displayPath(this.world, path, cwd);
  }

  private deliverIndex(trace: Trace): Delivery[] {
    const { index, indexPath: path, fault } = this.memory;
    const offBy = this.autoMemory.offBy ?? this.session.filesOffBy;
    const skip = (reason: Reason): [] => {
      if (fault !== 'missing' && !index?.rebuilt) trace.skip({ ...reason, path });
      return [];
    };
    if (offBy) return skip({ code: 'switched-off', subject: offBy });
    if (!index) return skip({ code: fault ?? 'missing' });
    if (this.importsIndex) return skip({ code: 'same-file', subject: path });
    if (index.text === '') return skip({ code: 'empty' });
    return [{ path, kind: 'auto', text: index.text, truncated: index.cut !== undefined }];
  }

  /** A file whose text arrives under another path is no loss, whatever kept this path out. */
  private settle(skip: Skip): Skip {
    const twin = this.loadedAs(skip.path);
    if (twin) return { ...skip, code: 'same-file', subject: this.label(twin) };
    const namesFile = skip.code === 'same-file' || skip.code === 'same-text' || skip.code === 'shadowed';
    return namesFile && skip.subject ? { ...skip, subject: this.label(skip.subject) } : skip;
  }
}

/** Keeps the first word on each path. */
class Log implements Trace {
  readonly files = new Map<string, Instruction>();
  readonly skips = new Map<string, Skip>();

  read(file: Instruction): void {
    if (!this.files.has(file.path)) this.files.set(file.path, file);
  }

  skip(skip: Skip): void {
    if (!this.skips.has(skip.path)) this.skips.set(skip.path, skip);
  }
}
