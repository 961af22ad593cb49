import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { slug } from '../conformance/caseFormat.mjs';
import { git, runner } from './cli';
import { withScratch, writeTree } from './scratch';

const ORIGINS = [
  'git@example.invalid:Team/shop.git',
  'https://token@example.invalid/team/shop',
  'ssh://git@example.invalid:22/team/shop.git/',
];

/** The files below a folder, by name. */
export function textsIn(dir) {
  const entries = existsSync(dir) ? readdirSync(dir, { recursive: true, withFileTypes: true }) : [];
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.sort().map((path) => [path.slice(dir.length + 1), readFileSync(path, 'utf8')]));
}

/** Homes with one repository each, at different paths, and a bare remote. */
export const withMachines = (count, use) =>
  withScratch((dir) => {
    const remote = join(dir, 'remote.git');
    git(dir, 'init', '--bare', remote);
    const machines = ORIGINS.slice(0, count).map((origin, at) => {
      const home = join(dir, `home${at}`);
      const project = join(home, ['shop', 'work/my shop', 'src/team/store'][at]);
      const memory = join(home, '.claude', 'projects', slug(project), 'memory');
      mkdirSync(project, { recursive: true });
      git(project, 'init');
      git(project, 'remote', 'add', 'origin', origin);
      const { run, json } = runner(home, project);
      const sync = (...args) => {
        const { stdout, stderr } = run(['sync', '--write', '--json', ...args]);
        if (stderr.includes('first push')) return sync(...args);
        expect(stderr).toBe('');
        return JSON.parse(stdout);
      };
      return {
        home,
        project,
        memory,
        personal: join(home, '.memlens', 'memory'),
        run,
        json,
        sync,
        join: (...more) => sync('--remote', remote, '--add', '.', ...more),
        write: (tree) => writeTree(memory, tree),
        remove: (name) => rmSync(join(memory, name)),
        texts: () => textsIn(memory),
        /** Spares a test the five seconds in which a dead process's locks lapse. */
        unlock() {
          for (const name of ['history', 'machines'])
            rmSync(join(home, '.memlens', `${name}.lock`), { recursive: true, force: true });
        },
      };
    });
    return use({ dir, remote, machines, pushed: () => git(remote, 'log', '--all', '--patch') });
  });
