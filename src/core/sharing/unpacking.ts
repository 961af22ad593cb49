import { firstOfEach } from '../lists';
import type { Conflict } from '../model/conflictCopies';
import type { Memory } from '../model/memory';
import { type Content, MAX_FILE_BYTES, type World } from '../model/world';
import { confinedTo } from '../ops/guard';
import { Draft, type Guard } from '../plan/draft';
import type { Plan } from '../plan/plan';
import type { BundleFile, BundleTree } from './bundle';
import { hasConflictMarkers, type LeftOut } from './files';
import { FolderReader } from './folderReader';
import { mergeFolder } from './mergeFolder';
import type { MovedLine } from './movedLines';
import { isPortable } from './names';
import { RestoredAccess } from './restoredAccess';

export type Hash = (text: string) => string;

/** What an import does to one folder. */
export interface Unpacked {
  /** It has no title yet. */
  readonly plan: Plan;
  readonly leftOut: LeftOut;
  readonly conflicts: readonly Conflict[];
  readonly movedOutOfView?: readonly MovedLine[];
}

/** Plans the import of one of a bundle's folders. */
export class Unpacker {
  readonly draft: Draft;
  readonly leftOut: LeftOut = new Map();
  /** By the name of each copy that is put beside a file, that file's name. */
  private readonly copies = new Map<string, string>();

  constructor(
    private readonly world: World,
    private readonly dir: string,
    private readonly tree: BundleTree,
    private readonly hash: Hash,
    guard?: Guard,
  ) {
    this.draft = new Draft(world, guard);
  }

  /** Writes a file whole. If `local` is another file of that name, that stays, and this one goes beside it. */
  put(file: BundleFile, local: Content | undefined, why = 'differs from the file here'): void {
    if (isSame(file, local)) return;
    const { draft } = this;
    const { files, paths } = this.world;
    const content = { text: file.text ?? '', base64: file.base64 };
    const mark = local ? `.conflict-${this.hash(content.base64 ?? content.text).slice(0, 6)}` : '';
    const name = file.name.replace(/(?<=[^/])\.[^./]*$|$/, (extension) => mark + extension);
    const path = paths.join(this.dir, name);
    const earlier = local && files.read(path, MAX_FILE_BYTES);
    if (typeof earlier === 'object' && isSame(file, earlier)) return;
    const refusal = draft.attempt(() => draft.create(path, content));
    if (refusal) this.leftOut.set(file.name, `cannot be restored: ${refusal.why.replace(/\.$/, '')}`);
    else if (local) {
      this.copies.set(name, file.name);
      this.leftOut.set(file.name, `${why}. The bundle's version goes beside it, as ${name}`);
    }
  }

  /** `merged` is what a merge does to the folder's other files. */
  finish(merged?: Unpacked): Unpacked {
    const { world, dir, tree } = this;
    const own = this.draft.toPlan('');
    const conflicts = merged?.conflicts ?? [];
    const files = new Map(tree.files.map((file) => [file.name, file]));
    const originals = new Map([...conflicts.map(({ name, copy }) => [copy, name] as const), ...this.copies]);
    const access = new RestoredAccess(world, dir, tree);
    // A merge may make an index of its own where the bundle's is put whole.
    const planned = firstOfEach([...own.changes, ...(merged?.plan.changes ?? [])], ({ path }) => path);
    const changes = planned.map((change) => {
      const name = world.paths.relative(dir, change.path);
      return access.applyTo(change, files.get(originals.get(name) ?? name));
    });
    const leftOut = [...(merged?.leftOut ?? []), ...this.leftOut].filter(([name]) => files.has(name));
    const notes = [...(merged?.plan.notes ?? []), ...own.notes];
    return { ...merged, plan: { title: '', changes, notes }, leftOut: new Map(leftOut), conflicts };
  }
}

/** Notes and indexes are merged with those here. Other files, and all of a folder without notes, come back as they were. */
export function unpackMemory(world: World, memory: Memory, tree: BundleTree, hash: Hash): Unpacked {
  const unpacker = new Unpacker(world, memory.dir, tree, hash, confinedTo(world, [memory.dir]));
  const reader = new FolderReader(world, memory.dir);
  const hasNotes = reader.tree.files.some(({ name }) => isPortable(name));
  const texts = new Map<string, string>();
  let differs = false;
  for (const file of tree.files) {
    const { name, text } = file;
    const { content, why } = reader.read(name);
    const isNote = text !== undefined && isPortable(name) && !hasConflictMarkers(text) && content?.validUtf8 !== false;
    if (why) unpacker.leftOut.set(name, why);
    else if (hasNotes && isNote) {
      texts.set(name, text);
      differs ||= text !== content?.text;
    } else unpacker.put(file, content);
  }
  return unpacker.finish(differs ? mergeFolder(world, memory, { texts, hash }) : undefined);
}

export function isSame({ text, base64 }: BundleFile, local: Content | undefined): boolean {
  return local !== undefined && base64 === local.base64 && (base64 !== undefined || text === local.text);
}
