import { firstOfEach } from '../../core/lists';
import { conflictCopiesIn } from '../../core/model/conflictCopies';
import { orRefusal, Refusal } from '../../core/refusal';
import { withoutCredentials } from '../../core/sharing/identity';
import { PERSONAL } from '../../core/sharing/names';
import { syncDir } from '../../core/sharing/syncState';
import { count } from '../../core/text/figures';
import { SyncStore } from '../../host/sharing/state';
import type { Examination } from '../../protocol/apps';
import type { ConflictReport, SyncStatus } from '../../protocol/sharing';
import type { Snapshot } from '../snapshot';
import { nameOf } from './layout';
import { LocalProjects } from './projects';
import { conflictReport } from './reports';

/** It does not ask the remote. */
export function syncStatus(snapshot: Snapshot, start: string): SyncStatus {
  const { files, paths } = snapshot.world;
  const { remote, folders } = new SyncStore(syncDir(snapshot.world)).read();
  const names = new Map(folders.flatMap(({ root, key }) => (root ? [[root, nameOf(key)]] : [])));
  const local = new LocalProjects(snapshot, start);
  return {
    remote: remote ? withoutCredentials(remote) : null,
    personal: folders.some(({ key }) => key === PERSONAL),
    projects: [...new Set([...names.keys(), ...local.roots])].map((root) => ({
      root,
      name: names.get(root) ?? null,
      isRepository: files.stat(paths.join(root, '.git')) !== undefined,
    })),
    conflicts: openConflicts(snapshot, local, [...names.keys(), local.rootOf(start)]),
  };
}

/** The conflict copies in personal memory and in these projects, whether a sync or an import has left them. */
function openConflicts(snapshot: Snapshot, local: LocalProjects, roots: readonly string[]): ConflictReport[] {
  const { world } = snapshot;
  const memories = roots.flatMap((root) => {
    const memory = orRefusal(() => local.memoryOf(root));
    return memory instanceof Refusal ? [] : memory;
  });
  return firstOfEach([snapshot.personal, ...memories], ({ dir }) => dir).flatMap((memory) =>
    conflictCopiesIn(world, memory).map((conflict) => conflictReport(world, memory, conflict)),
  );
}

/** For the doctor. Empty if Sync Memory is not in use. */
export function examineSync(snapshot: Snapshot): Examination[] {
  const { world } = snapshot;
  const about = { app: 'sync', name: 'Sync Memory', part: 'sync' } as const;
  const state = orRefusal(() => new SyncStore(syncDir(world)).read());
  if (state instanceof Refusal) return [{ ...about, state: 'fails', detail: state.message, advice: null }];
  if (!state.remote) return [];
  const local = new LocalProjects(snapshot, world.env.home);
  const faults = state.folders.flatMap(({ root }): Examination[] => {
    const memory = root && orRefusal(() => local.memoryOf(root));
    const advice = 'Add the project where it is now, or take it off with: memlens sync --remove DIR --write';
    return memory instanceof Refusal ? [{ ...about, state: 'fails', detail: memory.why, advice }] : [];
  });
  const detail = `${count(state.folders.length, 'folder')} chosen for ${withoutCredentials(state.remote)}.`;
  return faults.length > 0 ? faults : [{ ...about, state: 'works', detail, advice: 'To try the remote: memlens sync' }];
}
