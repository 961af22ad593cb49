import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { codeServerPrefix } from './programs.mjs';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'files.autoSave': 'off',
};

/**
 * Starts code-server on loopback, with all of its own state under `dir`, and resolves to `{ origin, stop }`.
 * Without a `password` there is no login, which suits only a network namespace of its own.
 */
export async function startCodeServer({ dir, env, install, password, settings = {}, args = [] }) {
  const prefix = codeServerPrefix();
  mkdirSync(join(dir, 'data', 'User'), { recursive: true });
  writeFileSync(join(dir, 'data', 'User', 'settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  // The `code-server` wrapper splits arguments at spaces, so its entry point is run directly.
  const node = join(prefix, 'bin', 'node');
  const common = [
    join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js'),
    ...['--user-data-dir', join(dir, 'data'), '--extensions-dir', join(dir, 'extensions')],
    ...['--config', join(dir, 'config.yaml')],
  ];
  const environment = { ...env, XDG_DATA_HOME: join(dir, 'share'), EXTENSIONS_GALLERY: '{}', PASSWORD: password };
  if (install) execFileSync(node, [...common, '--install-extension', install], { env: environment, stdio: 'pipe' });

  const flags = [
    ...['--bind-addr', '127.0.0.1:0', '--auth', password ? 'password' : 'none'],
    ...['--disable-telemetry', '--disable-update-check', '--disable-proxy', '--ignore-last-opened'],
  ];
  const server = spawn(node, [...common, ...flags, ...args], {
    env: environment,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const ended = once(server, 'exit');
  const kill = () => {
    if (server.exitCode === null && server.signalCode === null) process.kill(-server.pid, 'SIGKILL');
  };
  process.once('exit', kill);

  let output = '';
  server.stderr.on('data', (chunk) => {
    output = (output + chunk).slice(-4000);
  });
  const origin = await new Promise((resolve, reject) => {
    createInterface(server.stdout).on('line', (line) => {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(`code-server did not start.\n${output}`)), reject);
  });
  return {
    origin,
    stop: async () => {
      kill();
      await ended;
    },
  };
}
