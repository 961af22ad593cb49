import { OVERFLOW_PREFIX } from '../../core/model/entries';
import type { Memory } from '../../core/model/memory';
import { originalOf } from '../../core/model/notes';
import { MAX_FILE_BYTES } from '../../core/model/world';
import type { Held } from '../../core/ops/promoteToPersonal';
import { repeatsAmong } from '../../core/search/likeness';
import { readListed } from '../../host/disk';
import type { Snapshot } from '../snapshot';

export interface Copy extends Held {
  readonly root?: string;
  /** Read past the snapshot, which would keep and watch every note of every project. */
  readonly text: string;
}

/** Notes that several projects have and personal memory lacks, most often repeated first. */
export function findRepeats(snapshot: Snapshot): Copy[][] {
  const projects = (copies: readonly Copy[]): number => new Set(copies.map(({ memory }) => memory.dir)).size;
  return repeatsAmong([...copiesIn(snapshot.personal), ...projectCopies(snapshot)], ({ text }) => text)
    .filter((copies) => copies[0]?.memory.owner !== 'personal' && projects(copies) > 1)
    .sort((a, b) => projects(b) - projects(a));
}

/** The notes of every project. */
export function projectCopies(snapshot: Snapshot): Copy[] {
  return snapshot.allMemory().flatMap(({ memory, root }) => copiesIn(memory(), root));
}

function copiesIn(memory: Memory, root?: string): Copy[] {
  return memory.noteFiles
    .filter(({ type, name }) => type === 'file' && !name.startsWith(OVERFLOW_PREFIX) && !originalOf(name))
    .map((file) => ({ memory, file, root, text: readListed(file.path, MAX_FILE_BYTES) ?? '' }));
}
