import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Lens } from '../../src/app/lens';
import { Refusal } from '../../src/core/refusal';
import { Disk } from '../../src/host/disk';
import { NO_GIT } from '../../src/host/git';
import { withScratch, writeTree } from '../support/scratch';

export const OWN = { 'MEMORY.md': '- [A](a.md) — mine\n', 'a.md': 'Mine.\n', 'sub/b.md': 'Mine too.\n' };

/** A scratch home whose personal memory has links to a private folder. `outside` gives all else that a run must leave alone. */
export const withFence = (use) =>
  withScratch((home) => {
    const [store, dir] = [join(home, '.memlens'), join(home, '.memlens', 'memory')];
    writeTree(dir, OWN);
    for (const folder of [home, store]) writeTree(folder, { 'outside/o.md': 'PRIVATE\n', 'o.md': 'PRIVATE\n' });
    const links = {
      out: '../outside',
      'out.md': '../o.md',
      dangling: '../new',
      'dangling.md': '../new.md',
      loop: 'loop',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(dir, name));
    const filesIn = (folder) =>
      readdirSync(folder).flatMap((name) => {
        const path = join(folder, name);
        if (['memory', 'history', 'machines'].some((own) => path === join(store, own))) return [];
        return lstatSync(path).isDirectory() ? [path, ...filesIn(path)] : [path, readFileSync(path, 'utf8')];
      });
    return use({
      home,
      dir,
      outside: () => filesIn(home),
      look: () => new Lens().look(new Disk(), { home, variables: {}, managedDir: join(home, 'managed') }, NO_GIT),
    });
  });

/** A refusal is an answer. Anything else that is thrown is a fault. */
export function asAnswer(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
