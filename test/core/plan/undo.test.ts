import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { editBetween, splice } from '../../../src/core/plan/edits';
import { merge } from '../../../src/core/plan/merge';
import { reverse } from '../../../src/core/plan/reverse';
import { inWriteOrder } from '../../../src/core/plan/writeOrder';
import { Paths } from '../../../src/core/text/paths';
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
  expect(merge('b', 'bX\n', 'a\nb')).toBe('a\nbX\n');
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

const stamped = (hour, body, description = 'How we deploy') =>
  `---\nname: deploy-steps\ndescription: "${description}"\nmetadata:\n  node_type: memory\n  type: project\n  originSessionId: s\n  modified: 2027-01-01T${hour}:00:00.000Z\n---\n\n${text(body)}`;
const byHand = (body) => `---\nname: Deploy steps\ndescription: How we deploy\ntype: project\n---\n${text(body)}`;
const reverted = (before, after, current, options) => {
  const change = { path: '/memory/deploy.md', before, after };
  return reverse(new Paths('linux'), 'Edit', [change], () => current, options).changes[0].after;
};

describe.for([
  ['LF', (value) => value],
  ['CRLF and a BOM', (value) => value && `\uFEFF${value.replaceAll('\n', '\r\n')}`],
])('with %s, a later stamp does not block the undo of', ([, saved]) => {
  test.for([
    ['an edit', stamped(10, 'ab'), stamped(11, 'b'), stamped(12, 'bc'), stamped(12, 'abc')],
    ['the edit that brought the stamp', byHand('ab'), stamped(11, 'b'), stamped(12, 'bc'), stamped(12, 'abc')],
    ['an edit by hand', byHand('ab'), byHand('b'), stamped(12, 'bc'), stamped(12, 'abc')],
    ['an edit after which nothing else changed', byHand('ab'), stamped(11, 'b'), stamped(12, 'b'), byHand('ab')],
    ['a new description', stamped(10, 'a', 'Old'), stamped(11, 'a'), stamped(12, 'ab'), stamped(12, 'ab', 'Old')],
    [
      'an edit before a new description',
      stamped(10, 'ab'),
      stamped(11, 'b'),
      stamped(12, 'b', 'New'),
      stamped(12, 'ab', 'New'),
    ],
    ['a new note', null, stamped(11, 'a'), stamped(12, 'a'), null],
    ['a new note that was added to', null, byHand('a'), stamped(12, 'ab'), stamped(12, 'b')],
  ])('%s', ([, before, after, current, expected]) => {
    expect(reverted(saved(before), saved(after), saved(current))).toBe(saved(expected));
  });
});

test.for([
  ['one line was edited twice', stamped(10, 'abc'), stamped(11, 'aXc'), stamped(12, 'aYc'), stamped(12, 'abYc')],
  ['the line was deleted', byHand('abc'), byHand('aXc'), byHand('ac'), byHand('abc')],
  [
    'the description was edited twice',
    stamped(10, 'ab', '1'),
    stamped(11, 'b', '2'),
    stamped(12, 'b', '3'),
    stamped(12, 'ab', '3'),
  ],
  ['the note was deleted', byHand('a'), byHand('b'), null, byHand('a')],
  ['the name is in use again', byHand('a'), null, stamped(12, 'b', 'Other'), stamped(12, 'ab', 'Other')],
  ['a new note was rewritten', null, stamped(11, 'ab'), stamped(12, 'aX'), stamped(12, 'X')],
])('where %s, an undo is refused, and can keep both texts instead', ([, before, after, current, expected]) => {
  expect(() => reverted(before, after, current)).toThrow('undoing would lose that');
  expect(reverted(before, after, current, { keepBoth: true })).toBe(expected);
});
