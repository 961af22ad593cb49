import { importsInText, resolveImport } from '../../model/importSyntax';
import { byName, isFile, isFolder, readText, realOf, type World } from '../../model/world';
import { findHeader } from '../../text/frontMatter';
import { oneLine } from '../../text/lines';
import type { Parser } from '../../text/parser';
import { findReferences } from '../../text/references';
import { valuesIn } from '../listSyntax';
import type { Read, View } from './host';

const MAX_DEPTH = 5;

/** Equal for every path to one file, through symlinks and hard links. */
export function identityOf(world: World, path: string): string {
  return world.files.stat(path)?.inode ?? world.paths.key(realOf(world, path));
}

export function present(world: World, ...paths: string[]): Read[] {
  return paths.filter((path) => isFile(world, path)).map((path) => ({ path }));
}

/** For a host that takes the first of some files, and ignores the rest. */
export function firstPresent(world: World, ...paths: string[]): Read[] {
  return present(world, ...paths).slice(0, 1);
}

/** For a host that reads down to the folder it starts in: what each nested folder adds. */
export function inNested(view: View, startingIn: (view: View, start: string) => Read[]): Read[] {
  return view.nested
    .flatMap((folder) => startingIn(view, folder).filter(({ path }) => view.world.paths.dirname(path) === folder))
    .map((read) => ({ ...read, later: true }));
}

export function filesIn(world: World, folder: string, name: RegExp, depth = MAX_DEPTH): Read[] {
  return world.files
    .list(folder)
    .entries.toSorted(byName)
    .flatMap((entry) => {
      const path = world.paths.child(folder, entry.name);
      if (entry.type === 'folder') return depth > 0 ? filesIn(world, path, name, depth - 1) : [];
      return name.test(entry.name) && !isFolder(world, path) ? present(world, path) : [];
    });
}

/** The files that these import with `@path`, each once. */
export function importsOf(world: World, reads: readonly Read[], seen = new Set<string>(), depth = MAX_DEPTH): Read[] {
  return reads.flatMap(({ path }) => {
    const text = depth > 0 ? (readText(world, path) ?? '') : '';
    const fresh = importedNames(world.parser, text)
      .flatMap((name) => present(world, resolveImport(world, path, name)))
      .filter((read) => !seen.has(read.path) && seen.add(read.path));
    return [...fresh, ...importsOf(world, fresh, seen, depth - 1)];
  });
}

function importedNames(parser: Parser, text: string): string[] {
  return parser.remember(importedNames, text, () => {
    const mentions = text.includes('@') ? (parser.run(findReferences, text)?.mentions ?? []) : [];
    return [...new Set(mentions.flatMap((mention) => importsInText(mention.text)))];
  });
}

/** A field of a rule file's front matter, on one line. Cursor's is not YAML, so no parser would take it. */
export function headerField(text: string, key: string): string | undefined {
  const { start = 0, end = 0 } = findHeader(text)?.yaml ?? {};
  const lines = text.slice(start, end).split(/\r?\n/);
  const first = lines.findIndex((line) => line.startsWith(`${key}:`));
  if (first < 0) return undefined;
  const next = lines.findIndex((line, at) => at > first && /^[^\s#\]-]/.test(line));
  const parts = lines.slice(first, next < 0 ? undefined : next).map((line, at) => {
    const value = (at === 0 ? line.slice(key.length + 1) : line).trim();
    // Words keep a `#`, since it is no comment to Cursor.
    const bare = key === 'description' ? value : value.replace(/(?:^|\s)#.*/, '');
    return at === 0 ? bare.replace(/^[>|][+-]?$/, '') : bare.replace(/^-\s/, ', ');
  });
  const value = oneLine(parts.join(' ')).replace(/^, /, '').replaceAll(' , ', ', ');
  return value.replace(/^(["'])([^"']*)\1$/, '$2').replace(/^true$/i, 'true') || undefined;
}

/** The globs of such a field, whether it is a list or a string with commas. */
export function headerGlobs(text: string, key: string): string[] {
  return valuesIn(headerField(text, key)?.replace(/^\[(.*)\]$/, '$1') ?? '');
}

/** For a host that matches a glob without a slash at the top alone, where the list would at any depth. */
export function anchoredGlobs(text: string, key: string): string[] {
  return headerGlobs(text, key).map((glob) => (glob.includes('/') ? glob : `/${glob}`));
}

export function withScope(world: World, reads: readonly Read[], isScoped: (text: string) => boolean): Read[] {
  return reads.map((read) => ({ ...read, scoped: isScoped(readText(world, read.path) ?? '') }));
}
