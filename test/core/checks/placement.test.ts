import { describe, expect, test } from 'vitest';
import { checkReport } from '../../../src/app/reports';
import { slug } from '../../conformance/caseFormat.mjs';
import { lookAt, MEMORY, PROJECT } from '../../support/memoryDisk';

const memoryOf = (root) => `/home/u/.claude/projects/${slug(root)}/memory`;
const known = (...roots) => ({
  '~/.claude.json': JSON.stringify({ projects: Object.fromEntries(roots.map((root) => [root, {}])) }),
});
const left = (root, text = 'A fact.') => ({ ...known(root), [`${memoryOf(root)}/MEMORY.md`]: text });

function found(tree, { all = false, ...options } = {}) {
  const { findings } = checkReport(lookAt(tree, options), PROJECT, all);
  return findings.filter(({ id }) => /memory/.test(id));
}

describe('stranded-memory is noticed from the new home of', () => {
  const stranded = (path) => [{ id: 'stranded-memory', severity: 'warning', path, home: PROJECT }];

  test.for([
    ['a project that moved', '/mnt/old/p', {}],
    ['a project that kept its name in package.json', '/home/u/shop', { 'package.json': '{"name": "@acme/shop"}' }],
    [
      'a project that kept the name of its remote',
      '/home/u/shop',
      { '.git/config': '[remote "origin"]\n\turl = git@host.test:acme/shop.git\n' },
    ],
    ['a project that has the files that the notes name', '/srv/x', { 'src/a.ts': '', 'src/b.ts': '' }],
    ['a worktree that was removed from beside it', '/home/u/p-feature', {}],
    ['a worktree that was removed from inside it', '/home/u/p/.claude/worktrees/w', { '.git/HEAD': '' }],
    ['a folder that became part of a repository', '/home/u/p/sub', { '.git/HEAD': '', 'sub/x': '' }],
  ])('%s', ([, root, files]) => {
    const tree = { ...left(root, 'See `src/a.ts` and `src/b.ts`.'), ...files, 'memory/MEMORY.md': 'Written since.' };
    expect(found(tree)).toMatchObject(stranded(memoryOf(root)));
  });

  test('a project whose autoMemoryDirectory was set, changed or taken out', () => {
    const setting = { '.claude/settings.json': '{"autoMemoryDirectory": "~/new"}' };
    expect(found({ ...left(PROJECT), ...setting })).toMatchObject(stranded(MEMORY));
    for (const now of [setting, {}]) {
      expect(found({ ...now, '~/old/MEMORY.md': 'x' }, { loadedFrom: ['/home/u/old'] })).toMatchObject(
        stranded('/home/u/old'),
      );
    }
  });
});

test('a neighbour without memory is only a guess, and one with memory is none', () => {
  expect(found(left('/home/u/x'))).toMatchObject([
    { severity: 'info', message: expect.stringContaining('It may now be ~/p.') },
  ]);
  const settled = { ...left('/home/u/x'), ...known('/home/u/x', PROJECT), 'memory/MEMORY.md': 'Own.' };
  expect(found(settled)).toEqual([]);
  expect(found(settled, { all: true })).toMatchObject([
    { severity: 'warning', home: undefined, message: expect.stringContaining('not mounted') },
  ]);
});

test.for([
  ['whose project is unknown', { [`${memoryOf('/home/u/x')}/MEMORY.md`]: 'A fact.' }],
  ['that is empty', left('/home/u/x', '')],
  [
    'that a project has chosen as its own',
    {
      ...left('/home/u/x'),
      ...known('/home/u/x', PROJECT),
      '.claude/settings.json': JSON.stringify({ autoMemoryDirectory: memoryOf('/home/u/x') }),
    },
  ],
  ['of a bare repository', { ...left('/home/u/p/.bare'), '.bare/HEAD': '', '.git': 'gitdir: ./.bare' }],
])('memory %s is not stranded', ([, tree]) => {
  expect(found(tree, { all: true })).toEqual([]);
});

test('two paths with one slug share a folder, while both exist and use it', () => {
  const [a, b] = ['/home/u/my_app', '/home/u/my-app'];
  const transcript = memoryOf(a).replace(/memory$/, 't.jsonl');
  const tree = { ...left(a), [transcript]: '', [`${b}/x`]: '' };
  const options = { all: true, starts: { [transcript]: b } };
  expect(found(tree, options)).toEqual([]);
  expect(found({ ...tree, [`${a}/x`]: '' }, options)).toMatchObject([
    { id: 'shared-memory-folder', path: memoryOf(a), message: expect.stringContaining('~/my-app and ~/my_app') },
  ]);
  expect(found({ ...tree, [`${a}/.claude/settings.json`]: '{"autoMemoryDirectory": "~/own"}' }, options)).toEqual([]);
});
