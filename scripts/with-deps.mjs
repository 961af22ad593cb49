// Installs the locked dependencies unless they are there, so that any script works alone.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const packagesIn = (path) =>
  existsSync(new URL(path, root)) ? JSON.parse(readFileSync(new URL(path, root), 'utf8')).packages : {};

const installed = packagesIn('node_modules/.package-lock.json');
const isMissing = ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version;

if (Object.entries(packagesIn('package-lock.json')).some(isMissing)) {
  // The npm that runs this hands its own flags down, and programs read the standard output of `npm pack`.
  const own = '--global=false --location=project --dry-run=false --no-audit --no-fund --prefer-offline';
  execSync(`npm ci --include=dev --ignore-scripts ${own}`, { cwd: root, stdio: ['ignore', 2, 2] });
}
