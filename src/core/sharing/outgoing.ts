import type { Parser } from '../text/parser';
import { secretsIn } from '../text/secrets';
import { HAS_MARKERS, hasConflictMarkers, type LeftOut, type Texts } from './files';
import type { Merged } from './mergeFolder';

/** What the remote lacks, by name, with null for a deletion. Of a file that is held back, it keeps what it has. */
export function outgoingOf(
  parser: Parser,
  { texts, leftOut }: Merged,
  remote: Texts,
): { outgoing: Map<string, string | null>; heldBack: LeftOut } {
  const [outgoing, heldBack] = [new Map<string, string | null>(), new Map(leftOut)];
  for (const name of [...new Set([...texts.keys(), ...remote.keys()])].sort()) {
    const text = texts.get(name);
    if (leftOut.has(name) || text === remote.get(name)) continue;
    const why = text === undefined ? undefined : reasonToHold(parser, name, text);
    if (why) heldBack.set(name, why);
    else outgoing.set(name, text ?? null);
  }
  return { outgoing, heldBack };
}

function reasonToHold(parser: Parser, name: string, text: string): string | undefined {
  const secrets = secretsIn(parser, `${text}\n${name}`);
  if (!secrets) return 'is too intricate to be searched for secrets';
  const [first] = secrets;
  if (first) return `holds what looks like ${first.kind}, on line ${text.slice(0, first.start).split('\n').length}`;
  return hasConflictMarkers(text) ? HAS_MARKERS : undefined;
}
