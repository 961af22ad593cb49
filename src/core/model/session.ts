import { type Config, findConfig, type ProjectList, readProjectList } from './config';
import { type Excluder, excluder } from './excludes';
import type { Flags, Source } from './flags';
import { type Checkout, findCheckout } from './locations';
import { OWN_SCOPES, readSettings, type Settings } from './settings';
import type { World } from './world';

const AGENTS_MODES = ['claude-md-or-agents-md', 'claude-md-and-agents-md', 'claude-md', 'managed-only'] as const;
const AGENTS_PLUGIN_IDS = ['cc-plugin-agents-md@builtin', 'agents-md@builtin'];

export type AgentsMode = (typeof AGENTS_MODES)[number];

/** What is settled when Claude Code starts in a folder, before it reads any instruction file. */
export interface Session extends Checkout {
  readonly world: World;
  /** With symlinks resolved. */
  readonly cwd: string;
  /** The top of the checkout, or else the start folder. */
  readonly root: string;
  readonly config: Config;
  readonly flags: Flags;
  readonly settings: Settings;
  readonly projectList: ProjectList;
  readonly excludedBy: Excluder;
  readonly externalApproved: boolean;
  readonly agentsMode: AgentsMode;
  /** The flag or variable that turns off instruction files and memory alike. */
  readonly allOffBy?: string;
  /** The flag or variable that keeps every file from loading. */
  readonly filesOffBy?: string;
}

export function startSession(world: World, folder: string, flags: Flags): Session {
  const cwd = world.files.realPath(folder);
  const checkout = findCheckout(world, cwd);
  const config = findConfig(world, cwd);
  const settings = readSettings(world, { cwd, projectRoot: checkout.projectRoot, config: config.dir }, flags);
  const projectList = readProjectList(world, config);
  const excludes = settings.all(['claudeMdExcludes']).flatMap(({ value }) => value as string[]);
  const allOffBy = allOffSwitch(flags, settings);
  return {
    ...checkout,
    world,
    cwd,
    root: checkout.gitRoot ?? cwd,
    config,
    flags,
    settings,
    projectList,
    excludedBy: excluder(world, excludes),
    externalApproved: projectList.projects.some(
      ({ root, externalImportsApproved }) => externalImportsApproved && world.paths.same(root, checkout.projectRoot),
    ),
    agentsMode: agentsMode(settings),
    allOffBy,
    filesOffBy: allOffBy ?? ['CLAUDE_CODE_DISABLE_CLAUDE_MDS'].find((name) => settings.switch(name)),
  };
}

/** For the few looks that `--setting-sources` does not reach. */
export function withSources(session: Session, ...sources: Source[]): Session {
  return { ...session, flags: { ...session.flags, sources: [...session.flags.sources, ...sources] } };
}

function allOffSwitch(flags: Flags, settings: Settings): string | undefined {
  if (flags.safeMode) return '--safe-mode';
  if (flags.bare) return '--bare';
  return ['CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_SIMPLE'].find((name) => settings.switch(name, OWN_SCOPES));
}

function agentsMode(settings: Settings): AgentsMode {
  const first = (get: (id: string) => unknown): unknown =>
    AGENTS_PLUGIN_IDS.map(get).find((value) => value !== undefined);
  if (first((id) => settings.get(['enabledPlugins', id])?.value) === false) return 'claude-md';
  const chosen = first((id) => settings.get(['pluginConfigs', id, 'options', 'instructionFiles'], OWN_SCOPES)?.value);
  return AGENTS_MODES.find((mode) => mode === chosen) ?? 'claude-md-or-agents-md';
}
