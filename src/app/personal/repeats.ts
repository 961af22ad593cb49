import { OVERFLOW_PREFIX } from '../../core/model/entries';
import { originalOf } from '../../core/model/notes';
import type { Held } from '../../core/ops/promoteToPersonal';
import { Repeats, type Wording, wordingOf } from '../../core/search/likeness';
import { Allowance } from '../../host/allowance';
import { Disk } from '../../host/disk';
import { readListed } from '../../host/files';
import type { Steps } from '../../host/steps';
import type { Snapshot } from '../snapshot';

export interface Copy extends Held {
  readonly root?: string;
  readonly wording: Wording;
}

/** By path, for as long as the process runs: reading ten thousand notes takes seconds, and a view asks at each change. */
const wordings = new Map<string, { readonly version: string; readonly wording: Wording }>();

/** Notes that several projects have and personal memory lacks, most often repeated first. */
export function* findRepeats(snapshot: Snapshot): Steps<Copy[][]> {
  const repeats = new Repeats<Copy>();
  for (const copy of allCopies(snapshot)) {
    repeats.add(copy);
    yield;
  }
  const projects = (copies: readonly Copy[]): number => new Set(copies.map(({ memory }) => memory.dir)).size;
  return repeats.groups
    .filter((copies) => copies[0]?.memory.owner !== 'personal' && projects(copies) > 1)
    .sort((a, b) => projects(b) - projects(a));
}

/** Personal notes, and then those of every project. They are read past the snapshot, which would keep them all. */
export function* allCopies(snapshot: Snapshot): Generator<Copy> {
  const [disk, allowance] = [new Disk(), new Allowance()];
  const projects = snapshot.allMemory().map(({ memory, root }) => ({ memory: memory(), root }));
  for (const { memory, root } of [{ memory: snapshot.personal, root: undefined }, ...projects]) {
    for (const file of memory.noteFiles) {
      const { type, name, path } = file;
      if (type !== 'file' || name.startsWith(OVERFLOW_PREFIX) || originalOf(name)) continue;
      const [version, known] = [JSON.stringify(disk.stat(path)), wordings.get(path)];
      const wording = known && known.version === version ? known.wording : wordingOf(readListed(path, allowance) ?? '');
      wordings.set(path, { version, wording });
      yield { memory, file, root, wording };
    }
  }
}
