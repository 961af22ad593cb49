import { originalOf } from '../model/notes';
import type { World } from '../model/world';
import { linesOnlyIn } from '../plan/merge';
import type { Decision, OwnChanges } from './deletions';
import { isList, notesNamedIn } from './entryLines';
import type { Texts } from './files';
import { findHolds, type Hold, holdCopiesOf, NewSecrets } from './heldBack';
import { HeldText } from './heldText';
import type { Merged } from './mergeFolder';
import { OutgoingLists } from './outgoingLists';

/** A folder after its merge. */
export interface Sending {
  /** Its real path. */
  readonly dir: string;
  readonly merged: Merged;
  readonly remote: Texts;
  readonly decision: Pick<Decision, 'waiting'>;
  readonly own: OwnChanges;
}

export interface Outgoing {
  /** What the remote lacks, by name, with null for a deletion. */
  readonly files: ReadonlyMap<string, string | null>;
  readonly heldBack: ReadonlyMap<string, Hold>;
}

/** A folder, and what stays behind of it. */
interface Sorting extends Sending {
  readonly holds: Map<string, Hold>;
  /** The files of which the remote keeps the version that it has, if any. */
  readonly unsent: Set<string>;
}

/**
 * What each folder sends. Text moves between files and between folders, so all are looked at together: no machine
 * loses a text while the file that has taken it stays here. `stalled` are the real paths of folders that send nothing.
 */
export function outgoingOf<Folder extends Sending>(
  world: World,
  sendings: readonly Folder[],
  stalled: readonly string[],
): (Folder & { outgoing: Outgoing })[] {
  const secrets = new NewSecrets(
    world,
    sendings.flatMap(({ remote }) => [...remote.values()]),
  );
  const held = new HeldText();
  const folders = sendings.map((sending) => ({ ...sending, ...sortOut(sending, secrets, held) }));
  const isStuck = (path: string): boolean =>
    stalled.some((dir) => world.paths.contains(dir, path)) ||
    folders.some(({ dir, unsent }) => unsent.has(world.paths.relative(dir, path)));
  // A file that has to wait may itself have taken the text of another.
  let hasGrown = !held.isEmpty || stalled.length > 0 || folders.some(({ unsent }) => unsent.size > 0);
  while (hasGrown) hasGrown = folders.map((folder) => holdSources(world, folder, held, isStuck)).includes(true);

  const withLists = folders.map((folder) => ({ folder, lists: new OutgoingLists(folder, held) }));
  return withLists.map(({ folder, lists }) => ({
    ...folder,
    outgoing: { files: filesOf(folder, lists), heldBack: folder.holds },
  }));
}

function sortOut(sending: Sending, secrets: NewSecrets, held: HeldText): Pick<Sorting, 'holds' | 'unsent'> {
  const { merged, remote, decision } = sending;
  const holds = findHolds(merged, remote, secrets);
  const unsent = new Set([...holds].flatMap(([name, { only }]) => (only ? [] : name)));
  for (const name of decision.waiting.keys()) if (merged.texts.get(name) !== remote.get(name)) unsent.add(name);
  for (const [name, hold] of holdCopiesOf(unsent, merged.texts, remote)) {
    holds.set(name, hold);
    unsent.add(name);
  }
  for (const name of unsent) held.add(name, unsentLines(sending, name));
  return { holds, unsent };
}

/** Holds back each deletion, and each edit, that would take away text which stays here. Says whether there was one. */
function holdSources(world: World, folder: Sorting, held: HeldText, isStuck: (path: string) => boolean): boolean {
  const { merged, remote, own, holds, unsent } = folder;
  const reasonFor = (name: string, sent: string, text: string | undefined): string | undefined => {
    if (text === undefined) {
      const successors = own.successors.get(name) ?? [];
      const successor = successors.find(isStuck);
      const isPlainDeletion = own.deliberate.has(name) && successors.length === 0;
      const original = originalOf(name);
      const taker =
        (original !== undefined && unsent.has(original) ? original : undefined) ??
        (successor && world.paths.basename(successor)) ??
        held.holderOfLines(sent) ??
        (isPlainDeletion ? undefined : held.holderOfTerms(sent));
      return taker && `is not deleted on the other machines until ${taker}, which has its text, can travel`;
    }
    const removed = isList(name, text) ? [] : linesOnlyIn(sent, text);
    const taker = removed.map((line) => held.holderOfLine(line)).find(Boolean);
    if (taker) return `waits until ${taker}, which has taken lines of it, can travel`;
    const isOnlyThere = (other: string): boolean => holds.has(other) && remote.has(other) && !merged.texts.has(other);
    const linked = removed.flatMap((line) => notesNamedIn(name, line)).find(isOnlyThere);
    return linked && `waits with ${linked}, to which it has linked`;
  };
  const before = unsent.size;
  for (const [name, sent] of remote) {
    const text = merged.texts.get(name);
    const reason = unsent.has(name) || text === sent ? undefined : reasonFor(name, sent, text);
    if (!reason) continue;
    holds.set(name, { reason });
    unsent.add(name);
    held.add(name, unsentLines(folder, name));
  }
  return unsent.size > before;
}

function filesOf({ merged: { texts }, remote, unsent }: Sorting, lists: OutgoingLists): Map<string, string | null> {
  const files = new Map<string, string | null>();
  for (const name of [...new Set([...texts.keys(), ...remote.keys()])].sort()) {
    const [own, sent] = [texts.get(name), remote.get(name)];
    if (own === sent || unsent.has(name)) continue;
    const text = isList(name, own ?? sent ?? '') ? lists.textOf(name) : own;
    if (text !== sent) files.set(name, text ?? null);
  }
  return files;
}

function unsentLines({ merged, remote }: Sending, name: string): string[] {
  return linesOnlyIn(merged.texts.get(name) ?? null, remote.get(name) ?? null).map((line) => line.trim());
}
