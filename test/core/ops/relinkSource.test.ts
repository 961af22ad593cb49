import { expect, test } from 'vitest';
import { HOME, PROJECT } from '../../support/memoryDisk';
import { planOn, run } from '../../support/plans';

const OLD = `${HOME}/.claude/projects/-home-u-old-p`;
const tree = {
  [`${OLD}/memory/MEMORY.md`]: '- Zebra.\n',
  [`${OLD}/talk.jsonl`]: '',
  '~/.claude.json': JSON.stringify({ projects: { [`${HOME}/old/p`]: {}, [PROJECT]: {} } }),
};

test.for([`${OLD}/memory`, `${HOME}/old/p`, undefined])('the memory of a moved project is found from %s', (from) => {
  expect(run(tree, { op: 'relink', from }).at('memory/MEMORY.md')).toBe('- Zebra.\n');
});

test('two indexes of one subfolder are merged, and a repository is named as staying behind', () => {
  const files = {
    ...tree,
    [`${OLD}/memory/.git/HEAD`]: '',
    [`${OLD}/memory/team/MEMORY.md`]: '- [Old](a.md)\n',
    [`${OLD}/memory/team/a.md`]: 'Old.\n',
    'memory/team/MEMORY.md': '- [New](a.md)\n',
    'memory/team/a.md': 'New.\n',
  };
  const { at, plan } = run(files, { op: 'relink', from: `${OLD}/memory` });
  expect(at('memory/team/MEMORY.md')).toBe('- [Old](a-2.md)\n- [New](a.md)\n');
  expect(plan.notes).toContainEqual(expect.stringContaining('.git stays behind'));
});

test('without stranded memory, the old path has to be given', () => {
  expect(() => run({}, { op: 'relink' })).toThrow("Give the project's old path");
});

test.for([
  ['win32', 'C:\\u', '\\'],
  ['darwin', '/u', '/'],
])('on %s, a new name is not one that another note has in other letters', ([platform, home, separator]) => {
  const at = (...names) => [home, ...names].join(separator);
  const files = {
    [at('p', '.claude', 'settings.json')]: JSON.stringify({ autoMemoryDirectory: at('p', 'new') }),
    [at('p', 'new', 'x.md')]: 'Own.',
    [at('old', 'MEMORY.md')]: '',
    [at('old', 'x.md')]: 'First.',
    [at('old', 'X-2.md')]: 'Second.',
  };
  const { changes } = planOn(files, { op: 'relink', from: at('old') }, { platform, home, start: at('p') });
  expect(changes.filter(({ moved }) => moved).map(({ path, after }) => [path, after])).toEqual([
    [at('p', 'new', 'X-2.md'), 'Second.'],
    [at('p', 'new', 'x-3.md'), 'First.'],
  ]);
});
