// Memory is synced to other machines, where each project has another path, and so its memory folder another name. A path
// that spells either would be dead there. So a note of another project is named as `[[shop:db]]`, and any other file in words.
import { findConfig } from '../../model/config';
import type { FileReference, Location, NamedMemory } from '../../model/fileReferences';
import { percentEncoded } from '../../model/noteLinks';
import { dataDir } from '../../model/ownData';
import type { World } from '../../model/world';
import { type Edit, replace } from '../../plan/edits';
import { stemOf, unlink } from '../links';
import { sharedFolderOf, staysOnMachine } from './holders';
import type { Passage } from './passage';

const ODD_IN_FIELD = /[^\p{L}\p{N}_./-]/gu;
const ODD_IN_WIKI_LINK = /[[\]|#%?`]/g;

/** Whether the relative path from a file to `target` is true wherever that file goes. */
export function isPortable(world: World, holder: Location, target: string): boolean {
  const { env, paths } = world;
  if (staysOnMachine(holder.path) || (holder.memory && paths.contains(holder.memory.dir, target))) return true;
  const shared = sharedFolderOf(world, holder);
  if (shared) return paths.contains(shared, target);
  const config = findConfig(world);
  const [from, to] = [holder.path, target].map((path) =>
    [config.dir, dataDir(world)].find((folder) => paths.contains(folder, path)),
  );
  if (!from || !to || paths.contains(config.projectsDir, target)) return false;
  return from === to || [from, to].every((folder) => paths.same(paths.dirname(folder), env.home));
}

/** Spells a reference in `holder` without a path of this machine. Undefined if no project is known to have `target`. */
export function portableEdits(
  world: World,
  holder: Passage,
  reference: FileReference,
  target: string,
  projectRoots: readonly (string | undefined)[],
): Edit[] | undefined {
  const { paths } = world;
  const owner = holder.otherMemories?.holding(target);
  if (owner && /\.md$/i.test(target)) return nameNote(world, holder, reference, target, owner);
  const root = projectRoots.find((folder) => folder && paths.isBelow(folder, target));
  if (!root) return undefined;
  const path = paths.relative(root === holder.projectRoot ? root : paths.dirname(root), target);
  if (reference.form === 'field') return [replace(reference, encoded(path, ODD_IN_FIELD))];
  return inPlaceOfLink(world, holder, reference, `\`${encoded(path, /`/g)}\``);
}

function nameNote(world: World, holder: Passage, reference: FileReference, target: string, owner: NamedMemory): Edit[] {
  const { form, text } = reference;
  const file = world.paths.relative(owner.dir, target);
  const isName = form === 'wiki' || form === 'field';
  const note = isName && /\.md$/i.test(text) ? file : stemOf(file);
  const name = `${owner.name}:${encoded(note, form === 'field' ? ODD_IN_FIELD : ODD_IN_WIKI_LINK)}`;
  if (isName) return [replace(reference, name)];
  return inPlaceOfLink(world, holder, reference, `[[${name}]]`);
}

/** A title that says more than the file's name stays in front. As an alias, its bar would split the cell of a table. */
function inPlaceOfLink(world: World, { text }: Passage, reference: FileReference, pointer: string): Edit[] {
  const name = stemOf(world.paths.basename(reference.target ?? ''));
  return unlink(world, reference, text, (words) =>
    ['', name].includes(words.replaceAll('`', '').replace(/^\S*\//, '')) ? pointer : `${words} (${pointer})`,
  );
}

function encoded(name: string, odd: RegExp): string {
  return name.replace(odd, (mark) => (mark < '\x80' ? percentEncoded(mark) : encodeURIComponent(mark)));
}
