import { isFolder, type World } from '../../core/model/world';

/** The first of these that can be a project. An app with none open starts us in the home folder or at the root. */
export function projectAmong(world: World, folders: readonly (string | undefined)[]): string | undefined {
  const { env, files, paths } = world;
  const home = files.realPath(env.home);
  return folders.find(
    (folder) =>
      folder && paths.isAbsolute(folder) && isFolder(world, folder) && !paths.contains(files.realPath(folder), home),
  );
}
