import { execFileSync } from 'node:child_process';
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { posix } from 'node:path';

const REPO = 'home/proj';
const MAX_READS = 60;

/**
 * A checkout as a conformance case. Only its Markdown is taken, because its settings could make Claude Code run hooks.
 * The model Reads a stand-in for one file of each type in the folders that have instructions, and a spread of others.
 */
export function repositoryCase(checkout) {
  const tracked = execFileSync('git', ['ls-files', '-z'], { cwd: checkout, encoding: 'utf8', maxBuffer: 2 ** 28 })
    .split('\0')
    .filter(Boolean);
  const files = {};
  const symlinks = {};
  const others = [];
  for (const name of tracked) {
    const path = posix.join(checkout, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    const target = stats?.isSymbolicLink() && posix.join(REPO, posix.dirname(name), readlinkSync(path));
    if (target && name.endsWith('.md') && target.startsWith(`${REPO}/`)) symlinks[`${REPO}/${name}`] = target;
    else if (stats?.isFile() && name.endsWith('.md'))
      files[`${REPO}/${name}`] = { base64: readFileSync(path, 'base64') };
    else if (stats?.isFile() && /^[^.].*\.(?:[jt]sx?|py|go|rs|sql|css|ya?ml|vue)$/.test(name))
      others.push(`${REPO}/${name}`);
  }
  const folders = Object.keys({ ...files, ...symlinks })
    .filter((path) => /\/(?:CLAUDE|AGENTS)\.md$/.test(path))
    .map(posix.dirname);
  const spread = others.filter((_, at) => at % Math.ceil(others.length / 20) === 0);
  const touch = [...new Set([...folders.map((folder) => `${folder}/stand-in.ts`).slice(0, MAX_READS), ...spread])];
  for (const path of touch) files[path] = 'source\n';
  return { name: posix.basename(checkout), git: { repos: [REPO] }, files, symlinks, cwd: REPO, touch };
}
