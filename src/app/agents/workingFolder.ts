import { isFolder, type World } from '../../core/model/world';

/** Those of the folders that can be a project. An app with none open starts us in the home folder or at the root. */
export function projectsAmong(world: World, folders: readonly string[]): string[] {
  const { env, files, paths } = world;
  const home = files.realPath(env.home);
  return folders.filter(
    (folder) => paths.isAbsolute(folder) && isFolder(world, folder) && !paths.contains(files.realPath(folder), home),
  );
}

/** Follows a client from project to project, by the folders that it has open. */
export class WorkingFolders {
  private firstRoots?: readonly string[];

  /** `start` is the project that the server was started in. */
  constructor(private readonly start: string | undefined) {}

  /** The start counts until the client first names its folders, and then for as long as the one around it is open. */
  among(world: World, roots: readonly string[]): string[] {
    const { files, paths } = world;
    const { start } = this;
    if (roots.length > 0) this.firstRoots ??= roots;
    const holdsStart = (root: string): boolean =>
      start !== undefined && roots.includes(root) && paths.contains(files.realPath(root), files.realPath(start));
    if (start !== undefined && (this.firstRoots?.some(holdsStart) ?? true)) return [start];
    return projectsAmong(world, roots);
  }
}
