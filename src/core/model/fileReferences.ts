// Reads every way in which a file of memory or of instructions names another file.
import { findHeader } from '../text/frontMatter';
import { findReferences, type Reference } from '../text/references';
import type { Memory } from './memory';
import { fileLinks, pathFrom, plainName } from './noteLinks';
import { ARCHIVE_NAME, findNamedNote } from './notes';
import { isFile, type World } from './world';

/** Where a text stands. */
export interface Location {
  readonly path: string;
  /** The memory that holds the file, among its notes or in its archive. */
  readonly memory?: Memory;
  /** An agent works in this folder, so it also follows a link from there. */
  readonly projectRoot?: string;
  /** Without it, a name such as `shop:db` leads to no note. */
  readonly otherMemories?: OtherMemories;
}

/** A memory folder, and what it is called in front of one of its notes. */
export interface NamedMemory {
  readonly name: string;
  readonly dir: string;
}

export interface OtherMemories {
  /** Two projects can have one name. */
  named(name: string): readonly Memory[];
  holding(path: string): NamedMemory | undefined;
}

export interface FileReference extends Reference {
  /** `[title](x.md)`, `[[x]]`, a bare `x.md`, a value of a key such as `supersedes`, or `@x.md`. */
  readonly form: 'link' | 'wiki' | 'name' | 'field' | 'import';
  /** A path may lead to a file that does not exist. A name that no note has leads to none. */
  readonly target?: string;
  /** Set if it leads there only by a second reading, such as from the top of the project. */
  readonly isLoose?: boolean;
  /** The end of the folder's own path, or all of it, where that stands in front of a bare name. */
  readonly lead?: string;
}

type Resolved = Pick<FileReference, 'target' | 'isLoose'>;

const RELATION = /^[ \t]*(?:relate\w*|supersede\w*|see[_-]also|links?):(.*(?:\r?\n[ \t]*- .*)*)/dgm;
const FIELD_VALUE =
  /(?:[\p{L}\p{N}][\p{L}\p{N}_.-]{0,255}:(?=[^\s/]))?(?:(?:~|\.\.?|\.archive)\/|[\p{L}\p{N}])[\p{L}\p{N}_./%-]*/gu;
/** A note of another project, such as `shop:db`. */
export const QUALIFIED_NAME = /^([\p{L}\p{N}][\p{L}\p{N}_.-]*):([^\s/].*)$/u;
const IS_PATH = /^(?:~|\.\.?)?\//;

/** All but imports, in the order of the text. Which references there are depends on the text alone. */
export function fileReferences(world: World, location: Location, text: string): FileReference[] {
  const { parser, paths } = world;
  const { path, projectRoot } = location;
  const { links = [], wikiLinks = [], fileNames, quotedNames } = parser.run(findReferences, text) ?? {};
  const targets = new Set([...links, ...wikiLinks].flatMap(({ start, end }) => [start, -end]));
  // Earlier releases left the links of an archived note as they were.
  const otherFolders = [unarchivedFolder(world, location), projectRoot].flatMap((other) => other ?? []);
  const folder = paths.dirname(path);
  const byName = (form: 'wiki' | 'field', names: readonly Reference[]): FileReference[] =>
    names.map((name) => ({ ...name, form, ...resolveName(world, location, name.text) }));
  return [
    ...fileLinks(world, path, text, otherFolders).map((link): FileReference => ({ ...link, form: 'link' })),
    ...byName('wiki', wikiLinks),
    ...parser
      .remember(fileReferences, text, () => [...(quotedNames?.() ?? []), ...(fileNames?.() ?? [])])
      .filter(({ start, end }) => !targets.has(start) && !targets.has(-end))
      .map((name) => bareName(world, location, folder, name)),
    ...byName('field', relations(text)),
  ].sort((a, b) => a.start - b.start);
}

/**
 * The note that a `[[link]]` or a field names. Among archived notes a name means an archived one first, and elsewhere
 * it means one only with `.archive/` in front. A note of another memory is named by its path, or as `shop:db`.
 */
export function resolveName(world: World, location: Location, name: string): Resolved {
  const { path, memory } = location;
  if (IS_PATH.test(name)) {
    const target = pathFrom(world, world.paths.dirname(path), plainName(name).replace(/(?:\.md)?$/i, '.md'));
    return isFile(world, target) ? { target } : {};
  }
  const elsewhere = inOtherMemory(world, location, name);
  if (elsewhere || !memory) return elsewhere ?? {};
  const find = ({ notes }: Memory, wanted = name): string | undefined => findNamedNote(notes, wanted)?.path;
  if (name.startsWith(`${ARCHIVE_NAME}/`)) return { target: find(memory.archive, name.slice(ARCHIVE_NAME.length + 1)) };
  if (unarchivedFolder(world, location)) return { target: find(memory.archive) ?? find(memory) };
  const target = find(memory);
  return target ? { target } : { target: find(memory.archive), isLoose: true };
}

function inOtherMemory(world: World, { memory, otherMemories }: Location, name: string): Resolved | undefined {
  const [, owner, note] = (otherMemories && QUALIFIED_NAME.exec(name)) ?? [];
  if (!owner || !note) return undefined;
  const [found, rival] = (otherMemories?.named(owner) ?? [])
    .filter(({ dir }) => dir !== memory?.dir)
    .map((other) => resolveName(world, { path: other.indexPath, memory: other }, plainName(note)))
    .filter(({ target }) => target !== undefined);
  return rival ? undefined : found;
}

/** The folder that an archived file came from. Undefined for any other file. */
export function unarchivedFolder({ paths }: World, { path, memory }: Location): string | undefined {
  if (!memory || !path.includes(ARCHIVE_NAME)) return undefined;
  const archive = paths.join(memory.dir, ARCHIVE_NAME);
  return paths.isBelow(archive, path)
    ? paths.join(memory.dir, paths.relative(archive, paths.dirname(path)))
    : undefined;
}

/** A bare name in an archived note still counts from the note's old folder, unless it is a path or the archive has such a file. */
function bareName(world: World, location: Location, folder: string, name: Reference): FileReference {
  const own = inFolder(world, folder, name);
  const former = unarchivedFolder(world, location);
  return former && !IS_PATH.test(name.text) && !isFile(world, own.target) ? inFolder(world, former, name) : own;
}

function inFolder(world: World, folder: string, name: Reference): FileReference & { target: string } {
  const lead = leadOf(world, folder, name.text);
  const text = name.text.slice(lead.length);
  return { ...name, start: name.start + lead.length, text, lead, form: 'name', target: pathFrom(world, folder, text) };
}

/** The start of a bare name that is the end of its folder's path, or all of it. */
export function leadOf({ env, paths }: World, folder: string, name: string): string {
  const last = `${paths.basename(folder)}/`;
  const lead = name.includes(last) ? name.slice(0, name.lastIndexOf(last) + last.length) : '';
  const full = lead.replace(/^~/, () => paths.withSlashes(env.home));
  return `${paths.withSlashes(folder)}/`.endsWith(`/${full.replace(/^\.?\//, '')}`) ? lead : '';
}

function relations(text: string): Reference[] {
  const { start = 0, end = 0 } = findHeader(text)?.yaml ?? {};
  return [...text.slice(start, end).matchAll(RELATION)].flatMap(({ 1: value = '', indices }) =>
    [...value.matchAll(FIELD_VALUE)].map(({ 0: name, index }) => {
      const at = start + (indices?.[1]?.[0] ?? 0) + index;
      return { start: at, end: at + name.length, text: name };
    }),
  );
}
