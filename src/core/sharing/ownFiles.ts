// The user's own work in a `.memlens` folder, on its way into a bundle and out of one.
import { parseJson } from '../model/jsonFile';
import { displayPath } from '../model/locations';
import { explain } from '../model/skips';
import { type Content, MAX_FILE_BYTES, readText, type World } from '../model/world';
import { type Place, projectPlace } from '../rules/place';
import { withoutBom } from '../text/lines';
import { type BundleTree, OWN_NAMES } from './bundle';
import { mergeOwnFile } from './mergeOwnFile';
import { Pack, type Packer } from './packing';
import { type Hash, isSame, type Unpacked, Unpacker } from './unpacking';

/** Follows a part's name in a report. */
export const OWN_LABEL = 'rules and settings';

/** What is made again when it is needed, or is packed as personal memory. */
const NOT_MISSED = /^(?:memory|bin|opencode\.md|\.gitignore|.*\.lock)$/;

/** These hold only for one machine, and a bundle must not grant what the user has not approved there. */
const OF_ONE_MACHINE = new Map([
  ['history', 'the history of changes'],
  ['approvals.json', 'approvals of memory folders'],
  ['connections.json', 'connections to apps'],
  ['machines', 'the remote and choices of Sync Memory'],
]);

/** Words for each thing in a `.memlens` folder that is in no bundle. */
export function stayingBehind(place: Place): string[] {
  const { world, scope } = place;
  const dir = ownDirOf(place);
  const names = world.files.list(dir).entries.map(({ name }) => name);
  return names
    .filter((name) => !NOT_MISSED.test(name) && !OWN_NAMES.some((own) => own === name))
    .sort()
    .map(
      (name) => (scope === 'global' && OF_ONE_MACHINE.get(name)) || displayPath(world, world.paths.child(dir, name)),
    );
}

/** The place of a project's own `.memlens`. The home folder has none, since its one is the user's. */
export function ownPlaceOf(world: World, root: string): Place | undefined {
  const place = projectPlace(world, root);
  return place && world.paths.same(place.root, root) ? place : undefined;
}

export function ownDirOf({ world, listPath }: Place): string {
  return world.paths.dirname(listPath);
}

export function packOwnFiles(packer: Packer, place: Place): Pack {
  const pack = new Pack(place.world, ownDirOf(place));
  for (const name of OWN_NAMES) {
    const found = readOwn(place, name);
    if (typeof found === 'string') pack.leftOut.set(name, found);
    else if (found) packer.add(pack, pack.fileOf(name, withoutMachineState(place, name, found)));
  }
  return pack;
}

/** What is missing here is added. Where both sides have chosen, the choice here stays. */
export function unpackOwnFiles(place: Place, tree: BundleTree, hash: Hash): Unpacked {
  const { world } = place;
  const dir = ownDirOf(place);
  const unpacker = new Unpacker(world, dir, tree, hash);
  const { draft } = unpacker;
  for (const file of tree.files) {
    const { name, text } = file;
    const path = world.paths.join(dir, name);
    const local = place.objection(path) ?? readOwn(place, name);
    if (typeof local === 'string') unpacker.leftOut.set(name, local);
    else if (!local || text === undefined) unpacker.put(file, local);
    else if (!isSame(file, local)) {
      const refusal = draft.attempt(() => mergeOwnFile(draft, place, path, text));
      if (refusal) unpacker.put(file, local, `cannot be merged: ${refusal.why.replace(/\.$/, '')}`);
    }
  }
  if (readText(draft.world, place.listPath) !== readText(world, place.listPath))
    draft.note(`The rules in ${displayPath(world, place.listPath)} reach your agents at the next sync of that list.`);
  return unpacker.finish();
}

/** A text says why the file takes no part. */
function readOwn(place: Place, name: string): Content | string | undefined {
  const { files, paths } = place.world;
  const path = paths.join(ownDirOf(place), name);
  const content = files.read(path, MAX_FILE_BYTES);
  if (content === 'missing') return undefined;
  return (
    place.objection(path) ?? (typeof content === 'string' ? `cannot be read: ${explain({ code: content })}` : content)
  );
}

/** An unsync removes what the global record says that a sync has `made`. On another machine, that may be the user's. */
function withoutMachineState({ world, scope }: Place, name: string, content: Content): Content {
  if (scope !== 'global' || name !== 'sync.json') return content;
  const { made, ...choices } = parseJson(world, withoutBom(content.text)).values;
  return made === undefined ? content : { text: `${JSON.stringify(choices, undefined, 2)}\n`, validUtf8: true };
}
