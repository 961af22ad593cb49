import { INDEX_NAME } from '../model/notes';
import { secretsIn } from '../model/secrets';
import type { World } from '../model/world';
import { bodyOf } from '../ops/noteText';
import { likeness, type Wording, wordingOf } from '../search/likeness';
import { ended, eolOf, splitLines, withoutEnd } from '../text/lines';
import { isItem, linksOneOf } from './entryLines';
import { HAS_MARKERS, hasConflictMarkers, type LeftOut, type Texts } from './files';
import type { Merged } from './mergeFolder';

const RENAMED_SHARE = 0.6;

/** What the remote lacks, by name, with null for a deletion. Of a file that is held back, it keeps what it has. */
export function outgoingOf(
  world: World,
  { texts, leftOut }: Merged,
  remote: Texts,
): { outgoing: Map<string, string | null>; heldBack: LeftOut } {
  const [wanted, heldBack] = [new Map(texts), new Map(leftOut)];
  for (const [name, text] of texts) {
    const why = leftOut.has(name) || text === remote.get(name) ? undefined : reasonToHold(world, name, text);
    if (why) heldBack.set(name, why);
  }
  // A new name that is held back may be an old note's, whose deletion then has to wait too.
  const unborn = [...heldBack.keys()].filter((name) => !remote.has(name));
  const traitsOf = (text: string): { body: string; wording: Wording } => ({
    body: bodyOf(text),
    wording: wordingOf(text),
  });
  const held = unborn.map((name) => traitsOf(texts.get(name) ?? ''));
  const mayBeRenamed = ([name, text]: [string, string]): boolean => {
    if (texts.has(name) || held.length === 0) return false;
    const old = traitsOf(text);
    return held.some(
      ({ body, wording }) => body.includes(old.body || '\0') || likeness(wording, old.wording) >= RENAMED_SHARE,
    );
  };
  const waiting = new Set([...remote].filter(mayBeRenamed).map(([name]) => name));
  const index = texts.get(INDEX_NAME);
  if (index !== undefined && unborn.length > 0)
    wanted.set(INDEX_NAME, withEntries(index, remote.get(INDEX_NAME) ?? '', unborn, waiting));

  const names = [...new Set([...wanted.keys(), ...remote.keys()])].sort();
  const due = names.filter(
    (name) => !heldBack.has(name) && !waiting.has(name) && wanted.get(name) !== remote.get(name),
  );
  return { outgoing: new Map(due.map((name) => [name, wanted.get(name) ?? null])), heldBack };
}

/** The index without new entries for notes that stay here, and with the old ones of notes that stay there. */
function withEntries(index: string, remote: string, unborn: readonly string[], waiting: ReadonlySet<string>): string {
  const isEntry = (line: string): boolean => isItem(line) && line.split('](').length === 2;
  const [linksUnborn, linksWaiting] = [linksOneOf(unborn), linksOneOf(waiting)];
  const lines = splitLines(index);
  const isNew = (line: string): boolean => isEntry(line) && linksUnborn(line) && !remote.includes(withoutEnd(line));
  const kept = lines.filter((line, at) => !isNew(line) || /^[ \t]+\S/.test(lines[at + 1] ?? '')).join('');
  const old = splitLines(remote).filter(
    (line) => isEntry(line) && linksWaiting(line) && !kept.includes(withoutEnd(line)),
  );
  return old.length > 0 ? ended(kept, eolOf(index)) + old.join('') : kept;
}

function reasonToHold(world: World, name: string, text: string): string | undefined {
  const secrets = secretsIn(world, `${text}\n${name}`);
  if (!secrets) return 'is too intricate to be searched for secrets';
  const [first] = secrets;
  if (first) return `holds what looks like ${first.kind}, on line ${text.slice(0, first.start).split('\n').length}`;
  return hasConflictMarkers(text) ? HAS_MARKERS : undefined;
}
