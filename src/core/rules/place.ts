import { findCheckout } from '../model/locations';
import { dataDir } from '../model/ownData';
import { isFile, realOf, type World } from '../model/world';

const FOLDER = '.memlens';
const LIST_NAME = 'rules.md';
export const PROJECT_LIST = `${FOLDER}/${LIST_NAME}`;
const GLOBAL_LIST = `~/${PROJECT_LIST}`;

/** A rule list, and the part of the disk that its rules may go to. */
export interface Place {
  readonly world: World;
  readonly scope: 'project' | 'global';
  /** The top of the project, or the home folder. */
  readonly root: string;
  readonly listPath: string;
  /** How a block's stamp names the list. */
  readonly listName: string;
  readonly recordPath: string;
  /** Why this list has no business with a file, as words to follow the file's name. */
  objection(path: string): string | undefined;
}

export function globalPlace(world: World): Place {
  const { env, files, paths } = world;
  const objection = (path: string): string | undefined => {
    const real = realOf(world, path);
    const folder = paths.dirname(real);
    // An agent's own folder is often a repository, of dotfiles.
    const isLink = !paths.same(folder, realOf(world, paths.dirname(path)));
    const intoProject =
      /^(?:AGENTS|CLAUDE|GEMINI)\.md$/.test(paths.basename(real)) &&
      !paths.contains(folder, files.realPath(env.home)) &&
      (isLink ? isTop(world, folder) : isFile(world, paths.join(folder, PROJECT_LIST)));
    return intoProject
      ? `is ${isLink ? `a link to ${real}` : 'in a project'}, and rules for everywhere never enter a project's file`
      : undefined;
  };
  return {
    world,
    scope: 'global',
    root: env.home,
    listName: GLOBAL_LIST,
    objection,
    ...ownFiles(world, dataDir(world)),
  };
}

/** The paths of the lists that exist for a start. */
export function ruleListsOf(world: World, start: string): string[] {
  const paths = [globalPlace(world), projectPlace(world, start)].flatMap((place) => place?.listPath ?? []);
  return paths.filter((path) => isFile(world, path));
}

/** Undefined in the home folder and above it, where a project's files would be every project's. */
export function projectPlace(world: World, start: string): Place | undefined {
  const { env, files, paths } = world;
  const cwd = files.realPath(start);
  const isProject = (folder: string): boolean =>
    !paths.contains(folder, files.realPath(env.home)) &&
    !paths.same(realOf(world, paths.join(folder, FOLDER)), realOf(world, dataDir(world)));
  const listed = paths
    .chain(cwd)
    .findLast((folder) => isProject(folder) && isFile(world, paths.join(folder, PROJECT_LIST)));
  const root = [findCheckout(world, cwd).gitRoot, listed, cwd].find((folder) => folder && isProject(folder));
  if (!root) return undefined;
  const own = ownFiles(world, paths.join(root, FOLDER));
  const objection = (path: string): string | undefined => {
    const real = realOf(world, path);
    const other = paths
      .chain(paths.dirname(real))
      .find((folder) => paths.isBelow(root, folder) && isTop(world, folder));
    if (!paths.contains(root, real) || paths.contains(paths.join(root, '.git'), real))
      return `leads out of the project, to ${real}`;
    if (other) return `belongs to the project in ${other}`;
    if (paths.same(real, path)) return undefined;
    const isKin = [paths.extension(path), 'md'].includes(paths.extension(real));
    return isKin && (path === own.listPath || !paths.same(real, own.listPath)) ? undefined : `is a link to ${real}`;
  };
  return { world, scope: 'project', root, listName: PROJECT_LIST, objection, ...own };
}

export function isInUse({ world, listPath, recordPath }: Place): boolean {
  return [listPath, recordPath].some((path) => world.files.stat(path));
}

/** The place whose list a file is, if it is one. */
export function placeOfList(world: World, path: string): Place | undefined {
  const { files, paths } = world;
  if (paths.basename(path) !== LIST_NAME) return undefined;
  const places = [globalPlace(world), projectPlace(world, paths.dirname(paths.dirname(path)))];
  return places.find((place) => place && paths.same(files.realPath(place.listPath), files.realPath(path)));
}

function isTop({ files, paths }: World, folder: string): boolean {
  return ['.git', PROJECT_LIST].some((name) => files.stat(paths.join(folder, name)));
}

function ownFiles({ paths }: World, folder: string): Pick<Place, 'listPath' | 'recordPath'> {
  return { listPath: paths.join(folder, LIST_NAME), recordPath: paths.join(folder, 'sync.json') };
}
