import { archivedIn } from '../history/followed';
import type { Memory } from '../model/memory';
import { INDEX_NAME } from '../model/notes';
import { explain } from '../model/skips';
import { MAX_FILE_BYTES, realOf, type World } from '../model/world';
import { canName, isPortable } from './names';

/** The Markdown of one memory folder, by name with forward slashes. */
export type Texts = ReadonlyMap<string, string>;

/** By name, why a file takes no part: a clause that follows the name. */
export type LeftOut = Map<string, string>;

/** The index, the notes and the archive. `others` are names that may be written, or are expected. */
export function readFolder(
  world: World,
  memory: Memory,
  others: Iterable<string> = [],
): { texts: Texts; leftOut: LeftOut } {
  const { files, paths } = world;
  const real = realOf(world, memory.dir);
  const listed = listedIn(world, memory);
  const [texts, leftOut] = [new Map<string, string>(), new Map<string, string>()];
  const folded = new Set<string>();
  // A file, or a symlink that leads nowhere.
  const isInTheWay = (step: string): boolean => {
    const found = files.read(step, 0);
    return found !== 'folder' && found !== 'missing';
  };
  const readOne = (name: string): { text?: string; why?: string } => {
    const path = paths.join(memory.dir, name);
    const capital = listed.capitals.get(name);
    if (capital && !listed.names.has(name))
      return { why: `is spelled ${capital} here, which makes it no note. Rename it` };
    if (!isPortable(name) || !canName(paths, name)) return { why: 'has a name that not every system can hold' };
    const taken = { why: 'has a name that another file here takes' };
    // Where letter case does not count, a folder `A.MD` would be in the way of a note `a.md`.
    const clashes = (key: string): boolean => key.includes('.md/') || folded.size === folded.add(key).size;
    if (paths.platform !== 'linux' && clashes(name.normalize().toLowerCase())) return taken;
    if (realOf(world, path) !== paths.join(real, name)) return { why: 'is a symlink, or lies behind one' };
    const content = files.read(path, MAX_FILE_BYTES);
    if (content === 'missing') return paths.chain(paths.dirname(path)).some(isInTheWay) ? taken : {};
    if (typeof content === 'string') return { why: `cannot be read: ${explain({ code: content })}` };
    if (!listed.names.has(name)) return taken;
    return content.validUtf8 ? { text: content.text } : { why: 'is not valid UTF-8' };
  };
  for (const name of new Set([...listed.names, ...listed.capitals.keys(), ...others])) {
    const { text, why } = readOne(name);
    if (why) leftOut.set(name, why);
    else if (text !== undefined) texts.set(name, text);
  }
  for (const { path, fault } of memory.unlisted)
    leftOut.set(`${paths.relative(memory.dir, path) || '.'}/`, `cannot be listed: ${explain({ code: fault })}`);
  return { texts, leftOut };
}

/** `capitals` are files such as `a.MD`, by the name that would make them notes. */
function listedIn(world: World, memory: Memory): { names: Set<string>; capitals: Map<string, string> } {
  const { files, paths } = world;
  const all = [{ name: INDEX_NAME }, ...memory.noteFiles, ...archivedIn(world, memory)].map(({ name }) => name);
  const present = [...new Set(all.map((name) => name.replace(/[^/]*$/, '')))].flatMap((folder) =>
    files.list(paths.resolve(memory.dir, folder)).entries.map(({ name }) => folder + name),
  );
  const known = new Set(present);
  const capitals = present.filter((name) => /\.md$/i.test(name) && !name.endsWith('.md'));
  return {
    names: new Set(all.filter((name) => known.has(name))),
    capitals: new Map(capitals.map((name) => [name.replace(/\.md$/i, '.md'), name])),
  };
}

/** Those of git, as against an example of them in a code block. */
export function hasConflictMarkers(text: string | undefined): boolean {
  if (!text?.includes('<<<<<<<')) return false;
  const prose = text.replace(/^(```|~~~)[\s\S]*?^\1/gm, '');
  return /^\uFEFF?<{7}(?: |\r?$)/m.test(prose) && /^>{7}(?: |\r?$)/m.test(prose);
}

export const HAS_MARKERS = 'has conflict markers';
