import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editBetween, splice } from '../../../src/core/plan/edits';
import { merge } from '../../../src/core/plan/merge';
import { inWriteOrder } from '../../../src/core/plan/writeOrder';
import { effort } from '../../support/effort';
import { note, pathOf } from '../../support/memoryDisk';
import { byPath, run, undone } from '../../support/plans';

const text = (lines) => [...lines].map((line) => `${line}\n`).join('');

test.for([
  ['an append', 'ab', 'abX', 'ab', 'abX'],
  ['an append after the line that we added', 'a', 'abX', 'ab', 'aX'],
  ['an append where we took the last lines', 'abc', 'aX', 'a', 'abcX'],
  ['an edit of the next line', 'abc', 'aBX', 'aBc', 'abX'],
  ['a line put between two of ours', 'a', 'abXc', 'abc', 'aX'],
  ['a line on top, and an append', 'abc', 'XacY', 'ac', 'XabcY'],
  ['the deletion of a line that we added', 'ac', 'ac', 'abc', 'ac'],
  ['a line that was put back by hand', 'abcd', 'Xabcd', 'aBcd', 'Xabcd'],
])('an undo keeps %s', ([, before, current, after, expected]) => {
  expect(merge(text(after), text(current), text(before))).toBe(text(expected));
});

test('a later edit of a line that we wrote is a conflict, at its line', () => {
  expect(merge(text('aBc'), text('XaYc'), text('abc'))).toEqual({ line: 3 });
  expect(merge(text('aBc'), text('ac'), text('abc'))).toEqual({ line: 2 });
});

test('an append to a file without a last line end, or one whose line ends were changed since, still merges', () => {
  expect(merge('a\nb', 'a\nb\nX\n', 'a\n')).toBe('a\nX\n');
  expect(merge('a\n', 'a\nX\n', 'a\nb')).toBe('a\nb\nX\n');
  expect(merge('a\nc\n', '\uFEFFa\r\nc\r\nX\r\n', 'a\nb\nc\n')).toBe('\uFEFFa\r\nb\r\nc\r\nX\r\n');
});

test('whatever lines are put in since, and wherever, an undo keeps them all and restores the rest in order', () => {
  const marks = fc.array(fc.constantFrom('both', 'before', 'after', 'later'), { maxLength: 30 });
  fc.assert(
    fc.property(marks, (list) => {
      const only = (...kinds) => list.flatMap((kind, at) => (kinds.includes(kind) ? `${kind} ${at}` : []));
      const result = merge(
        text(only('both', 'after')),
        text(only('both', 'after', 'later')),
        text(only('both', 'before')),
      ).split('\n');
      expect(result.filter((line) => /^(both|before)/.test(line))).toEqual(only('both', 'before'));
      expect(result.filter((line) => /^(both|later|after)/.test(line))).toEqual(only('both', 'later'));
    }),
    effort(500),
  );
});

const TREE = { 'memory/MEMORY.md': '- [A](a.md) — hook\n', 'memory/a.md': note('a') };

test('what was written to a renamed note goes back with it', () => {
  const { plan, files } = run(TREE, { op: 'rename', note: 'a', name: 'b' });
  files[pathOf('memory/b.md')] += 'Later.\n';
  expect(undone(files, plan)).toEqual(byPath({ ...TREE, 'memory/a.md': `${note('a')}Later.\n` }));
});

test('a new note that has been written in stays, with its header and its entry', () => {
  const { plan, files, at } = run(TREE, { op: 'newNote', title: 'B', type: 'user' });
  const typed = `${at('memory/b.md')}Typed later.\n`;
  expect(undone({ ...files, [pathOf('memory/b.md')]: typed }, plan)).toEqual({
    ...files,
    [pathOf('memory/b.md')]: typed,
  });
});

test('an undo refuses to overwrite a note of the name that it would restore, and shows that note', () => {
  const { plan, files } = run(TREE, { op: 'delete', note: 'a' });
  const laterWrite = { path: pathOf('memory/a.md'), before: null, after: 'Another.' };
  expect(() => undone({ ...files, [laterWrite.path]: 'Another.' }, plan)).toThrow(
    expect.objectContaining({ code: 'conflict', laterWrite }),
  );
});

test('files that gain text are written before those that lose it', () => {
  const changes = [
    { path: 'deleted', before: 'x\n', after: null },
    { path: 'loses', before: 'a\nb\n', after: 'a\n' },
    { path: 'gives', before: 'c\n', after: 'link\n' },
    { path: 'takes', before: 'old\n', after: 'b\nc\n' },
    { path: 'new', before: null, after: 'x\n' },
  ];
  expect(inWriteOrder(changes).map(({ path }) => path)).toEqual(['new', 'takes', 'gives', 'loses', 'deleted']);
});

test('one edit turns any text into any other, and never parts a CRLF or a surrogate pair', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', '\r\n', '\n', '😀', '😁', '\uD83C\uDE00'), maxLength: 6 });
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      const edit = editBetween(before, after);
      expect(splice(before, [edit])).toBe(after);
      for (const at of [edit.start, edit.end]) expect(before.slice(0, at)).not.toMatch(/[\r\uD800-\uDBFF]$/);
    }),
    effort(500),
  );
});
