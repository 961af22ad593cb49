import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { slug } from '../conformance/caseFormat.mjs';
import { git, runner } from './cli';
import { note } from './memoryDisk';
import { withScratch, writeTree } from './scratch';

const ORIGINS = [
  'git@example.invalid:Team/shop.git',
  'https://token@example.invalid/team/shop',
  'ssh://git@example.invalid:22/team/shop.git/',
];

export const TOKEN = ['ghp', 'R8x2LmQ4vT7nB1cK9dF3gH6jP0sW5yZa2Ub4'].join('_');

export const entry = (name) => `- [${name}](${name}.md) — about ${name}\n`;
export const names = (stem, count) => Array.from({ length: count }, (_, at) => `${stem}${at + 1}`);
export const files = (stems) => stems.map((stem) => `${stem}.md`);

/** A memory folder with these notes, each with its entry. */
export const memoryOf = (stems) => ({
  'MEMORY.md': stems.map(entry).join(''),
  ...Object.fromEntries(stems.map((stem) => [`${stem}.md`, note(stem, 'project', `The fact of ${stem}.\n`)])),
});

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
        /** Runs a command that changes files, which has to succeed. */
        change(...args) {
          const { status, stderr } = run([...args, '--write']);
          expect([status, stderr]).toEqual([0, '']);
        },
        edit(name, from, to) {
          const text = readFileSync(join(memory, name), 'utf8');
          expect(text).toContain(from);
          writeTree(memory, { [name]: text.replace(from, to) });
        },
        write: (tree) => writeTree(memory, tree),
        remove(...names) {
          for (const name of names) rmSync(join(memory, name));
        },
        texts: () => textsIn(memory),
        /** Takes a field out of the sync's record, as release 1.0.0 does with those that it does not know. */
        forget(field) {
          const path = join(home, '.memlens', 'machines', 'state.json');
          const state = JSON.parse(readFileSync(path, 'utf8'), (key, value) => (key === field ? undefined : value));
          writeFileSync(path, JSON.stringify(state));
        },
        /** Spares a test the five seconds in which a dead process's locks lapse. */
        unlock() {
          for (const name of ['history', 'machines'])
            rmSync(join(home, '.memlens', `${name}.lock`), { recursive: true, force: true });
        },
      };
    });
    return use({ dir, remote, machines, pushed: () => git(remote, 'log', '--all', '--patch') });
  });

/** Two machines that have these files, and have joined in that order. `joined` is the second one's report. */
export const withPair = (first, second, use) =>
  withMachines(2, (world) => {
    const [a, b] = world.machines;
    a.write(first);
    b.write(second);
    a.join();
    return use({ ...world, a, b, joined: b.join() });
  });
