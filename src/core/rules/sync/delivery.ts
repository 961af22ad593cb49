import { remember } from '../../lists';
import { pathFrom } from '../../model/noteLinks';
import { readText, realOf, type World } from '../../model/world';
import { type Block, findBlock, isFault } from '../block';
import { unformatted } from '../checksum';
import type { Read } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import type { Place } from '../place';
import { pointersIn } from '../pointer';
import { isFor } from '../rule';
import type { Reader, Reading } from './survey';
import { hasLink, spelledFor, type Wanted } from './wanted';

/** One way in which a rule comes to an agent. */
export interface Arrival {
  readonly read: Read;
  /** The agent stops reading before the rule's end. */
  readonly isCut: boolean;
  /** The scoped file that holds the rule, if `read` has only a line that points there. */
  readonly via?: string;
}

/** By the key of each entry that one agent gets, and by the identity of each file. */
class Arrivals extends Map<string, Arrival[]> {
  /** The files whose blocks the entries come from. */
  readonly holders = new Set<string>();
}

interface Entry {
  readonly key: string;
  readonly end: number;
  /** The file that it points to. */
  readonly name?: string;
  /** It is a comment, which Claude Code does not get. */
  readonly isHidden: boolean;
}

/** Which rules each agent gets in one state of the files. */
export class Delivery {
  private readonly arrivals = new Map<Reader, Arrivals>();
  private readonly identities = new Map<string, string>();

  constructor(
    readonly world: World,
    readonly reading: Reading,
    private readonly place: Place,
  ) {}

  /** A mirrored rule also arrives in its own file. A line that points to a rule counts only where nothing else brings it. */
  of(reader: Reader, one: Wanted): Arrival[] {
    const found = remember(this.arrivals, reader, () => this.collect(reader));
    const inBlocks = hasLink(one) ? this.withLinks(found, one) : (found.get(one.key) ?? []);
    const all = [...inBlocks, ...(one.pointsTo ? [] : (found.get(this.identityOf(one.path)) ?? []))];
    return all.some(({ via }) => !via) ? all.filter(({ via }) => !via) : all;
  }

  /** Those of the rules that are meant for an agent, and do not reach it. */
  missing(reader: Reader, wanted: readonly Wanted[]): Wanted[] {
    return wanted.filter((one) => isFor(one.rule, reader.host.id) && this.of(reader, one).length === 0);
  }

  /** The text of a file that arrives and is not ours. */
  handWritten({ path, cut }: Read): string {
    const { text, block } = this.open(path);
    const arriving = text.slice(0, cut?.at);
    return block ? arriving.slice(0, block.start) + arriving.slice(block.end) : arriving;
  }

  private identityOf(path: string): string {
    return remember(this.identities, path, () => identityOf(this.world, path));
  }

  /** Each file spells a relative link in its own way. */
  private withLinks(found: Arrivals, one: Wanted): Arrival[] {
    return [...found.holders].flatMap((path) => {
      const { key } = spelledFor(this.world, one, realOf(this.world, path));
      return found.get(key)?.filter(({ read, via }) => (via ?? read.path) === path) ?? [];
    });
  }

  private collect(reader: Reader): Arrivals {
    const found = new Arrivals();
    for (const read of (this.reading.get(reader) ?? []).filter(({ later }) => !later)) {
      const add = (key: string, end: number, via?: string): void => {
        remember(found, key, () => []).push({ read, isCut: end > (read.cut?.at ?? end), via });
      };
      add(this.identityOf(read.path), this.open(read.path).text.length);
      for (const { key, end, name, isHidden } of this.entriesOf(read.path, found)) {
        if (isHidden && reader.host.id === 'claude-code') continue;
        add(key, end);
        const via = name && pathFrom(this.place.world, this.place.root, name);
        for (const pointed of via ? this.entriesOf(via, found) : []) add(pointed.key, end, via);
      }
    }
    return found;
  }

  private entriesOf(path: string, { holders }: Arrivals): Entry[] {
    const { text, block } = this.open(path);
    if (block) holders.add(path);
    return block ? entriesIn(this.world, text, block) : [];
  }

  private open(path: string): { text: string; block?: Block } {
    const text = readText(this.world, path) ?? '';
    const block = findBlock(this.world.parser, text);
    return { text, block: isFault(block) ? undefined : block };
  }
}

/** Kept by content, since every agent that reads the file asks, in every state of the other files. */
export function entriesIn({ parser }: World, text: string, { chunks }: Block): Entry[] {
  return parser.remember(entriesIn, text, () =>
    chunks.flatMap(({ start, end, kind }): Entry[] => {
      const entry = text.slice(start, end).trimEnd();
      const common = { end: start + entry.length, isHidden: kind === 'comment' };
      const pointers = pointersIn(entry).map((one) => ({ ...common, key: unformatted(one.entry), name: one.name }));
      return pointers.length > 0 ? pointers : [{ ...common, key: unformatted(entry) }];
    }),
  );
}
