import { realOf } from '../../core/model/world';
import { orRefusal, Refusal } from '../../core/refusal';
import { type Merged, mergeFolder } from '../../core/sharing/mergeFolder';
import { PERSONAL } from '../../core/sharing/names';
import { outgoingOf } from '../../core/sharing/outgoing';
import type { Chosen, Progress } from '../../core/sharing/syncState';
import { count } from '../../core/text/figures';
import { hashOf } from '../../host/hash';
import type { Remote } from '../../host/sharing/remote';
import type { FolderReport } from '../../protocol/sharing';
import type { Snapshot } from '../snapshot';
import { folderIn, nameOf } from './layout';
import { LocalProjects } from './projects';
import { folderReport } from './reports';

/** What one meeting of a folder with the remote comes to. */
export interface Exchange {
  readonly chosen: Chosen;
  readonly merged: Merged;
  /** By path on the remote, with null for a deletion. */
  readonly outgoing: ReadonlyMap<string, string | null>;
  /** Once the plan is written. */
  readonly progress: Progress;
  readonly report: FolderReport;
}

/** Plans an exchange for each chosen folder, and says why any other has to wait. Nothing is written. */
export async function planRound(
  snapshot: Snapshot,
  remote: Remote,
  head: string | undefined,
  folders: readonly Chosen[],
  pause: () => Promise<void>,
): Promise<{ exchanges: Exchange[]; notes: string[] }> {
  const { world } = snapshot;
  const local = new LocalProjects(snapshot, world.env.home);
  const isChosen = (path: string): boolean => folders.some(({ key }) => path.startsWith(`${key}/`));
  const trees = new Map([[head, await remote.read(head, isChosen)]]);
  // A history that was rewritten or replaced says nothing of what has been deleted.
  for (const base of new Set(folders.map(({ progress }) => progress?.base)))
    if (!trees.has(base) && (await remote.leadsTo(base, head))) trees.set(base, await remote.read(base, isChosen));

  const [exchanges, notes]: [Exchange[], string[]] = [[], []];
  for (const chosen of folders) {
    await pause();
    const { key, root } = chosen;
    const memory = key === PERSONAL ? snapshot.personal : orRefusal(() => local.memoryOf(root ?? ''));
    const dir = memory instanceof Refusal ? '' : realOf(world, memory.dir);
    const rival = exchanges.find(({ progress }) => progress.dir === dir);
    if (memory instanceof Refusal || rival) {
      const why = memory instanceof Refusal ? memory.why : `It shares its memory folder with ${rival?.report.name}.`;
      notes.push(`${nameOf(key)} is left out. ${why}`);
      continue;
    }
    const { base: commit, unmerged = [] } = chosen.progress?.dir === dir ? chosen.progress : {};
    const theirs = folderIn(trees.get(head) ?? new Map(), key);
    const base = new Map(folderIn((commit && trees.get(commit)) || new Map(), key).texts);
    for (const name of unmerged) base.delete(name);
    const merged = mergeFolder(world, memory, { ...theirs, base, hash: hashOf });
    const { outgoing, heldBack } = outgoingOf(world, merged, theirs.texts);
    const actions = [...outgoing].map(
      ([name, text]) =>
        ({
          name,
          action: text === null ? 'delete' : theirs.texts.has(name) ? 'change' : 'add',
        }) as const,
    );
    const behind = [...merged.leftOut.keys()].filter((name) => theirs.texts.get(name) !== base.get(name));
    exchanges.push({
      chosen,
      merged: { ...merged, plan: { ...merged.plan, title: titleOf(snapshot, merged) } },
      outgoing: new Map([...outgoing].map(([name, text]) => [`${key}/${name}`, text])),
      progress: { dir, base: head, unmerged: behind },
      report: folderReport(world, { name: nameOf(key), root, memory, merged, outgoing: actions, heldBack }),
    });
    notes.push(...merged.plan.notes);
  }
  return { exchanges, notes };
}

function titleOf({ world }: Snapshot, { plan: { changes } }: Merged): string {
  const [first, second, third] = changes.map(({ path }) => world.paths.basename(path));
  return `Sync ${third ? count(changes.length, 'file') : [first, second].filter(Boolean).join(' and ')}`;
}
