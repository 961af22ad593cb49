import { findConfig } from '../model/config';
import { findCheckout, slugOf } from '../model/locations';
import { realOf, type World } from '../model/world';

/** The folder in which the conversations of one folder under `projects/` started. */
export type StartIn = (folder: string) => string | undefined;

/** A transcript lies under the slug of its own start, which for a subfolder or a worktree is not that of the project. */
export function foldersOfProject(world: World, startIn: StartIn, slug: string): string[] {
  const isOurs = (start?: string): boolean =>
    start !== undefined && world.paths.isAbsolute(start) && slugOf(findCheckout(world, start).projectRoot) === slug;
  return allFolders(world).filter((folder) => world.paths.basename(folder) === slug || isOurs(startIn(folder)));
}

/** The folders whose conversations may have had a memory folder. One that a setting names can be any project's. */
export function foldersOfMemory(world: World, startIn: StartIn, dir: string): string[] {
  const { paths } = world;
  const config = findConfig(world);
  const parent = paths.dirname(dir);
  if (paths.same(paths.dirname(parent), config.projectsDir))
    return foldersOfProject(world, startIn, paths.basename(parent));
  const dotClaude = paths.dirname(parent);
  if (paths.basename(dotClaude) !== '.claude' || paths.same(dotClaude, config.dir)) return allFolders(world);
  return foldersOfProject(world, startIn, slugOf(findCheckout(world, paths.dirname(dotClaude)).projectRoot));
}

/** The folders whose conversations most likely wrote these files: those of the projects that the files belong to. */
export function foldersOfWriters(world: World, startIn: StartIn, files: readonly string[]): string[] {
  const slugFor = (path: string): string =>
    slugAround(world, path) ?? slugOf(findCheckout(world, world.paths.dirname(path)).projectRoot);
  const slugs = new Set(files.map(slugFor));
  return [...new Set([...slugs].flatMap((slug) => foldersOfProject(world, startIn, slug)))];
}

/** The name of the folder under `projects/` that holds a real path, if one does. */
export function slugAround(world: World, path: string): string | undefined {
  const projectsDir = realOf(world, findConfig(world).projectsDir);
  return world.paths.isBelow(projectsDir, path) ? world.paths.relative(projectsDir, path).split('/')[0] : undefined;
}

export function allFolders(world: World): string[] {
  const { projectsDir } = findConfig(world);
  return world.files.list(projectsDir).entries.map(({ name }) => world.paths.child(projectsDir, name));
}
