import { findReferences, mayHaveLinks, type Reference } from '../text/references';
import type { World } from './world';

/** A drive's letter is no scheme, and nor is a file's name before a line number. */
const NOT_LOCAL = /^(?:(?![^:]*\.\w+:\d)[a-z][a-z\d+.-]+:|\/\/|[#?])/i;
const PLAIN_NOTE_NAME = /^[\w-]+\.md$/;
/** What may follow the path in a link: a fragment, a query or a line number. */
export const LINK_SUFFIX = /[#?].*|:\d+(?:-\d+)?$/;

export interface FileLink extends Reference {
  /** The file or folder that the link names, which may not exist. */
  readonly target: string;
  /** Set if the link leads nowhere from its own folder, but does from one of the others that were tried. */
  readonly isLoose?: boolean;
}

/** The links to files and folders on this machine. The disk is asked only about a link that can be read in several ways. */
export function fileLinks(world: World, path: string, text: string, otherFolders: readonly string[] = []): FileLink[] {
  return writtenLinks(world, path, text).map((written) => {
    const isClear = written.names.length === 1 && otherFolders.length === 0;
    return (isClear ? undefined : livingLink(world, written, otherFolders)) ?? written.link;
  });
}

interface WrittenLink {
  /** With its usual reading. */
  readonly link: FileLink;
  readonly folder: string;
  /** The ways to read its path, the usual one first. */
  readonly names: readonly string[];
}

/** Asks the disk nothing. */
export function writtenLinks(world: World, path: string, text: string): WrittenLink[] {
  const { parser, paths } = world;
  if (!mayHaveLinks(text)) return [];
  const folder = paths.dirname(path);
  return (parser.run(findReferences, text)?.links ?? []).flatMap(({ start, end, text: written }) => {
    const isPlain = PLAIN_NOTE_NAME.test(written);
    if (!isPlain && NOT_LOCAL.test(written)) return [];
    const name = isPlain ? written : plainName(written);
    const target = isPlain ? paths.child(folder, name) : pathFrom(world, folder, name);
    return { link: { start, end, text: written, target }, folder, names: name === written ? [name] : [name, written] };
  });
}

/** The link in the first reading that leads to something. Undefined if none does. */
export function livingLink(
  world: World,
  { link, folder, names }: WrittenLink,
  otherFolders: readonly string[],
): FileLink | undefined {
  const { files, paths } = world;
  if (files.stat(link.target)) return link;
  const exists = (reading: string): boolean => files.stat(reading) !== undefined;
  const own = names
    .slice(1)
    .map((name) => pathFrom(world, folder, name))
    .find(exists);
  if (own) return { ...link, target: own };
  const loose = otherFolders.flatMap((other) => names.map((name) => paths.join(other, name))).find(exists);
  return loose === undefined ? undefined : { ...link, target: loose, isLoose: true };
}

/** Where a path leads that stands in a file of `folder`. */
export function pathFrom({ env, paths }: World, folder: string, name: string): string {
  return name.startsWith('~/') ? paths.join(env.home, name.slice(2)) : paths.resolveWritten(folder, name);
}

/** A link's path without its suffix, percent-encoding, Markdown escapes and Windows separators. */
export function plainName(target: string): string {
  const name = target
    .replace(LINK_SUFFIX, '')
    .replace(/\\([_()])/g, '$1')
    .replaceAll('\\', '/');
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The links in an index or a note that name a Markdown file on this machine. */
export function noteLinks(world: World, path: string, text: string): FileLink[] {
  return fileLinks(world, path, text).filter(({ target }) => /\.md$/i.test(target));
}

/** A link target for a note's name. */
export function linkTo(name: string): string {
  return name.replace(/[ ()<>#%"?]/g, percentEncoded);
}

/** For a mark of ASCII. `encodeURIComponent` would leave some as they are, such as brackets. */
export function percentEncoded(mark: string): string {
  return `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
}
