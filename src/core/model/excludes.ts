import picomatch from 'picomatch/posix';
import type { World } from './world';

/** Finds the `claudeMdExcludes` pattern that matches a path, if one does. */
export type Excluder = (path: string) => string | undefined;

export function excluder(world: World, patterns: readonly string[]): Excluder {
  const { parser, paths } = world;
  const matchers = new Map(
    patterns
      .filter((pattern) => pattern !== '')
      .map((pattern) => [
        pattern,
        parser.withGlobs([pattern], () => picomatch(spellings(world, pattern), { dot: true })),
      ]),
  );
  return (path) => {
    for (const [pattern, matches] of matchers) {
      const result = parser.withGlobs([pattern], () => matches?.(paths.withSlashes(path)));
      if (result) return pattern;
      if (result === undefined) matchers.delete(pattern);
    }
    return undefined;
  };
}

/** An absolute pattern also applies under the real path of its fixed leading folders. */
function spellings({ files, paths }: World, written: string): string[] {
  const pattern = written.replaceAll('\\', '/');
  if (!/^\/(?!\/)/.test(pattern)) return [pattern];
  const folder = paths.dirname(pattern.replace(/[*?{[].*/s, ''));
  return [pattern, paths.withSlashes(files.realPath(folder)) + pattern.slice(folder.length)];
}
