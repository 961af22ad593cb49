import { expandAll } from '../model/rulePaths';

/** A glob from the top of the project, in the plain spelling that every host reads alike. */
export interface Glob {
  readonly pattern: string;
  readonly negated: boolean;
}

/**
 * The list's globs follow gitignore: one without a slash matches at any depth, and a folder takes in all below it.
 * Other hosts match whole paths and split at commas, so both are spelled out, and so are braces.
 */
export function portable(globs: readonly string[]): Glob[] {
  const written = expandAll(globs).flatMap((glob) => {
    const bare = glob.replace(/^!/, '').replace(/^\.\//, '/');
    const name = bare.replace(/\/$/, '');
    const path = name.includes('/') ? name.replace(/^\//, '') : `**/${name}`;
    const patterns = spellings(path, bare.endsWith('/'));
    if (!glob.startsWith('!')) return patterns;
    // Nothing can be excepted from a folder that matches as a whole, so the folder is excepted too.
    return patterns.flatMap((pattern) => [`!${pattern.replace(/\/\*\*\/\*$/, '')}`, `!${pattern}`]);
  });
  const all = written.every((glob) => glob.startsWith('!')) ? ['**/*', ...written] : written;
  return [...new Set(all)].map((glob) => ({ pattern: glob.replace(/^!/, ''), negated: glob.startsWith('!') }));
}

/** Whether the globs leave any file out. */
export function narrows(globs: readonly string[] = []): boolean {
  const all = portable(globs);
  return all.some(({ negated }) => negated) || !all.some(({ pattern }) => pattern === '**/*');
}

/** For a host that takes one string. It has no way to except files, so the rule's words do that. */
export function commaList(globs: readonly Glob[]): string {
  return globs
    .filter(({ negated }) => !negated)
    .map(({ pattern }) => pattern.replace(/[,#:"'{}\s]|(?<=--)-/g, '?'))
    .join(',');
}

function spellings(path: string, isFolder: boolean): string[] {
  // Claude Code drops a last `/**`, which would leave a name that matches at any depth.
  const below = `${path.replace(/(?:^|\/)\*\*(?:\/\*\*?)?$|\/\*$/, '')}/**/*`.replace(/^\//, '');
  if (isFolder || /(?:^|\/)\*\*?$/.test(path)) return [path === '*' ? '**/*' : below];
  return /[^/]\.[^/]+$/.test(path) ? [path] : [path, below];
}
