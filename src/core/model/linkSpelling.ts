// Spells a path to a new target, or from a new place, in the manner of the one that it replaces.
import type { ImportLink } from './importLinks';
import { spellImport } from './importSyntax';
import { displayPath } from './locations';
import { type FileLink, LINK_SUFFIX, linkTo, plainName } from './noteLinks';
import { ARCHIVE_NAME } from './notes';
import { realOf, type World } from './world';

export function isAbsolutePath(written: string): boolean {
  return /^(?:~?[/\\]|[a-z]:[/\\])/i.test(written);
}

/** The path from `folder` to `target`. It starts at the home folder, at the root or with `./` if `written` does. */
export function spellPath(world: World, written: string, folder: string, target: string): string {
  const { paths } = world;
  if (isAbsolutePath(written))
    return paths.spellAbsolute(written.startsWith('~') ? displayPath(world, target) : target, written);
  const name = paths.relative(folder, target) || '.';
  // In and around the archive even `./../a.md` keeps its dot, so that a restore gives the same bytes back.
  const isArchived = [folder, target].some((path) => paths.withSlashes(path).split('/').includes(ARCHIVE_NAME));
  const takesDot = !/^\.\.?(?:\/|$)/.test(name) || isArchived || written.startsWith('./../');
  return written.startsWith('./') && takesDot && !isAbsolutePath(name) ? `./${name}` : name;
}

/** The text that takes the place of `link` in the file `holder`. Its suffix stays, and so does the encoding of each name. */
export function spellLink(
  world: World,
  link: Pick<FileLink, 'text' | 'target'>,
  holder: string,
  target: string,
): string {
  const { paths } = world;
  const isLiteral = link.text.endsWith(paths.basename(link.target)) && /[#?%]/.test(paths.basename(link.target));
  const suffix = isLiteral ? '' : (LINK_SUFFIX.exec(link.text)?.[0] ?? '');
  const written = link.text.slice(0, link.text.length - suffix.length);
  const spellings = new Map(written.split('/').map((part) => [isLiteral ? part : plainName(part), part]));
  const parts = spellPath(world, written, paths.dirname(holder), target).split('/');
  return (
    parts.map((part) => spellings.get(part) ?? linkTo(part)).join('/') + (written.endsWith('/') ? '/' : '') + suffix
  );
}

/** The text that takes the place of the path after an `@` in the file `holder`. */
export function spellImportLink(world: World, link: Pick<ImportLink, 'text'>, holder: string, target: string): string {
  return spellImport(spellPath(world, link.text, world.paths.dirname(realOf(world, holder)), target)).slice(1);
}
