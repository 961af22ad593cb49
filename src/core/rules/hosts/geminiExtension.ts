import { isFile, type World } from '../../model/world';

const MANIFEST = 'gemini-extension.json';

/** Such a file goes to everyone who installs the extension, and not only to those who work on it. */
export function isOfGeminiExtension(world: World, path: string): boolean {
  const { paths } = world;
  return paths.basename(path) === 'GEMINI.md' && isFile(world, paths.join(paths.dirname(path), MANIFEST));
}
