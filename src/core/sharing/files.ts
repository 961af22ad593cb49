import { type FolderTree, listTree } from '../model/folderTree';
import type { Memory } from '../model/memory';
import { explain } from '../model/skips';
import { MAX_FILE_BYTES, realOf, type World } from '../model/world';
import { canName, isPortable, partsOf } from './names';

/** The Markdown of one memory folder, by name with forward slashes. */
export type Texts = ReadonlyMap<string, string>;

/** By name, why a file takes no part: a clause that follows the name. */
export type LeftOut = Map<string, string>;

export interface FolderTexts {
  /** The indexes at every depth, the notes and the archive. */
  readonly texts: Texts;
  readonly leftOut: LeftOut;
  /** The folder's remaining files: those that are not Markdown, and hidden ones. */
  readonly others: readonly string[];
}

/** `expected` are names that may be written, or that the folder once had. */
export function readFolder(world: World, memory: Memory, expected: Iterable<string> = []): FolderTexts {
  const { files, paths } = world;
  const real = realOf(world, memory.dir);
  const tree = listTree(world, memory.dir);
  const listed = sortOut(tree);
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
  for (const name of new Set([...listed.names, ...listed.capitals.keys(), ...expected])) {
    const { text, why } = readOne(name);
    if (why) leftOut.set(name, why);
    else if (text !== undefined) texts.set(name, text);
  }
  const unlisted = memory.unlisted.map(({ path, fault }) => ({ name: paths.relative(memory.dir, path), fault }));
  for (const { name, fault } of [...unlisted, ...tree.unlisted])
    leftOut.set(`${name || '.'}/`, `cannot be listed: ${explain({ code: fault })}`);
  return { texts, leftOut, others: listed.others };
}

interface Listed {
  readonly names: ReadonlySet<string>;
  /** Files such as `a.MD`, by the name that would make them notes. */
  readonly capitals: ReadonlyMap<string, string>;
  readonly others: readonly string[];
}

function sortOut({ files }: FolderTree): Listed {
  const present = files.map(({ name }) => name);
  const markdown = present.filter(isVisibleMarkdown);
  const capitals = markdown.filter((name) => !name.endsWith('.md'));
  return {
    names: new Set(markdown.filter((name) => name.endsWith('.md'))),
    capitals: new Map(capitals.map((name) => [name.replace(/\.md$/i, '.md'), name])),
    others: present.filter((name) => !isVisibleMarkdown(name)),
  };
}

function isVisibleMarkdown(name: string): boolean {
  return /\.md$/i.test(name) && !partsOf(name).some((part) => part.startsWith('.'));
}

/** Those of git, as against an example of them in a code block. */
export function hasConflictMarkers(text: string | undefined): boolean {
  if (!text?.includes('<<<<<<<')) return false;
  const prose = text.replace(/^(```|~~~)[\s\S]*?^\1/gm, '');
  return /^\uFEFF?<{7}(?: |\r?$)/m.test(prose) && /^>{7}(?: |\r?$)/m.test(prose);
}

export const HAS_MARKERS = 'has conflict markers';
