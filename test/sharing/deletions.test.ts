import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decideDeletions } from '../../src/core/sharing/deletions';
import { git } from '../support/cli';
import { entry, files, memoryOf, names, withPair } from '../support/machines';
import { note } from '../support/memoryDisk';

const TWELVE = names('n', 12);
const SECTIONED = {
  ...memoryOf(TWELVE),
  'MEMORY.md': `# Memory\n\n## One\n${TWELVE.slice(0, 6).map(entry).join('')}\n## Two\n${TWELVE.slice(6).map(entry).join('')}`,
};
const waitingIn = ({ folders }) => folders[0].waiting.map(({ name, cause }) => `${name} ${cause}`);

describe('which deletions wait', () => {
  const waiting = (base, mine, more = {}) => {
    const [old, own] = [base, mine].map((tree) => new Map(Object.entries(tree)));
    const history = { deliberate: new Set(), takenBack: [], successors: new Map() };
    const meeting = { base: old, mine: own, theirs: old, leftOut: new Set(), own: history, vouched: new Set() };
    return [...decideDeletions({ ...meeting, asked: [], ...more }).waiting.keys()];
  };
  const without = (tree, gone) => Object.fromEntries(Object.entries(tree).filter(([name]) => !gone.includes(name)));

  test.for([
    [1, 1, 0],
    [2, 2, 2],
    [3, 2, 2],
    [50, 4, 0],
    [50, 5, 5],
    [500, 5, 5],
    [50, 49, 49],
    [50, 50, 50],
  ])('of %i notes with %i deleted from outside, %i', ([count, deleted, expected]) => {
    const base = memoryOf(names('n', count));
    expect(waiting(base, without(base, files(names('n', deleted))))).toHaveLength(expected);
  });

  test('emptied notes count, and notes that were renamed or archived do not', () => {
    const base = memoryOf(TWELVE);
    const six = files(TWELVE.slice(0, 6));
    const moved = (prefix) => Object.fromEntries(six.map((name) => [prefix + name, base[name]]));
    expect(waiting(base, { ...base, ...Object.fromEntries(six.map((name) => [name, ''])) })).toEqual(six);
    for (const prefix of ['new-', '.archive/'])
      expect(waiting(base, { ...without(base, six), ...moved(prefix) })).toEqual([]);
  });

  test('an index that is deleted or overwritten counts, and one that is reworded or moved to a note does not', () => {
    const base = memoryOf(TWELVE);
    expect(waiting(base, without(base, ['MEMORY.md']))).toEqual(['MEMORY.md']);
    expect(waiting(base, { ...base, 'MEMORY.md': entry('new') })).toEqual(['MEMORY.md']);
    expect(waiting(base, { ...base, 'MEMORY.md': base['MEMORY.md'].replaceAll('about', 'on') })).toEqual([]);
    expect(waiting(base, { ...base, 'MEMORY.md': entry('all'), 'all.md': base['MEMORY.md'] })).toEqual([]);
  });

  test('a no spares a note that was deleted after a sync had renamed it, and before that sync was undone', () => {
    const base = new Map([
      ['new.md', 'Text.\n'],
      ['other.md', 'Now.\n'],
    ]);
    const mine = new Map([
      ['old.md', 'Text.\n'],
      ['other.md', 'Then.\n'],
    ]);
    const undo = [
      { name: 'old.md', before: null, after: 'Text.\n' },
      { name: 'other.md', before: 'Now.\n', after: 'Then.\n' },
    ];
    const own = { deliberate: new Set(), takenBack: [undo] };
    const meeting = { base, mine, theirs: base, own, leftOut: new Set(), vouched: new Set(), asked: [] };
    expect(decideDeletions({ ...meeting, answer: 'cancel' }).spared).toEqual(['new.md']);
  });

  test('a question stays open when fewer notes are left of it', () => {
    const base = memoryOf(TWELVE);
    expect(waiting(base, without(base, ['n1.md']), { asked: ['n1.md', 'n2.md'] })).toEqual(['n1.md']);
  });
});

