// npm start [-- DIR | --demo]: builds the extension and opens it in the best editor that this machine can have.
import { execSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startCodeServer } from './codeServer.mjs';
import { writeDemo } from './demo.mjs';
import { cacheDir, cli, onPath, root, vsix } from './programs.mjs';

const MAC_COMMAND = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';

const { values, positionals } = readArguments();
execSync('npm run --silent package', { cwd: root, stdio: ['ignore', 'ignore', 'inherit'] });

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'memory-lens-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

const demo = values.demo ? writeDemo(scratch) : undefined;
const folder = demo?.project ?? resolve(process.env.INIT_CWD ?? '.', positionals[0] ?? '.');
const env = demo ? { ...withoutClaude(process.env), HOME: demo.home, USERPROFILE: demo.home } : process.env;

for (const open of [inDesktop, inCodeServer, inTerminal]) {
  try {
    await open();
    break;
  } catch (error) {
    console.log(error.message);
  }
}

async function inDesktop() {
  const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY && !WSL_DISTRO_NAME) {
    throw new Error('There is no display for desktop VS Code.');
  }
  const command =
    onPath('code', 'code-insiders', 'codium') ?? (existsSync(MAC_COMMAND) ? MAC_COMMAND : await fetchDesktop());
  // A running VS Code would keep its own home, so the demo gets a profile of its own, and lasts as long as its window.
  const profile = demo ? ['--user-data-dir', join(scratch, 'profile'), '--use-inmemory-secretstorage', '--wait'] : [];
  const args = ['--new-window', `--extensionDevelopmentPath=${root}`, ...profile, folder];
  const shell = process.platform === 'win32';
  const quote = (word) => (shell ? `"${word}"` : word);
  console.log('Opening VS Code. Memory Lens is the lens in the activity bar.');
  const { status } = spawnSync(quote(command), args.map(quote), { env, shell, stdio: 'inherit' });
  if (status !== 0) throw new Error('Desktop VS Code did not start.');
}

async function fetchDesktop() {
  const { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } = await import('@vscode/test-electron');
  const executable = await downloadAndUnzipVSCode({ cachePath: join(cacheDir, 'vscode') }).catch(() => {
    throw new Error('Desktop VS Code is not installed, and could not be fetched.');
  });
  return resolveCliPathFromVSCodeExecutablePath(executable);
}

async function inCodeServer() {
  const password = randomBytes(12).toString('base64url');
  const args = demo ? ['--disable-workspace-trust'] : [];
  const { origin } = await startCodeServer({ dir: join(scratch, 'editor'), env, install: vsix, password, args });
  console.log(`\nOpen      ${origin}/?folder=${encodeURIComponent(folder)}\nPassword  ${password}\n`);
  console.log('Memory Lens is the lens in the activity bar. Ctrl+C stops the editor.');
}

function inTerminal() {
  console.log('No editor can be had here, so this is the same report in the terminal.');
  for (const args of [['context', folder], ['list'], ['check', folder]]) {
    console.log(`\n$ memlens ${args.join(' ')}\n`);
    if (spawnSync(process.execPath, [cli, ...args], { env, stdio: 'inherit' }).status === 2) process.exitCode = 2;
  }
  console.log(`\nTo install the extension where you have VS Code:\n  code --install-extension "${vsix}"`);
}

function withoutClaude(variables) {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !name.startsWith('CLAUDE_')));
}

function readArguments() {
  try {
    return parseArgs({ allowPositionals: true, options: { demo: { type: 'boolean' } } });
  } catch (error) {
    console.error(`${error.message}\nUsage: npm start [-- DIR | --demo]`);
    return process.exit(2);
  }
}
