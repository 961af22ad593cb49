import { exec, execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { readZip } from '@vscode/vsce/out/zip.js';
import { expect, test } from 'vitest';
import { writeDemo } from '../../scripts/demo.mjs';
import { withClient } from '../../scripts/mcpClient.mjs';
import { root, vsix } from '../../scripts/programs.mjs';
import { repositoryLinks } from '../../scripts/repository.mjs';
import { git } from '../support/cli';
import { withScratch, writeTree } from '../support/scratch';

const isWindows = process.platform === 'win32';

/** npm keeps the user's registry and cache, but not the flags of the npm that runs the tests. */
async function npm(args, cwd) {
  const own = ([name]) => !/^npm_(?!config_(?:registry|cache|userconfig)$)/.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(own));
  return (await promisify(exec)(`npm ${args} --no-audit --no-fund`, { cwd, env })).stdout;
}

async function installGlobally(dir, spec) {
  const prefix = join(dir, 'prefix');
  await npm(`install -g --prefix "${prefix}" "${spec}"`, dir);
  const command = isWindows ? join(prefix, 'memlens.cmd') : join(prefix, 'bin', 'memlens');
  expect(execFileSync(`"${command}" --version`, { shell: true, encoding: 'utf8' })).toMatch(/^\d+\.\d+\.\d+/);
  return join(prefix, isWindows ? '' : 'lib', 'node_modules', 'memory-lens');
}

async function doesTheMainJob(dir, installed) {
  const { home, project, memoryDir } = writeDemo(dir);
  const script = join(installed, 'dist', 'memlens.js');
  const options = { cwd: project, env: { HOME: home, USERPROFILE: home } };
  const json = (...args) => JSON.parse(spawnSync(process.execPath, [script, ...args, '--json'], options).stdout);

  expect(json('context')).toMatchObject({ memoryDir, index: { lostLines: 17 } });
  expect(json('check').findings[0].id).toBe('index-truncated');
  expect(json('fit', '--write').id).toBe('1');
  expect(json('context').index).toMatchObject({ lines: 160, lostLines: 0 });
  const found = await withClient({ ...options, script }, ({ call }) => call('memory_search', { query: 'tax owner' }));
  expect(found.results[0].path).toContain('tax-owner.md');
  return json;
}

test.concurrent('it installs from a git URL', () =>
  withScratch(async (dir) => {
    const clone = join(dir, 'clone');
    const isSource = (path) => !/^(?:node_modules|dist|test|\.git|.*\.vsix)$/.test(relative(root, path));
    cpSync(root, clone, { recursive: true, filter: isSource });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'All']]) git(clone, ...args);
    await doesTheMainJob(dir, await installGlobally(dir, `git+${pathToFileURL(clone)}`));
  }));

test.concurrent('it installs from a tarball, which holds only what users need', () =>
  withScratch(async (dir) => {
    const [{ filename, files }] = JSON.parse(await npm(`pack --ignore-scripts --json "${root}"`, dir));
    const programs = files.map(({ path }) => path).filter((path) => !/^(?:docs|examples)\//.test(path));
    expect(programs.sort()).toEqual([
      ...['CHANGELOG.md', 'LICENSE', 'README.md', 'dist/NOTICES.txt', 'dist/cli.js', 'dist/mcp.js'],
      ...['dist/memlens.js', 'dist/memoryTool.js', 'dist/memoryTool/main.d.ts', 'package.json'],
    ]);
    const installed = await installGlobally(dir, join(dir, filename));
    expect(existsSync(join(installed, 'node_modules'))).toBe(false);
    await doesTheMainJob(dir, installed);
  }));

test.concurrent('the .vsix is under 2 MB, has no native code, and runs the command', () =>
  withScratch(async (dir) => {
    expect(statSync(vsix).size).toBeLessThan(2_000_000);
    const files = await readZip(vsix, () => true);
    const isText = (bytes) => !bytes.includes(0);
    expect([...files].filter(([name, bytes]) => !isText(bytes) && !name.endsWith('.png'))).toEqual([]);
    mkdirSync(join(dir, 'vsix'));
    writeTree(join(dir, 'vsix'), Object.fromEntries(files));
    const dist = join(dir, 'vsix', 'extension', 'dist');
    const json = await doesTheMainJob(dir, join(dist, '..'));

    // A code cache that V8 rejects is replaced.
    const cache = join(
      dist,
      readdirSync(dist).find((name) => name.startsWith('context.')),
    );
    writeFileSync(cache, 'of another Node.js');
    expect(json('context').index.lines).toBe(160);
    expect(readFileSync(cache).length).toBeGreaterThan(100_000);
  }));

test.for([
  [{}, 'git@github.com:a/b.git', 'https://github.com/a/b/blob/c0ffee'],
  [{}, 'https://me:token@github.com/a/b', 'https://github.com/a/b/blob/c0ffee'],
  [{}, 'ssh://git@gitlab.com:22/a/b/c.git', 'https://gitlab.com/a/b/c/-/blob/c0ffee'],
  [{ GITHUB_SERVER_URL: 'https://git.test', GITHUB_REPOSITORY: 'a/b' }, '', 'https://git.test/a/b/blob/c0ffee'],
  [{}, '/srv/github.com/b.git', undefined],
  [{}, undefined, undefined],
])("with %j and the remote %s, the README's links start at %s", ([variables, remote, base]) => {
  expect(repositoryLinks(variables, remote, 'c0ffee')?.baseContentUrl).toBe(base);
});