describe('many notes that are deleted from outside', () => {
  const withDeleted = (use) =>
    withPair(SECTIONED, {}, (world) => {
      world.a.remove(...files(TWELVE.slice(6)));
      world.a.write({ 'MEMORY.md': SECTIONED['MEMORY.md'].replace(/\n## Two[\s\S]*/, '') });
      return use(world);
    });

  test('stay elsewhere with their entries, while other edits travel, until a yes', () =>
    withDeleted(({ a, b }) => {
      a.edit('n1.md', 'The fact', 'A new fact');
      const { status, stdout } = a.run(['sync', '--write']);
      expect([status, stdout]).toEqual([
        1,
        expect.stringMatching(/Waiting: 6 files[\s\S]*n12\.md[\s\S]*--confirm-deletions/),
      ]);
      b.sync();
      expect(b.texts()).toEqual({ ...SECTIONED, 'n1.md': a.texts()['n1.md'] });
      expect(a.sync().folders).toMatchObject([{ incoming: [], outgoing: [], waiting: { length: 6 } }]);

      expect(a.run(['sync', '--write', '--confirm-deletions']).status).toBe(0);
      expect(b.run(['sync', '--write']).status).toBe(0);
      expect([b.texts(), Object.keys(b.texts()).length]).toEqual([a.texts(), 7]);
    }));

  test('come back at a no, each entry in its place', () =>
    withDeleted(({ a }) => {
      a.sync();
      expect(a.sync('--cancel-deletions').folders).toMatchObject([{ outgoing: [], waiting: [] }]);
      expect(a.texts()).toEqual(SECTIONED);
    }));

  test.for(['--confirm-deletions', '--cancel-deletions'])('wait too if they were deleted on the remote: %s', (answer) =>
    withPair(SECTIONED, {}, ({ a, b, dir, remote }) => {
      const clone = join(dir, 'clone');
      git(dir, 'clone', '-b', 'memlens', remote, clone);
      git(clone, 'rm', ...files(TWELVE.slice(6)).map((name) => `projects/*/${name}`));
      git(clone, 'commit', '-m', 'unasked');
      git(clone, 'push');
      expect(waitingIn(a.sync())).toContain('n7.md deleted-elsewhere');
      expect(a.texts()).toEqual(SECTIONED);
      a.sync(answer);
      expect('n7.md' in a.texts()).toBe(answer === '--cancel-deletions');
      b.sync(answer);
      expect(b.texts()).toEqual(a.texts());
    }),
  );
});

describe('what our own commands delete', () => {
  test('travels, however much it is, and though the first push fails', () =>
    withPair(memoryOf(names('n', 5)), {}, ({ a, b, remote }) => {
      for (const name of names('n', 5)) a.change('note', 'delete', name);
      const hook = join(remote, 'hooks', 'pre-receive');
      fs.writeFileSync(hook, '#!/bin/sh\nexit 1\n', { mode: 0o755 });
      expect(a.run(['sync', '--write']).status).toBe(2);
      fs.rmSync(hook);
      expect([a, b].map((machine) => machine.run(['sync', '--write']).status)).toEqual([0, 0]);
      expect([a.texts(), b.texts()]).toEqual([{ 'MEMORY.md': '' }, { 'MEMORY.md': '' }]);
    }));

  test('travels even if it leaves the folder without a file', () =>
    withPair({ 'only.md': note('only') }, {}, ({ a, b }) => {
      a.change('note', 'delete', 'only');
      for (const machine of [a, b, a]) machine.sync();
      expect([a.texts(), b.texts()]).toEqual([{}, {}]);
    }));

  test('does not travel if a relink has taken the memory to another project', () =>
    withPair(memoryOf(['x']), {}, ({ a, b }) => {
      const other = join(a.home, 'other');
      fs.mkdirSync(other);
      a.change('relink', a.memory, other);
      for (const machine of [a, b]) machine.sync();
      expect(b.texts()).toEqual(memoryOf(['x']));
    }));
});

describe('taking a sync back', () => {
  const FIRST = {
    ...memoryOf(names('a', 3)),
    'MEMORY.md': `${names('a', 3).map(entry).join('')}- Deploys are on Monday.\n`,
  };

  test.for([
    ['notes of its own', memoryOf(['b'])],
    ['no memory', {}],
  ])('on a machine that had %s deletes nothing elsewhere, and stays in effect there', ([, own]) =>
    withPair(FIRST, own, ({ a, b, joined }) => {
      a.sync();
      const shared = a.texts();
      b.change('undo', joined.ids[0]);
      for (const machine of [b, a, b]) machine.sync();
      expect([a.texts(), b.texts()]).toEqual([shared, own]);
      expect(waitingIn(b.sync())).toContain('a2.md taken-back');
      expect(b.sync('--cancel-deletions').folders).toMatchObject([{ outgoing: [], waiting: [] }]);
      expect(b.texts()).toEqual(shared);
    }),
  );

  test('waits for one line of one note too, and travels after a yes', () =>
    withPair(memoryOf(['x']), {}, ({ a, b }) => {
      a.edit('x.md', 'The fact', 'A wrong fact');
      a.edit('MEMORY.md', 'about x', 'wrong');
      a.sync();
      const { stdout } = b.run(['sync', '--write']);
      expect(stdout).toContain('The next sync asks');
      b.change('undo', /memlens undo (\d+)/.exec(stdout)[1]);
      b.write(memoryOf(['x', 'y']));
      expect(waitingIn(b.sync()).sort()).toEqual(['MEMORY.md taken-back', 'x.md taken-back']);
      a.sync();
      expect(a.texts()).toEqual({
        'MEMORY.md': '- [x](x.md) — wrong\n',
        'x.md': expect.stringContaining('wrong'),
      });
      b.sync('--confirm-deletions');
      a.sync();
      expect(a.texts()).toEqual(memoryOf(['x', 'y']));
    }));

  test('does not follow a note that is renamed elsewhere meanwhile', () =>
    withPair(memoryOf(['x']), {}, ({ a, b }) => {
      a.edit('x.md', 'of x.', 'of x.\nAnother fact.');
      a.sync();
      b.change('undo', b.sync().ids[0]);
      a.change('note', 'rename', 'x', 'y');
      for (const machine of [a, b, b, a]) machine.sync();
      expect(a.texts()['y.md']).toContain('Another fact.');
      b.sync('--cancel-deletions');
      expect(b.texts()).toEqual(a.texts());
    }));

  test('keeps both versions at a no, if the reverted line has been edited and its note renamed', () =>
    withPair(memoryOf(['x']), {}, ({ a, b }) => {
      a.edit('x.md', 'The fact', 'A new fact');
      a.sync();
      b.change('undo', b.sync().ids[0]);
      b.edit('x.md', 'The fact', 'A third fact');
      a.change('note', 'rename', 'x', 'y');
      a.sync();
      expect(b.sync('--cancel-deletions').folders[0].conflicts).toHaveLength(1);
      expect(Object.values(b.texts()).join()).toMatch(/A new fact[\s\S]*A third fact/);
    }));

  test('is not asked about again once it is answered', () =>
    withPair(FIRST, {}, ({ b, joined }) => {
      b.change('undo', joined.ids[0]);
      b.sync('--cancel-deletions');
      b.change('note', 'delete', 'a1');
      expect(b.sync().folders).toMatchObject([{ waiting: [], outgoing: [{}, { name: 'a1.md' }] }]);
    }));

  test('needs no answer once it is redone, or if it only brings a note back', () =>
    withPair(FIRST, {}, ({ a, b, joined }) => {
      b.change('undo', joined.ids[0]);
      b.change('undo', b.json('history').changes[0].id);
      expect(waitingIn(b.sync())).toEqual([]);
      a.change('note', 'delete', 'a1');
      a.sync();
      b.change('undo', b.sync().ids[0]);
      expect(waitingIn(b.sync())).toEqual([]);
      a.sync();
      expect(a.texts()).toEqual(FIRST);
    }));
});
