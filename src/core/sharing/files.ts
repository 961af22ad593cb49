import type { FolderTree } from '../model/folderTree';
import type { Memory } from '../model/memory';
import { explain } from '../model/skips';
import type { World } from '../model/world';
import { FolderReader, NO_PORTABLE_NAME } from './folderReader';
import { isPortable, isVisibleMarkdown } from './names';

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
  const { paths } = world;
  const reader = new FolderReader(world, memory.dir);
  const { tree } = reader;
  const listed = sortOut(tree);
  const [texts, leftOut] = [new Map<string, string>(), new Map<string, string>()];
  const readOne = (name: string): { text?: string; why?: string } => {
    const capital = listed.capitals.get(name);
    if (capital && !listed.names.has(name))
      return { why: `is spelled ${capital} here, which makes it no note. Rename it` };
    if (!isPortable(name)) return { why: NO_PORTABLE_NAME };
    const { content, why } = reader.read(name);
    return content?.validUtf8 === false ? { why: 'is not valid UTF-8' } : { text: content?.text, why };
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

/** Those of git, as against an example of them in a code block. */
export function hasConflictMarkers(text: string | undefined): boolean {
  if (!text?.includes('<<<<<<<')) return false;
  const prose = text.replace(/^(```|~~~)[\s\S]*?^\1/gm, '');
  return /^\uFEFF?<{7}(?: |\r?$)/m.test(prose) && /^>{7}(?: |\r?$)/m.test(prose);
}

export const HAS_MARKERS = 'has conflict markers';
