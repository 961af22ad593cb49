import { type Followed, followed } from '../../core/history/followed';
import type { Memory } from '../../core/model/memory';
import { dataDir } from '../../core/model/ownData';
import { isFolder } from '../../core/model/world';
import { nameAuthors } from '../../host/history/authors';
import { joinActs } from '../../host/history/joining';
import { Journal } from '../../host/history/journal';
import { recordAround, recordOutside } from '../../host/history/recorder';
import { prune } from '../../host/history/retention';
import type { Snapshot } from '../snapshot';

export function journalOf({ world }: Snapshot): Journal {
  return new Journal(dataDir(world));
}

export function memoriesOf(snapshot: Snapshot): Memory[] {
  return [...snapshot.allMemory().map((project) => project.memory()), snapshot.personal];
}

export function followedBy(snapshot: Snapshot, starts: readonly string[], memories = memoriesOf(snapshot)): Followed {
  const { world } = snapshot;
  const contexts = starts.filter((start) => isFolder(world, start)).map((start) => snapshot.context(start));
  return followed(world, memories, contexts);
}

/** Compares every memory folder, the instructions of these starts and all that was followed before with the history. */
export async function catchUp(snapshot: Snapshot, starts: readonly string[]): Promise<void> {
  const journal = journalOf(snapshot);
  await recordOutside(journal, snapshot.world, followedBy(snapshot, starts));
  await joinActs(journal, snapshot.world);
  await nameAuthors(journal, snapshot.world, snapshot.sources.activities);
  await prune(journal);
}

/** The same for the folders of some changes alone. Half of what one of them did may not have been recorded yet. */
export async function catchUpOn(snapshot: Snapshot, ids: readonly string[]): Promise<void> {
  const { world } = snapshot;
  const journal = journalOf(snapshot);
  const entries = ids.flatMap((id) => (/^\d+$/.test(id) && journal.in('done').get(id)) || []);
  await recordAround(
    journal,
    world,
    entries.flatMap(({ files }) => files.map(({ path }) => path)),
  );
  if (entries.length > 0)
    await joinActs(
      journal,
      world,
      entries.map(({ id }) => id),
    );
}
