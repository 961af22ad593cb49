import { findConfig, projectListPath } from '../model/config';
import { isFile, isFolder, readText, type World } from '../model/world';
import { Refusal } from '../refusal';
import { claudeCode } from '../rules/hosts/claudeCode';
import { cline } from '../rules/hosts/cline';
import { codex } from '../rules/hosts/codex';
import { commandCode } from '../rules/hosts/commandCode';
import { copilot } from '../rules/hosts/copilot';
import { cursor } from '../rules/hosts/cursor';
import { geminiCli } from '../rules/hosts/geminiCli';
import { type Host, homeOf } from '../rules/hosts/host';
import { openCode } from '../rules/hosts/openCode';
import { CONFIGS, NEW_CONFIG } from '../rules/hosts/openCodeConfig';
import { windsurf } from '../rules/hosts/windsurf';
import { type Entry, type Launch, SERVER_NAME } from './entry';
import { claudeShapedHook, clineHook, copilotHook, cursorHook, type Hook } from './hooks';
import { jsonServer } from './servers';
import { tomlServer } from './tomlServer';

/** A program that our MCP server can be registered with, for the user and so in every project. */
export interface App extends Pick<Host, 'name' | 'homes'> {
  readonly id: string;
  servers(world: World): Entry<Launch>[];
  hook?(world: World): Hook | undefined;
  /** It starts the server in no project's folder. */
  readonly projectless?: boolean;
}

const typed = (key: string) => (launch: Launch) => ({ [key]: 'stdio', ...launch });

export const APPS: readonly App[] = [
  {
    ...claudeCode,
    servers: (world) => [jsonServer(projectListPath(world, findConfig(world)), { fields: typed('type') })],
    hook: (world) => claudeShapedHook(inHome(claudeCode, world, 'settings.json')),
  },
  {
    ...codex,
    servers: (world) => [tomlServer(inHome(codex, world, 'config.toml'))],
    hook: (world) => ({
      ...claudeShapedHook(inHome(codex, world, 'hooks.json')),
      countsBytes: true,
      advice: 'Codex skips a hook, without a word, until you have reviewed and trusted it there.',
    }),
  },
  {
    ...openCode,
    servers(world) {
      const files = CONFIGS.map((name) => inHome(openCode, world, name));
      const ours = files.find((path) => readText(world, path)?.includes(`"${SERVER_NAME}"`));
      const path = ours ?? files.find((other) => isFile(world, other)) ?? inHome(openCode, world, 'opencode.json');
      const fields = ({ command, args }: Launch): Record<string, unknown> => ({
        type: 'local',
        command: [command, ...args],
      });
      return [jsonServer(path, { key: 'mcp', fields, seed: NEW_CONFIG })];
    },
  },
  {
    ...commandCode,
    servers: (world) => [jsonServer(inHome(commandCode, world, 'mcp.json'), { fields: typed('transport') })],
    hook: (world) => claudeShapedHook(inHome(commandCode, world, 'settings.json')),
  },
  {
    ...geminiCli,
    servers: (world) => [jsonServer(inHome(geminiCli, world, 'settings.json'))],
    hook: (world) => claudeShapedHook(inHome(geminiCli, world, 'settings.json'), 1000),
  },
  {
    ...cursor,
    servers: (world) => [jsonServer(inHome(cursor, world, 'mcp.json'))],
    hook: (world) => cursorHook(inHome(cursor, world, 'hooks.json')),
  },
  {
    ...copilot,
    name: 'Copilot CLI',
    servers: (world) => [jsonServer(inHome(copilot, world, 'mcp-config.json'))],
    hook: (world) => copilotHook(inHome(copilot, world, 'hooks/memory-lens.json'), world.paths.platform === 'win32'),
  },
  {
    ...windsurf,
    servers(world) {
      const homes = windsurf.homes(world);
      const present = homes.filter((folder) => isFolder(world, folder));
      return (present.length > 0 ? present : homes).map((folder) =>
        jsonServer(world.paths.join(folder, 'mcp_config.json')),
      );
    },
  },
  {
    ...cline,
    servers(world) {
      const { CLINE_DATA_DIR, CLINE_MCP_SETTINGS_PATH } = world.env.variables;
      const data = CLINE_DATA_DIR ? homeOf(world, 'CLINE_DATA_DIR') : inHome(cline, world, 'data');
      const usual = world.paths.join(data, 'settings', 'cline_mcp_settings.json');
      return [jsonServer(CLINE_MCP_SETTINGS_PATH ? homeOf(world, 'CLINE_MCP_SETTINGS_PATH') : usual)];
    },
    hook: ({ env, paths }) =>
      paths.platform === 'win32' ? undefined : clineHook(paths.join(env.home, 'Documents/Cline/Hooks/TaskStart')),
  },
  {
    id: 'claude-desktop',
    name: 'Claude Desktop',
    homes: (world) => [desktopHome(world)],
    servers: (world) => [jsonServer(world.paths.join(desktopHome(world), 'claude_desktop_config.json'))],
    projectless: true,
  },
  {
    // The extension offers the server to its own editor, so this is only for those who name it.
    id: 'vscode',
    name: 'VS Code without the extension',
    homes: () => [],
    servers: (world) => [
      jsonServer(world.paths.join(settingsHome(world), 'Code/User/mcp.json'), {
        key: 'servers',
        fields: typed('type'),
      }),
    ],
  },
];

export function appOf(typedId: string): App {
  const app = APPS.find(({ id }) => id === typedId.trim().toLowerCase());
  if (app) return app;
  throw new Refusal('bad-input', `There is no app "${typedId}". The ids are ${APPS.map(({ id }) => id).join(', ')}.`);
}

export function isInstalled(world: World, { homes }: App): boolean {
  return homes(world).some((path) => world.files.stat(path));
}

function inHome({ homes }: Host, world: World, name: string): string {
  return world.paths.join(homes(world)[0] ?? world.env.home, name);
}

/** Where desktop applications keep their settings. */
function settingsHome(world: World): string {
  const { env, paths } = world;
  if (paths.platform === 'darwin') return paths.join(env.home, 'Library', 'Application Support');
  return paths.platform === 'win32'
    ? homeOf(world, 'APPDATA', 'AppData', 'Roaming')
    : homeOf(world, 'XDG_CONFIG_HOME', '.config');
}

function desktopHome(world: World): string {
  const { paths } = world;
  const packaged = paths.join(
    homeOf(world, 'LOCALAPPDATA', 'AppData', 'Local'),
    'Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude',
  );
  return paths.platform === 'win32' && isFolder(world, packaged) ? packaged : paths.join(settingsHome(world), 'Claude');
}
