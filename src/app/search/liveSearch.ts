import type { Environment } from '../../core/model/world';
import { WordIndex } from '../../core/search/wordIndex';
import { Disk } from '../../host/disk';
import { NO_GIT } from '../../host/git';
import { NestedFolders } from '../../host/nestedFolders';
import { inTurns } from '../../host/steps';
import type { SearchReport, SearchRequest } from '../../protocol/search';
import { Lens } from '../lens';
import type { Snapshot } from '../snapshot';
import { type Corpus, gather, SEARCHED_FOLDERS } from './corpus';
import { searchIn } from './results';

/** The index of every word is large, and is let go when the user has stopped searching. */
const IDLE_MILLISECONDS = 5 * 60_000;

interface Look {
  readonly snapshot: Snapshot;
  readonly corpus: Corpus;
}

/** Search for one editor window. Until its index of every word is up to date, each query builds a small one. */
export class LiveSearch {
  private disk = new Disk();
  private lens?: Lens;
  private look?: Promise<Look>;
  private index?: WordIndex;
  /** What `index` holds. */
  private indexed?: Corpus;
  private indexing = Promise.resolve();
  private idle?: NodeJS.Timeout;

  constructor(private readonly window: { readonly starts: readonly string[]; environment(): Environment }) {}

  /** Something on disk has changed. */
  doubt(): void {
    this.look = undefined;
  }

  /** As a search opens. Other projects' folders are not watched, so they are walked again. Returns their roots. */
  async prepare(): Promise<string[]> {
    [this.lens, this.look] = [undefined, undefined];
    return [...(await this.current()).corpus.byStart.keys()];
  }

  async search(request: SearchRequest): Promise<SearchReport> {
    let look = await this.current();
    if (hasChanged(look)) {
      this.doubt();
      look = await this.current();
    }
    return searchIn(look.snapshot.world, look.corpus, request, this.indexed === look.corpus ? this.index : undefined);
  }

  close(): void {
    clearTimeout(this.idle);
    this.disk = new Disk();
    [this.lens, this.look, this.index, this.indexed] = [undefined, undefined, undefined, undefined];
  }

  private current(): Promise<Look> {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.close(), IDLE_MILLISECONDS);
    this.look ??= this.lookAgain();
    return this.look;
  }

  private async lookAgain(): Promise<Look> {
    const { starts } = this.window;
    this.disk = this.disk.next();
    this.lens ??= new Lens(new NestedFolders(SEARCHED_FOLDERS, starts));
    const snapshot = this.lens.look(this.disk, this.window.environment(), NO_GIT);
    const corpus = await inTurns(gather(snapshot, starts, true));
    this.indexing = this.indexing.then(async () => {
      const index = this.index ?? new WordIndex();
      [this.index, this.indexed] = [index, undefined];
      await inTurns(index.update([...corpus.sources.values()]));
      if (this.index === index) this.indexed = corpus;
    });
    return { snapshot, corpus };
  }
}

/** Memory folders are watched. The few files outside them are checked at each query. */
function hasChanged({ snapshot, corpus }: Look): boolean {
  const [then, now] = [snapshot.world.files, new Disk()];
  return corpus.unwatched.some((path) => JSON.stringify(then.stat(path)) !== JSON.stringify(now.stat(path)));
}
