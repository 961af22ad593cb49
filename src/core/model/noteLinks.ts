import { findReferences, type Reference } from '../text/references';
import { isFile, type World } from './world';

export interface NoteLink extends Reference {
  /** The file that the link names, which may not exist. */
  readonly target: string;
}

/** The links in an index or a note that name a Markdown file on this machine. */
export function noteLinks(world: World, path: string, text: string): NoteLink[] {
  const { env, parser, paths } = world;
  const folder = paths.dirname(path);
  const resolve = (name: string): string =>
    name.startsWith('~/') ? paths.join(env.home, name.slice(2)) : paths.resolveWritten(folder, name);
  return (parser.run(findReferences, text)?.links ?? []).flatMap((link) => {
    if (/^[\w-]+\.md$/.test(link.text)) return [{ ...link, target: paths.child(folder, link.text) }];
    if (/^(?:[a-z][a-z\d+.-]+:|\/\/)/i.test(link.text)) return [];
    const readings = [link.text, plainName(link.text)].filter((name) => /\.md$/i.test(name)).map(resolve);
    const target =
      new Set(readings).size > 1 ? (readings.find((file) => isFile(world, file)) ?? readings[1]) : readings[0];
    return target ? [{ ...link, target }] : [];
  });
}

/** A link target for a note's name. */
export function linkTo(name: string): string {
  return name.replace(/[ ()<>#%"]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Without a fragment, a line number, percent-encoding, Markdown escapes and Windows separators. */
export function plainName(target: string): string {
  const name = target
    .replace(/#.*|:\d+(?:-\d+)?$/, '')
    .replace(/\\([_()])/g, '$1')
    .replaceAll('\\', '/');
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
