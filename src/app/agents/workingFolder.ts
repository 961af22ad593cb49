import { lookOnce } from '../lens';

/** The first of these that can be a project. An app with none open starts us in the home folder or at the root. */
export function projectAmong(folders: readonly (string | undefined)[]): string | undefined {
  const { env, files, paths } = lookOnce().world;
  const home = files.realPath(env.home);
  return folders.find(
    (folder) =>
      folder &&
      paths.isAbsolute(folder) &&
      files.stat(folder)?.type === 'folder' &&
      !paths.contains(files.realPath(folder), home),
  );
}
