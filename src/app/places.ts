import { findConfig } from '../core/model/config';
import type { Context } from '../core/model/context';
import type { Memory } from '../core/model/memory';
import { personalDir } from '../core/model/ownData';
import type { Snapshot } from './snapshot';

export interface MemoryPlace {
  readonly folder: Pick<Memory, 'dir' | 'owner'>;
  /** The start whose memory it is, if it is one of those asked about. */
  readonly context?: Context;
}

/** The memory folder that is, or holds, a path: one of these starts', another project's, a subagent's or the personal one. */
export function memoryAround(snapshot: Snapshot, contexts: readonly Context[], path: string): MemoryPlace | undefined {
  const { files, paths } = snapshot.world;
  const real = files.realPath(path);
  for (const context of contexts) {
    const folder = [context.memory, ...context.subagents.map(({ memory }) => memory)].find(
      ({ dir, indexPath }) =>
        paths.contains(dir, path) ||
        paths.contains(files.realPath(dir), real) ||
        paths.same(files.realPath(indexPath), real),
    );
    if (folder) return { folder, context };
  }
  const personal = personalDir(snapshot.world);
  if (paths.contains(personal, path) || paths.contains(files.realPath(personal), real))
    return { folder: { dir: personal, owner: 'personal' } };
  const projectsDir = files.realPath(findConfig(snapshot.world).projectsDir);
  for (const dir of paths.chain(path)) {
    const parent = paths.dirname(dir);
    if (/^agent-memory(?:-local)?$/.test(paths.basename(parent))) return { folder: { dir, owner: 'subagent' } };
    if (paths.basename(dir) === 'memory' && paths.same(files.realPath(paths.dirname(parent)), projectsDir)) {
      return { folder: { dir, owner: 'main' } };
    }
  }
  return undefined;
}
