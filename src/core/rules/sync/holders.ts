import { explain } from '../../model/skips';
import { stubTarget } from '../../model/symlinkStub';
import { MAX_FILE_BYTES, namesakeOf, readText, realOf, type World } from '../../model/world';
import { Draft } from '../../plan/draft';
import { grouped } from '../../text/figures';
import { type Block, findBlock, handWritten, isFault } from '../block';
import { obstacleIn } from '../blockEdits';
import { type Fault, NOT_UTF8 } from '../fault';
import { generatorOf, keepsOtherText } from '../generated';
import { type Read, type Slot, STEM } from '../hosts/host';
import { SCOPE_KEYS } from '../hosts/hosts';
import { filesIn, headerGlobs, identityOf } from '../hosts/reading';
import { MAX_HAND_WRITTEN_UNITS } from '../limits';
import { type Place, PROJECT_LIST } from '../place';

/** A file with the markers of this list in it. It has a block, or a fault that keeps it from being touched. */
export interface Holder {
  /** With links resolved. */
  readonly path: string;
  readonly text: string;
  readonly block?: Block;
  readonly fault?: Fault;
}

/** Why a file cannot carry rules. */
export interface Obstacle extends Fault {
  /** The program that the file is left to. */
  readonly generator?: string;
}

/** What a project's block names in place of the list, if all that it holds comes from rule files. */
export const NAMED_FILES = 'the files named';

const OWN_NAME = new RegExp(`^${STEM}[.-]`);

/** By identity. A block is looked for wherever we could have put it, and wherever an agent would read it. */
export function findHolders(place: Place, slots: readonly Slot[], reads: readonly Read[]): Map<string, Holder> {
  const { world } = place;
  const { files, parser, paths } = world;
  const scoped = slots.flatMap((slot) => (slot.scoped ? filesIn(world, paths.dirname(slot.path), OWN_NAME, 0) : []));
  const holders = new Map<string, Holder>();
  for (const { path } of [...slots, ...scoped, ...reads.filter(({ later }) => !later)]) {
    const content = files.read(path, MAX_FILE_BYTES);
    if (typeof content === 'string') continue;
    const text = content.utf16 ?? content.text;
    const found = findBlock(parser, text);
    if (!found || place.objection(path) || (!isFault(found) && isForeign(place, found))) continue;
    const state = isFault(found) ? { fault: found } : content.validUtf8 ? { block: found } : { fault: NOT_UTF8 };
    if (!holders.has(identityOf(world, path)))
      holders.set(identityOf(world, path), { path: realOf(world, path), text, ...state });
  }
  return holders;
}

/** A header lies outside the block, so it is never rewritten. One whose scope was changed no longer does its job. */
export function withHeaderChecked(holder: Holder | undefined, header?: string): Holder | undefined {
  const scopeIn = (text: string): string => JSON.stringify(SCOPE_KEYS.map((key) => headerGlobs(text, key)));
  if (!holder || holder.fault || !header || scopeIn(holder.text) === scopeIn(header)) return holder;
  const cause =
    "has front matter that was edited by hand, and no longer gives its rules the list's scope. Change the paths in the list, or delete this file";
  return { ...holder, fault: { line: 0, cause } };
}

/** Why rules cannot go into a slot, if they cannot. */
export function faultOf(place: Place, world: World, { path, companion, hides }: Slot): Obstacle | undefined {
  const { files, parser, paths } = world;
  const cause = place.objection(path);
  if (cause) return { cause };
  const generator = generatorOf(world, place.root, path);
  if (generator && !keepsOtherText(generator))
    return { cause: `is left to ${generator}, which would overwrite it. Put the rules into its sources`, generator };
  const hidden = hides && !files.stat(path) && generatorOf(world, place.root, hides);
  if (hidden) return { cause: `would hide the file that ${hidden} generates` };
  const content = files.read(path, MAX_FILE_BYTES);
  if (typeof content === 'string' && content !== 'missing')
    return { cause: `cannot be changed: ${explain({ code: content })}` };
  if (typeof content !== 'string' && !content.validUtf8) return NOT_UTF8;
  const namesake = namesakeOf(world, path);
  if (namesake) return { cause: `is spelled ${namesake} here, which agents do not read. Rename it` };
  const inTheWay = paths
    .chain(paths.dirname(path))
    .find((folder) => (files.stat(folder)?.type ?? 'folder') !== 'folder');
  if (inTheWay) return { cause: `cannot be made, because ${inTheWay} is no folder` };
  const text = readText(world, path) ?? '';
  const stub = stubTarget(world, path, text);
  if (stub) return { cause: `holds only the name ${stub}, as git leaves a symlink that it cannot make` };
  const found = findBlock(parser, text);
  if (found && !isFault(found) && isForeign(place, found)) return { cause: `holds the rules of ${found.list}` };
  if (!isFault(found) && handWritten(parser, text).length > MAX_HAND_WRITTEN_UNITS)
    return {
      cause: `is past the limit of ${grouped(MAX_HAND_WRITTEN_UNITS)} characters for a file that carries rules. Shorten it`,
    };
  const refusal = companion && attempt(place, world, (draft) => companion.attach(draft, new Set()));
  if (refusal) return { cause: `cannot be used: ${refusal.replace(/\.$/, '')}` };
  return found ? undefined : obstacleIn(parser, text);
}

/** Why a step would be refused, if it would. */
export function attempt(place: Place, world: World, step: (draft: Draft) => void): string | undefined {
  const draft = new Draft(world);
  const refusal = draft.attempt(() => step(draft));
  const objected = draft.toPlan('').changes.find(({ path }) => place.objection(path));
  return refusal?.why ?? (objected && `${objected.path} ${place.objection(objected.path)}.`);
}

function isForeign({ scope }: Place, { list }: Block): boolean {
  return list !== undefined && [PROJECT_LIST, NAMED_FILES].includes(list) !== (scope === 'project');
}
