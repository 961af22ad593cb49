// What an index and its lists look like after some steps.
import { MAX_INDEX_LINES, roomBelowTarget } from '../../model/budget';
import type { EntryList } from '../../model/entries';
import type { Memory } from '../../model/memory';
import type { Draft } from '../../plan/draft';
import { ancestorsOf, type Block, joinBlocks } from '../../text/blocks';
import { bomOf } from '../../text/lines';
import type { Definitions } from './definitions';
import { membersOf, type Part } from './joining';
import type { Filling, Lists } from './lists';
import { extendedPointers, unlinked, withPointers } from './pointers';
import { inOrder, type Ranked, sizeOf } from './ranking';
import type { Spacing } from './spacing';
import type { Step } from './steps';

export interface Layout {
  readonly index: string;
  /** The blocks that are still in the index. */
  readonly held: ReadonlySet<Block>;
  readonly moved: readonly Ranked[];
  readonly shortened: readonly Ranked[];
  readonly lists: readonly Filling[];
  /** The lists that get a new line in the index. */
  readonly pointed: readonly Filling[];
}

export class Layouts {
  private readonly blocks: readonly Block[];
  private readonly members: readonly Ranked[];
  private readonly loaded: number;

  /** The parts that the user has `told` to move do so in every layout. */
  constructor(
    private readonly draft: Draft,
    private readonly memory: Memory,
    private readonly list: EntryList,
    private readonly definitions: Definitions,
    parts: readonly Part[],
    private readonly told: readonly Part[],
    private readonly lists: Lists,
    private readonly spacing: Spacing,
  ) {
    this.blocks = list.entries.map(({ block }) => block);
    this.members = inOrder(membersOf(parts));
    this.loaded = loadedIn(parts);
  }

  /** Undefined if so much stays that the index is cut anyway. A huge index is then not put together in vain. */
  after(steps: readonly Step[]): Layout | undefined {
    const { list, definitions } = this;
    const moves = [...this.told, ...steps.filter((step) => 'move' in step).map(({ move }) => move)];
    if (this.loaded - loadedIn(moves) > MAX_INDEX_LINES) return undefined;

    const leaving = new Set<Ranked>();
    for (const { members } of moves) for (const own of members) leaving.add(own);
    const staying = this.members.filter((own) => !leaving.has(own));
    const rewritten = new Map<Block, string>();
    for (const step of steps.filter((one) => 'shorten' in one)) {
      const text = leaving.has(step.shorten) ? undefined : step.text();
      if (text !== undefined) rewritten.set(step.shorten.entry.block, text);
    }
    const stayingBlocks = definitions.around(staying.map(({ entry }) => entry.block));
    const held = new Set(stayingBlocks.flatMap((block) => [...ancestorsOf(block), block]));
    const moved = this.members.filter(({ entry }) => !held.has(entry.block));
    const shortened = staying.filter(({ entry }) => rewritten.has(entry.block));
    const lists = this.lists.fill(moved, shortened, held);
    const entries = staying.map(({ entry }) => entry);
    const pointed = unlinked(entries, lists);
    if (pointed.some((own) => own.members === shortened && savesNothing(own)))
      return this.after(steps.filter((step) => 'move' in step));
    for (const [block, text] of extendedPointers(entries, lists)) rewritten.set(block, text);
    const shown = this.blocks.filter((block) => held.has(block));
    const textOf = (blocks: readonly Block[]): string =>
      bomOf(list.text) + joinBlocks(list.text, this.blocks, blocks, this.spacing, rewritten);
    const first = shown.findIndex(({ kind }) => kind !== 'header' && kind !== 'comment');
    const index = withPointers(this.memory, textOf(shown), pointed, {
      hadHeader: this.blocks[0]?.kind === 'header',
      outline: textOf(shown.filter(({ level }, at) => first < 0 || at <= first + 1 || level === 1)),
    });
    return { index, held, moved, shortened, lists, pointed };
  }

  /** The share of the budget that is left below the target. It is negative also if a pointer is longer than its list. */
  roomAfter(steps: readonly Step[]): number {
    const layout = this.after(steps);
    if (!layout) return -1;
    const hasChoice = this.told.length === 0 && layout.moved.length < this.members.length / 2;
    const isFutile = hasChoice && layout.pointed.some(savesNothing);
    return isFutile ? -1 : roomBelowTarget(this.memory.loadOf(layout.index));
  }

  write({ index, lists }: Layout): void {
    for (const filling of lists) {
      this.lists.write(filling, this.definitions.around(filling.members.map(({ entry }) => entry.block)));
      this.draft.keepAsPrivate(filling.path, this.list.path);
    }
    this.draft.write(this.list.path, index);
  }
}

function savesNothing({ pointer, members }: Filling): boolean {
  return pointer.length >= sizeOf(members);
}

/** How many blocks of these parts are sure to take a line of the budget. */
function loadedIn(parts: readonly Part[]): number {
  return parts.reduce((sum, { tier, members }) => sum + (tier === 'frame' ? 0 : members.length), 0);
}
