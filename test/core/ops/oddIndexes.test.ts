import { expect, test } from 'vitest';
import { note, numbered } from '../../support/memoryDisk';
import { run } from '../../support/plans';

const INDEX = 'memory/MEMORY.md';
const CONFLICTED = `- first\n<<<<<<< HEAD\n- a\n=======\n- b\n>>>>>>> other\n${numbered(200)}`;

test.for([
  [{ op: 'rename', note: 'team/a', name: 'team/b' }, '- [A](b.md)\n'],
  [{ op: 'archive', note: 'team/a' }, '- [A](../.archive/team/a.md)\n'],
  [{ op: 'delete', note: 'team/a' }, '- A\n'],
])('an index in a subfolder gets no dead link from %o', ([operation, text]) => {
  const tree = { 'memory/team/MEMORY.md': '- [A](a.md)\n', 'memory/team/a.md': 'A.\n' };
  expect(run(tree, operation).at('memory/team/MEMORY.md')).toBe(text);
});

test('an entry moves past the next one, and not into its own nested lines', () => {
  const own = '- [A](a.md)\n[B](b.md)\n  - [C](c.md)\n';
  const notes = Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`memory/${name}.md`, note(name)]));
  const moved = (to) =>
    run({ ...notes, [INDEX]: `${own}- [D](d.md)\n` }, { op: 'reorder', entry: { path: 'a' }, to }).at(INDEX);
  expect(moved('down')).toBe(`- [D](d.md)\n${own}`);
  expect(moved({ after: { path: 'b' } })).toBe(`${own}- [D](d.md)\n`);
});

test('an index with a merge conflict is neither fitted nor merged', () => {
  expect(() => run({ [INDEX]: CONFLICTED }, { op: 'fit' })).toThrow(/MEMORY.md:2 has a merge conflict/);
  expect(() => run({ [INDEX]: '- x\n', '~/old/MEMORY.md': CONFLICTED }, { op: 'relink', from: '/home/u/old' })).toThrow(
    /old\/MEMORY.md:2 has a merge conflict/,
  );
});

test('an entry in a quote is pinned inside it', () => {
  const { at } = run({ 'memory/a.md': note('a'), [INDEX]: '> [A](a.md)\n' }, { op: 'pin', entry: { path: 'a' } });
  expect(at(INDEX)).toBe('> 📌 [A](a.md)\n');
});

test('an entry with a check box is pinned once', () => {
  const pin = { op: 'pin', entry: { path: 'a' } };
  const { files } = run({ 'memory/a.md': note('a'), [INDEX]: '- [ ] [A](a.md)\n' }, pin);
  expect(run(files, pin).at(INDEX)).toBe('- [ ] 📌 [A](a.md)\n');
});
