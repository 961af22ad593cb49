import { isFile, type World } from './world';

/** The name that a file holds in place of being a link to it, as git leaves a symlink that it cannot make. */
export function stubTarget(world: World, path: string, text: string): string | undefined {
  const { paths } = world;
  const name = text.length < 300 ? text.trim() : '';
  const target = /^[\w./-]+\.mdc?$/i.test(name) && paths.resolveWritten(paths.dirname(path), name);
  return target && target !== path && isFile(world, target) ? name : undefined;
}
