import type { Finding } from '../core/checks/check';
import { Recollection } from '../core/model/recall';
import type { Environment } from '../core/model/world';
import { Disk } from '../host/disk';
import { Git, NO_GIT } from '../host/git';
import { processEnvironment } from '../host/machine';
import { inTurns } from '../host/steps';
import { Watcher } from '../host/watcher';
import type { WorkspaceSetup } from '../protocol/messages';
import { expandHome } from '../protocol/paths';
import { Buffers } from './editing/buffers';
import { identify, type OpenFile } from './editing/openFile';
import { LiveHistory } from './history/liveHistory';
import { Lens } from './lens';
import { findProblems } from './problems';
import { LiveSearch } from './search/liveSearch';
import type { Snapshot } from './snapshot';
import { LiveTranscripts } from './transcripts/liveTranscripts';

/** Long enough to take a burst of writes as one, short enough to go unnoticed. */
const SETTLE_MILLISECONDS = 15;
/** Watches follow once the answers are out. */
const FOLLOW_MILLISECONDS = 100;
/** Each half-typed link is a new path to watch, and following takes longer than a keystroke may. */
const TYPING_PAUSE_MILLISECONDS = 500;
/** A build makes source files by the thousand, and they matter only to a few checks. */
const FILES_SETTLE_MILLISECONDS = 1500;

export interface WorkspaceEvents {
  /** The disk has changed. */
  changed(): void;
  /** Something that only rows show has changed, such as what has been read of the transcripts. */
  learned(): void;
  /** The history has changed. */
  recorded(): void;
  failed(error: unknown): void;
}

/** One editor window: its folders, its open buffers, the current look at the disk and the watcher that renews it. */
export class Workspace {
  private readonly lens = new Lens();
  readonly history: LiveHistory;
  readonly search: LiveSearch = new LiveSearch(this);
  private readonly watcher: Watcher;
  private readonly transcripts: LiveTranscripts;
  private readonly buffers = new Buffers();
  private readonly git = new Git(() => this.lookAgain());
  private setup: WorkspaceSetup = { folders: [] };
  private disk = Disk.first();
  private recollection = new Recollection();
  private isSwept = false;
  private savedLook?: Snapshot;
  private liveLook?: Snapshot;
  private found?: Map<string, Finding[]>;
  private settling?: NodeJS.Timeout;
  private filesSettling?: NodeJS.Timeout;
  private following?: NodeJS.Timeout;

  constructor(private readonly events: WorkspaceEvents) {
    this.history = new LiveHistory(this, events);
    this.transcripts = new LiveTranscripts(this.lens.activities, events);
    this.watcher = new Watcher({
      // A thousand new files give events for seconds, long after the first look that had them all.
      changed: (path) => (path && this.disk.hasSeen(path) ? undefined : this.diskChanged(path)),
      touched: (path) => {
        this.history.touch(path);
        this.search.doubt();
      },
      // The editor tells of it too, but only after the look that this event sets off, which would have to be repeated.
      came: (folder) => this.cameOrWent([folder]),
      state: events.learned,
      failed: events.failed,
    });
  }

  /** What Claude Code would read now. */
  get saved(): Snapshot {
    this.savedLook ??= this.lens.look(this.disk, this.environment(), this.trusted ? this.git : NO_GIT, {
      starts: this.starts,
      catchUp: this.transcripts.catchUp,
    });
    // Whoever asks may read paths that are not watched yet.
    this.following ??= setTimeout(() => this.follow(), FOLLOW_MILLISECONDS);
    return this.savedLook;
  }

  /** What it would read if every buffer were saved. */
  get live(): Snapshot {
    const { saved } = this;
    if (!this.liveLook) {
      const files = this.buffers.over(saved.world);
      this.liveLook = files ? saved.through(files, [...this.buffers.paths]) : saved;
    }
    return this.liveLook;
  }

  get trusted(): boolean {
    return !this.setup.untrusted;
  }

  /** The system has run out of file watches, so changes show a few seconds late. */
  get lacksWatches(): boolean {
    return this.watcher.exhausted;
  }

