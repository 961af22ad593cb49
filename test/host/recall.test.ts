import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Lens } from '../../src/app/lens';
import { projectsView } from '../../src/app/rows/projectsView';
import { Recollection } from '../../src/core/model/recall';
import { Disk } from '../../src/host/disk';
import { NO_GIT } from '../../src/host/git';
import { slug } from '../conformance/caseFormat.mjs';
import { effort } from '../support/effort';
import { numbered } from '../support/memoryDisk';
import { withScratch, writeTree } from '../support/scratch';

const NAMES = ['a', 'b', 'c'];
afterEach(() => vi.useRealTimers());

function homeOf(home) {
  const root = (name) => join(home, name);
  const memory = (name) => join(home, '.claude', 'projects', slug(root(name)), 'memory');
  writeFileSync(
    join(home, '.claude.json'),
    JSON.stringify({ projects: Object.fromEntries(NAMES.map((name) => [root(name), {}])) }),
  );
  for (const name of NAMES) {
    mkdirSync(root(name));
    writeTree(memory(name), { 'MEMORY.md': '- [N](n.md)\n', 'n.md': 'x' });
  }
  // Every file counts as settled, so that all can be taken over.
  vi.setSystemTime(Date.now() + 60_000);
  const env = { home, variables: {}, managedDir: join(home, 'managed') };
  const [lens, recollection] = [new Lens(), new Recollection()];
  let disk = Disk.first();
  const next = () => {
    recollection.sweep();
    disk = disk.next();
    recollection.serve(disk);
    return lens.look(disk, env, NO_GIT);
  };
  return { root, memory, next, afresh: () => new Lens().look(new Disk(), env, NO_GIT) };
}

test('a look works out again only the project that was written to', () =>
  withScratch((home) => {
    const { memory, next } = homeOf(home);
    const memories = () =>
      next()
        .allMemory()
        .map((project) => project.memory());
    const before = memories();
    writeFileSync(join(memory('b'), 'MEMORY.md'), numbered(3));
    expect(memories().map((now, at) => now === before[at])).toEqual([true, false, true]);
  }));

test('after any series of changes, recalled rows are those of a fresh look', async () => {
  const gone = { recursive: true, force: true };
  const CHANGES = {
    fill: ({ memory }, name, step) =>
      writeTree(memory(name), { 'MEMORY.md': `- [N](n.md)\n${numbered(185 + 5 * step)}` }),
    noIndex: ({ memory }, name) => rmSync(join(memory(name), 'MEMORY.md'), gone),
    noNote: ({ memory }, name) => rmSync(join(memory(name), 'n.md'), gone),
    describe: ({ memory }, name, step) =>
      writeTree(memory(name), { 'n.md': `---\ndescription: ${'x'.repeat(step)}\n---\n` }),
    ownDocument: ({ root }, name) => writeTree(root(name), { 'n.md': 'x' }),
    noProject: ({ root }, name) => rmSync(root(name), gone),
    elsewhere: ({ root }, name) => writeTree(root(name), { '.claude/settings.json': '{"autoMemoryDirectory": "~/m"}' }),
    quiet: ({ root }, name) =>
      writeTree(root(name), { '.memlens/config.json': '{"checks": {"broken-index-link": "off"}}' }),
    link({ root, memory }, name, step) {
      renameSync(memory(name), root(`moved-${step}`));
      symlinkSync(root(`moved-${step}`), memory(name));
    },
  };
  const change = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), fc.constantFrom(...NAMES));
  const property = fc.asyncProperty(fc.array(change, { minLength: 8, maxLength: 8 }), (changes) =>
    withScratch((dir) => {
      const home = homeOf(dir);
      projectsView(home.next());
      for (const [step, [kind, name]] of changes.entries()) {
        CHANGES[kind](home, name, step);
        expect(projectsView(home.next())).toEqual(projectsView(home.afresh()));
      }
    }),
  );
  await fc.assert(property, effort(40));
});
