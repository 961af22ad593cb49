// Where the scripts and tests find our own programs, and outside ones, which are kept in the user's cache.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The release that the model describes. CLAUDE_CODE_VERSION tries another. */
const CLAUDE_CODE_VERSION = process.env.CLAUDE_CODE_VERSION ?? '2.1.358';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const cli = join(root, 'dist', 'memlens.js');
export const vsix = join(
  root,
  `memory-lens-${JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).version}.vsix`,
);
export const cacheDir = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'memory-lens');

/** What `unshare` needs to make namespaces for a user who is not root. */
export const AS_ROOT = process.getuid?.() === 0 ? [] : ['--map-root-user'];

export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) => folders.flatMap((dir) => endings.map((end) => join(dir, name + end))))
    .find(existsSync);
}

/** A path in `node_modules`, once the maker's package is installed in a folder of its own. */
export function fromNpm(name, version, path) {
  const prefix = join(cacheDir, `${name.replace(/^.*\//, '')}-${version}`);
  const file = join(prefix, 'node_modules', path);
  if (!existsSync(file)) {
    mkdirSync(prefix, { recursive: true });
    execSync(`npm install --prefix . --ignore-scripts --loglevel error ${name}@${version}`, {
      cwd: prefix,
      stdio: 'inherit',
    });
  }
  return file;
}

export function claudeCode() {
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
  return fromNpm(name, CLAUDE_CODE_VERSION, `${name}/claude`);
}

/** Some agents, and rulesync, need Node.js 22. */
export function node22() {
  return join(codeServerPrefix(), 'bin', 'node');
}

/** The conda environment that holds code-server and the Node.js that it needs. */
export function codeServerPrefix() {
  const prefix = join(cacheDir, 'code-server');
  if (existsSync(join(prefix, 'bin', 'code-server'))) return prefix;
  const conda = onPath('micromamba', 'mamba', 'conda');
  if (!conda) throw new Error('code-server comes from conda-forge, and micromamba is not installed.');
  console.log('Installing code-server from conda-forge…');
  execFileSync(
    conda,
    ['create', '-q', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'code-server=4.114'],
    {
      stdio: 'inherit',
    },
  );
  return prefix;
}

export function chromium() {
  const path = process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');
  if (!path) throw new Error('Chromium is not on PATH. Install it (Debian: apt-get install chromium) or set CHROMIUM.');
  return path;
}
