import { remember } from '../lists';
import { originalOf } from '../model/notes';
import { secretsIn } from '../model/secrets';
import type { World } from '../model/world';
import { count } from '../text/figures';
import { wholeLines } from '../text/lines';
import type { Secret } from '../text/secrets';
import { Lines } from '../text/spans';
import { isList, trimmedLines } from './entryLines';
import { HAS_MARKERS, hasConflictMarkers, type Texts } from './files';
import type { Merged } from './mergeFolder';

/** Why a file, or a part of it, is not sent. */
export interface Hold {
  /** A clause that follows the file's name. */
  readonly reason: string;
  /** Where its secrets start, from 1. */
  readonly lines?: readonly number[];
  /** Only these lines of a list wait, and the rest travels. They are trimmed. */
  readonly only?: ReadonlySet<string>;
}

/** Finds the secrets that would be news to the remote. Another machine's user may have released a value that it has. */
export class NewSecrets {
  private readonly known = new Map<string, boolean>();

  constructor(
    private readonly world: World,
    private readonly remote: readonly string[],
  ) {}

  /** Undefined if the search takes too long. */
  in(text: string): readonly Secret[] | undefined {
    return secretsIn(this.world, text)?.filter((secret) => !this.isOnRemote(text, secret));
  }

  private isOnRemote(text: string, { start, end }: Secret): boolean {
    const value = text.slice(start, end);
    const isSecretIn = (other: string): boolean =>
      other.includes(value) &&
      secretsIn(this.world, other)?.some((found) => other.slice(found.start, found.end) === value) === true;
    return remember(this.known, value, () => this.remote.some(isSecretIn));
  }
}

/** By name, the files of a merged folder that cannot be sent as they are. */
export function findHolds({ texts, leftOut }: Merged, remote: Texts, secrets: NewSecrets): Map<string, Hold> {
  const holds = new Map<string, Hold>([...leftOut].map(([name, reason]) => [name, { reason }]));
  for (const [name, text] of texts) {
    if (leftOut.has(name) || text === remote.get(name)) continue;
    const hold = holdOn(name, text, remote.get(name), secrets);
    if (hold) holds.set(name, hold);
  }
  return holds;
}

/** A conflict copy that travelled alone would be compared with a note that lacks this machine's lines. */
export function holdCopiesOf(names: ReadonlySet<string>, texts: Texts, remote: Texts): [string, Hold][] {
  return [...texts.keys()].flatMap((name): [string, Hold][] => {
    const original = originalOf(name);
    const waits = original !== undefined && names.has(original) && !names.has(name) && !remote.has(name);
    return waits ? [[name, { reason: `waits with ${original}` }]] : [];
  });
}

function holdOn(name: string, text: string, sent: string | undefined, secrets: NewSecrets): Hold | undefined {
  const [inName] = (sent === undefined && secrets.in(name)) || [];
  if (inName) return { reason: `has what looks like ${inName.kind} in its name. Rename it` };
  if (hasConflictMarkers(text)) return { reason: HAS_MARKERS };
  const found = secrets.in(text);
  if (!found) return { reason: 'is too intricate to be searched for secrets' };
  const [first] = found;
  if (!first) return undefined;
  const positions = new Lines(text);
  const ranges = found.map((secret) => positions.range(secret));
  const lines = [...new Set(ranges.map(({ start }) => start.line + 1))];
  const more = lines.length > 1 ? `, and more on ${count(lines.length - 1, 'other line')}` : '';
  const reason = `holds what looks like ${first.kind}, on line ${lines[0]}${more}`;
  if (!isList(name, text)) return { reason, lines };
  const only = new Set(found.flatMap((secret) => linesAround(text, secret)));
  return { reason: `${reason}. The rest of it travels`, lines, only };
}

/** The lines that a secret touches, and those indented below them, which would come to stand under another entry. */
function linesAround(text: string, secret: Secret): string[] {
  const { start, end } = wholeLines(text, secret);
  const depth = /^[ \t]*/.exec(text.slice(start, end))?.[0].length ?? 0;
  const below = new RegExp(`(?:[ \\t]{${depth + 1},}\\S.*(?:\\r?\\n|$))*`, 'y');
  below.lastIndex = end;
  return trimmedLines(text.slice(start, end) + (below.exec(text)?.[0] ?? '')).filter((line) => line !== '');
}
