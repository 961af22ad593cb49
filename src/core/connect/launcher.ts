import { dataDir } from '../model/ownData';
import type { World } from '../model/world';
import type { Launch } from './entry';

/** The one path that hosts are given. It outlasts the extension's own folder, which each update replaces. */
export function launcherPath(world: World): string {
  return world.paths.join(dataDir(world), 'bin', world.paths.platform === 'win32' ? 'memlens.cmd' : 'memlens');
}

/** Windows starts a batch file only through its shell. */
export function launchOf(world: World, args: readonly string[]): Launch {
  const command = launcherPath(world);
  return world.paths.platform === 'win32'
    ? { command: 'cmd', args: ['/d', '/c', command, ...args] }
    : { command, args };
}

/** The arguments that an entry gives our launcher. Undefined if it starts something else. */
export function ownArguments(world: World, { command, args }: Launch): string[] | undefined {
  const lead = launchOf(world, []);
  const isOurs = command === lead.command && lead.args.every((arg, at) => args[at] === arg);
  return isOurs ? args.slice(lead.args.length) : undefined;
}

/** It succeeds even if the launcher is gone. On Windows it has to suit cmd, PowerShell and Git's bash alike. */
export function hookCommand(world: World, app: string): string {
  const path = world.paths.withSlashes(launcherPath(world));
  if (world.paths.platform !== 'win32') return `${shellWord(path)} hook ${app} || true`;
  return `${/^[\w:/.-]+$/.test(path) ? path : `"${path}"`} hook ${app}`;
}

/**
 * `node` runs `script`, or else the Node.js on the path does, since an update of the editor may move its own. Some hosts
 * pass on few variables, so the folders that this user has chosen are written in.
 */
export function launcherText(world: World, node: string, script: string): string {
  const { CLAUDE_CONFIG_DIR } = world.env.variables;
  const config = CLAUDE_CONFIG_DIR && world.paths.resolve(world.env.home, CLAUDE_CONFIG_DIR);
  if (world.paths.platform === 'win32') {
    const word = (text: string): string => text.replaceAll('%', '%%');
    return [
      '@echo off',
      'chcp 65001 >nul',
      'set ELECTRON_RUN_AS_NODE=1',
      `set "MEMLENS_HOME=${word(dataDir(world))}"`,
      ...(config ? [`if not defined CLAUDE_CONFIG_DIR set "CLAUDE_CONFIG_DIR=${word(config)}"`] : []),
      `set "node=${word(node)}"`,
      'if not exist "%node%" set node=node.exe',
      'set NoDefaultCurrentDirectoryInExePath=1',
      `"%node%" "${word(script)}" %*`,
      '',
    ].join('\r\n');
  }
  return [
    '#!/bin/sh',
    `export ELECTRON_RUN_AS_NODE=1 MEMLENS_HOME=${shellWord(dataDir(world))}`,
    ...(config ? [`[ -n "$CLAUDE_CONFIG_DIR" ] || export CLAUDE_CONFIG_DIR=${shellWord(config)}`] : []),
    `node=${shellWord(node)}`,
    '[ -x "$node" ] || node=node',
    `exec "$node" ${shellWord(script)} "$@"`,
    '',
  ].join('\n');
}

function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