  get starts(): string[] {
    return this.setup.folders.map(({ start }) => start);
  }

  /** For a change, which must not rest on a look that the watcher has yet to renew. */
  lookAfresh(): Snapshot {
    return this.lens.look(new Disk(), this.environment(), this.trusted ? new Git() : NO_GIT, { starts: this.starts });
  }

  /** For looks that read more than is watched. */
  branch(): Disk {
    return this.disk.branch();
  }

  configure(setup: WorkspaceSetup): void {
    this.setup = setup;
    this.recollection = new Recollection();
    this.lookAgain();
    this.history.restart();
  }

  /** Undefined closes the buffer. */
  edit(path: string, text: string | undefined): void {
    if (text === undefined) this.buffers.close(path);
    else this.buffers.set(path, text);
    clearTimeout(this.following);
    this.following = setTimeout(() => this.follow(), TYPING_PAUSE_MILLISECONDS);
    this.liveLook = undefined;
    this.found = undefined;
  }

  /** The editor watches whole workspace folders already, and tells of files that come and go. */
  cameOrWent(paths: readonly string[]): void {
    const real = paths.map((path) => this.inModel(path));
    for (const path of real) this.search.cameOrWent(path);
    const news = real.map((path) => this.lens.nested.changed(path));
    if (news.includes('folders')) this.diskChanged();
    else if (news.includes('files'))
      this.filesSettling ??= setTimeout(() => this.diskChanged(), FILES_SETTLE_MILLISECONDS);
  }

  /** After a write that the watcher may not have told of, which the next question must already see. */
  written(): void {
    this.git.doubt();
    this.lookAgain();
  }

  private diskChanged(path?: string): void {
    this.git.doubt(path);
    this.settling ??= setTimeout(() => this.lookAgain(), SETTLE_MILLISECONDS);
  }

  open(path: string): OpenFile | undefined {
    return identify(this.live, this.starts, path);
  }

  problems(): Map<string, Finding[]> {
    this.found ??= findProblems(this, this.buffers.paths);
    return this.found;
  }

  /** A path as the editor spells it, if a workspace folder was opened through a link. */
  inEditor(path: string): string {
    const { files, paths } = this.saved.world;
    const folder = this.setup.folders.find(({ root }) => paths.contains(files.realPath(root), path));
    return folder ? paths.join(folder.root, paths.relative(files.realPath(folder.root), path)) : path;
  }

  /** The reverse of `inEditor`. */
  inModel(path: string): string {
    const { files, paths } = this.saved.world;
    const folder = this.setup.folders.find(({ root }) => paths.contains(root, path));
    return folder ? paths.join(files.realPath(folder.root), paths.relative(folder.root, path)) : path;
  }

  close(): void {
    clearTimeout(this.settling);
    clearTimeout(this.filesSettling);
    clearTimeout(this.following);
    this.watcher.close();
    this.history.close();
    this.search.close();
    this.transcripts.close();
  }

  environment(): Environment {
    const env = processEnvironment();
    const configDir = this.setup.configDir && expandHome(this.setup.configDir, env.home);
    return configDir ? { ...env, variables: { ...env.variables, CLAUDE_CONFIG_DIR: configDir } } : env;
  }

  private follow(): void {
    const { saved, disk } = this;
    this.following = undefined;
    // Every memory folder is watched, whether or not a view shows it.
    inTurns(saved.checkProjects())
      .then(() => {
        if (this.disk !== disk) return;
        this.watcher.follow(disk);
        if (this.isSwept) return;
        this.isSwept = true;
        saved.world.parser.sweep();
        disk.sweep();
        this.recollection.sweep();
      })
      .catch(this.events.failed);
  }

  private lookAgain(): void {
    clearTimeout(this.settling);
    clearTimeout(this.filesSettling);
    this.settling = undefined;
    this.filesSettling = undefined;
    this.disk = this.disk.next();
    this.recollection.serve(this.disk);
    this.savedLook = undefined;
    this.isSwept = false;
    this.liveLook = undefined;
    this.found = undefined;
    this.transcripts.doubt();
    this.search.doubt();
    this.history.schedule();
    this.events.changed();
  }
}
