import { isRecord } from '../text/frontMatter';
import { readJson } from './jsonFile';
import { type JsonProblem, readLayer, valueAt } from './settings';
import { isFile, type World } from './world';

/** Where Claude Code keeps the user's own files. */
export interface Config {
  readonly dir: string;
  readonly projectsDir: string;
  /** `CLAUDE_CONFIG_DIR` chose the folder. */
  readonly moved: boolean;
}

export function findConfig(world: World, cwd = world.env.home): Config {
  const { env, paths } = world;
  const variable = env.variables.CLAUDE_CONFIG_DIR;
  const first = variable ? paths.resolve(cwd, variable) : paths.join(env.home, '.claude');
  // The user's settings can set the variable too, and so hand over to another folder.
  const [user] = readLayer(world, 'user', paths.join(first, 'settings.json'));
  const next = valueAt(user?.values, ['env', 'CLAUDE_CONFIG_DIR']);
  const dir = typeof next === 'string' && next !== '' ? paths.resolve(cwd, next) : first;
  return { dir, projectsDir: paths.join(dir, 'projects'), moved: Boolean(variable || next) };
}

export interface KnownProject {
  readonly root: string;
  readonly externalImportsApproved: boolean;
}

/** What `.claude.json` says of the user's projects. */
export interface ProjectList {
  readonly path: string;
  readonly projects: readonly KnownProject[];
  readonly problem?: JsonProblem;
}

export function projectListPath(world: World, config: Config): string {
  const { env, paths } = world;
  const older = paths.join(config.dir, '.config.json');
  return isFile(world, older) ? older : paths.join(config.moved ? config.dir : env.home, '.claude.json');
}

export function readProjectList(world: World, config: Config): ProjectList {
  const { parser, paths } = world;
  const path = projectListPath(world, config);
  const json = readJson(world, path);
  if (json === 'missing') return { path, projects: [] };
  if (typeof json === 'string') return { path, projects: [], problem: { fault: json } };
  const { values, error, text } = json;
  const projects = parser.remember(readProjectList, text, () =>
    Object.entries(isRecord(values.projects) ? values.projects : {})
      .filter(([root]) => paths.isAbsolute(root))
      .map(([root, project]) => ({
        root: paths.resolve(root),
        externalImportsApproved: valueAt(project, ['hasClaudeMdExternalIncludesApproved']) === true,
      })),
  );
  return { path, projects, problem: error && { ...error, text, effect: 'no-start' } };
}
