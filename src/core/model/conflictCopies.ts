import * as v from 'valibot';
import { readJson } from './jsonFile';
import type { Memory } from './memory';
import { originalOf } from './notes';
import { syncStatePath } from './ownData';
import { realOf, type World } from './world';

/**
 * By a conflict copy's name, which of its two files has the lines that this machine had. Every machine gets the same
 * two files, so each keeps this in its own record of the sync.
 */
export const OwnLinesByCopy = v.record(v.string(), v.picklist(['note', 'copy']));

const Progress = v.object({ dir: v.string(), ownLinesIn: v.optional(OwnLinesByCopy) });
const Recorded = v.object({ folders: v.array(v.object({ progress: v.optional(Progress) })) });

export interface Conflict {
  readonly name: string;
  /** The second version. An index has none, since it keeps both lines. */
  readonly copy?: string;
  /** Which of the two has the lines that this machine had. Undefined if neither does, or if that is not known. */
  readonly ownLinesIn?: 'note' | 'copy';
}

/** The conflicts of a folder that nobody has resolved yet. */
export function conflictCopiesIn(world: World, memory: Memory): (Conflict & { copy: string })[] {
  const conflicts = memory.noteFiles.flatMap(({ name: copy }) => {
    const name = originalOf(copy);
    return name === undefined ? [] : { name, copy };
  });
  if (conflicts.length === 0) return [];
  // A sync is what reports a damaged record.
  const json = readJson(world, syncStatePath(world));
  const { success, output } = v.safeParse(Recorded, typeof json === 'string' ? undefined : json.values);
  const dir = realOf(world, memory.dir);
  const progress = success ? output.folders.find((folder) => folder.progress?.dir === dir)?.progress : undefined;
  return conflicts.map((conflict) => ({ ...conflict, ownLinesIn: progress?.ownLinesIn?.[conflict.copy] }));
}
