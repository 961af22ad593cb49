import { readText, type World } from '../model/world';
import { launcherPath } from './launcher';

/** The folder of a copy of the command is named by its version and a hash. */
export const COPY_NAME = /(\d+\.\d+\.\d+)-[\da-f]{12}(?=[/\\]memlens\.js|$)/;

/** The launcher's text, unless there is none or the Node.js that it was given is gone. */
export function workingLauncher(world: World): string | undefined {
  const launcher = readText(world, launcherPath(world));
  const node = /^(?:set ")?node='?(.*)['"]\r?$/m.exec(launcher ?? '')?.[1];
  const isThere = node !== undefined && world.files.stat(node.replaceAll("'\\''", "'").replaceAll('%%', '%'));
  return isThere ? launcher : undefined;
}

/** Whether there is a copy, and it is older than this version or the Node.js that it was given is gone. */
export function isProgramOutdated(world: World, version: string): boolean {
  const { files, paths } = world;
  const launcher = launcherPath(world);
  if (!files.stat(launcher)) return false;
  const [installed] = files
    .list(paths.dirname(launcher))
    .entries.flatMap(({ name }) => COPY_NAME.exec(name)?.[1] ?? []);
  if (installed === undefined) return false;
  return installed === version
    ? workingLauncher(world) === undefined
    : installed.localeCompare(version, 'en', { numeric: true }) < 0;
}
