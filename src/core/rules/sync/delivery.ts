import { remember } from '../../lists';
import { readText, type World } from '../../model/world';
import { type Block, findBlock, isFault } from '../block';
import { unformatted } from '../checksum';
import type { Read } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import { isFor } from '../rule';
import type { Reader, Reading } from './survey';
import type { Wanted } from './wanted';

/** One way in which a rule comes to an agent. */
export interface Arrival {
  readonly read: Read;
  /** The agent stops reading before the rule's end. */
  readonly isCut: boolean;
}

/** Which rules each agent gets in one state of the files. */
export class Delivery {
  private readonly arrivals = new Map<Reader, Map<string, Arrival[]>>();

  constructor(
    readonly world: World,
    readonly reading: Reading,
  ) {}

  /** A mirrored rule also arrives in its own file. */
  of(reader: Reader, { key, path }: Wanted): Arrival[] {
    const found = remember(this.arrivals, reader, () => this.collect(reader));
    return [...(found.get(key) ?? []), ...(found.get(identityOf(this.world, path)) ?? [])];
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

  private collect(reader: Reader): Map<string, Arrival[]> {
    const found = new Map<string, Arrival[]>();
    for (const read of (this.reading.get(reader) ?? []).filter(({ later }) => !later)) {
      const { text, block } = this.open(read.path);
      const add = (key: string, end: number): void => {
        remember(found, key, () => []).push({ read, isCut: end > (read.cut?.at ?? end) });
      };
      add(identityOf(this.world, read.path), text.length);
      for (const { key, end } of block ? entriesIn(this.world, text, block) : []) add(key, end);
    }
    return found;
  }

  private open(path: string): { text: string; block?: Block } {
    const text = readText(this.world, path) ?? '';
    const block = findBlock(this.world.parser, text);
    return { text, block: isFault(block) ? undefined : block };
  }
}

/** Kept by content, since every agent that reads the file asks, in every state of the other files. */
function entriesIn({ parser }: World, text: string, { chunks }: Block): { key: string; end: number }[] {
  return parser.remember(entriesIn, text, () =>
    chunks.map(({ start, end }) => {
      const entry = text.slice(start, end).trimEnd();
      return { key: unformatted(entry), end: start + entry.length };
    }),
  );
}
