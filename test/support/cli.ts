import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeDemo } from '../../scripts/demo.mjs';
import { cli } from '../../scripts/programs.mjs';
import { slug } from '../conformance/caseFormat.mjs';
import { withScratch, writeTree } from './scratch';

export function runner(home, cwd) {
  const run = (args, variables) =>
    spawnSync(process.execPath, [cli, ...args], {
      cwd,
      env: { HOME: home, PATH: process.env.PATH, ...variables },
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    });
  return {
    run,
    json: (...args) =>
      JSON.parse(run(args.toSpliced(args.includes('--') ? args.indexOf('--') : args.length, 0, '--json')).stdout),
  };
}

export const withDemo = (use) =>
  withScratch((dir) => {
    const demo = writeDemo(dir);
    return use({ ...demo, ...runner(demo.home, demo.project) });
  });

export const withProject = (tree, use) =>
  withScratch((home) => {
    const project = join(home, 'app');
    mkdirSync(project);
    writeTree(project, tree);
    return use({
      home,
      project,
      memory: join(home, '.claude', 'projects', slug(project), 'memory'),
      ...runner(home, project),
    });
  });

/** Every file below a folder with its bytes, and every folder, but for Memory Lens's own and git's. */
export function stateOf(root) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => [
    join(entry.parentPath, entry.name),
    entry,
  ]);
  return Object.fromEntries(
    entries
      .filter(([path]) => !/\/\.(?:memlens|git)(?:\/|$)/.test(path))
      .map(([path, entry]) => [path, entry.isFile() ? readFileSync(path, 'latin1') : null]),
  );
}

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  const env = { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: '1' };
  return spawnSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8' }).stdout;
}
