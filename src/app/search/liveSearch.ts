import type { Environment } from '../../core/model/world';
import { WordIndex } from '../../core/search/wordIndex';
import type { Disk } from '../../host/disk';
import { NO_GIT } from '../../host/git';
import { NestedFolders } from '../../host/nestedFolders';
import { asLongAs, inTurns, type Steps } from '../../host/steps';
import type { SearchReport, SearchRequest } from '../../protocol/search';
import { Lens } from '../lens';
import type { Snapshot } from '../snapshot';
import { type Corpus, gather, SEARCHED_FOLDERS } from './corpus';
import { searchIn } from './results';

/** The index of every word is large, and is let go when the user has stopped searching. */
const IDLE_MILLISECONDS = 5 * 60_000;
const TYPING_MILLISECONDS = 500;
const PAUSE_MILLISECONDS = 200;

interface Window {
  readonly starts: readonly string[];
  environment(): Environment;
  branch(): Disk;
  written(): void;
}

interface Look {
  readonly disk: Disk;
  readonly snapshot: Snapshot;
  readonly corpus: Corpus;
}

/** Search for one editor window. Until its index of every word is up to date, each query builds a small one. */
export class LiveSearch {
  private disk?: Disk;
  private lens?: Lens;
  private look?: Promise<Look>;
  /** Whether a search is open, and has use for an index. */
  private isOpen = false;
  private index?: WordIndex;
  /** What `index` holds. */
  private indexed?: Corpus;
  private indexing = Promise.resolve();
  private idle?: NodeJS.Timeout;
  private comparing?: NodeJS.Timeout;
  private comparedAt = 0;

  constructor(private readonly window: Window) {}

  /** Something on disk has changed. */
  doubt(): void {
    this.look = undefined;
  }

  /** A path in one of the window's folders has come or gone. */
  cameOrWent(path: string): void {
    this.lens?.nested.changed(path);
  }

  /** As a search opens. Other projects' folders are not watched, so they are walked again. Returns their roots. */
  async prepare(): Promise<string[]> {
    [this.lens, this.look] = [undefined, undefined];
    return [...(await this.current()).corpus.byStart.keys()];
  }

  async search(request: SearchRequest): Promise<SearchReport> {
    const answer = ({ snapshot, corpus }: Look): SearchReport =>
      searchIn(snapshot, corpus, request, this.indexed === corpus ? this.index : undefined);
    const look = await this.current();
    const { disk, corpus } = look;
    // The window's own files and all memory are watched. The others are compared here, but while the user types only
    // the hits are, and the rest at the next pause.
    const isTyping = Date.now() - this.comparedAt < TYPING_MILLISECONDS;
    this.comparedAt = Date.now();
    const report = answer(look);
    const hits = report.results.map(({ path }) => path);
    if (disk.isOutdated(isTyping ? hits : [...hits, ...corpus.unwatched])) {
      this.doubt();
      return answer(await this.current());
    }
    clearTimeout(this.comparing);
    if (isTyping)
      this.comparing = setTimeout(() => disk.isOutdated(corpus.unwatched) && this.window.written(), PAUSE_MILLISECONDS);
    return report;
  }

  /** As a search is left. What has been indexed stays, and the next search goes on from there. */
  pause(): void {
    [this.isOpen, this.look] = [false, undefined];
  }

  close(): void {
    clearTimeout(this.idle);
    clearTimeout(this.comparing);
    this.disk = undefined;
    [this.lens, this.look, this.index, this.indexed] = [undefined, undefined, undefined, undefined];
  }

  private current(): Promise<Look> {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.close(), IDLE_MILLISECONDS);
    this.isOpen = true;
    this.look ??= this.lookAgain();
    return this.look;
  }

  private async lookAgain(): Promise<Look> {
    const { starts } = this.window;
    const disk = this.disk?.next() ?? this.window.branch();
    this.disk = disk;
    this.lens ??= new Lens(new NestedFolders(SEARCHED_FOLDERS, starts));
    const snapshot = this.lens.look(disk, this.window.environment(), NO_GIT, { starts });
    const corpus = await inTurns(gather(snapshot, starts, true));
    const look = { disk, snapshot, corpus };
    const isWanted = (): boolean => this.isOpen && this.disk === disk;
    this.indexing = this.indexing.then(async () => {
      if (isWanted() && (await inTurns(asLongAs(isWanted, this.catchUp(look))))) disk.sweep();
    });
    return look;
  }

  private *catchUp({ snapshot, corpus }: Look): Steps {
    this.index ??= new WordIndex();
    this.indexed = undefined;
    yield* this.index.update([...corpus.sources.values()]);
    this.indexed = corpus;
    // So that the first hit in a project does not wait for the model of that project.
    for (const start of new Set([...corpus.sources.values()].flatMap((source) => source.start ?? []))) {
      snapshot.context(start);
      yield;
    }
  }
}
