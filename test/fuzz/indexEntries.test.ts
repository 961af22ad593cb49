import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitsTarget } from '../../src/core/model/budget';
import { effort } from '../support/effort';
import { lookAt, MEMORY, note, numbered, PROJECT } from '../support/memoryDisk';
import { byPath, run, undone } from '../support/plans';
import { line, phrase, saved, unlessRefused, wordsIn } from './awkwardText';

const OLD = '/home/u/.claude/projects/-home-u-old/memory';
const INDEX = `${MEMORY}/MEMORY.md`;
const NOTES = { 'memory/a.md': note('a'), 'memory/b.md': note('b'), '~/other/x': '' };

const entry = fc
  .tuple(
    fc.constantFrom('- ', '- ', '* ', '1. ', '  - ', '| ', '', '> ', '- ★ ', '- [ ] '),
    fc.constantFrom('[A](a.md)', '[A](./a.md#x)', '[A](<a.md> "t)")', '[[a]]', 'a.md', '[B](b.md)', '[a]: a.md'),
    fc.constantFrom('', ' — ', ': ', ' | '),
    fc.oneof(fc.constant(''), phrase),
  )
  .map((parts) => parts.join(''));
const lines = fc.array(fc.oneof(line, entry), { maxLength: 8 });
const index = (letter = 'W') =>
  saved(
    fc.tuple(lines, entry, lines).map((parts) => parts.flat()),
    letter,
  );

const OPERATIONS = [
  { op: 'newNote', title: 'New', type: 'user' },
  { op: 'pin', entry: { path: 'a' } },
  { op: 'unpin', entry: { path: 'a' } },
  ...['top', 'down', 'bottom'].map((to) => ({ op: 'reorder', entry: { path: 'a' }, to })),
  { op: 'rename', note: 'a', name: 'sub/c' },
  { op: 'merge', note: 'a', into: 'b' },
  { op: 'archive', note: 'a' },
  { op: 'move', note: 'a', to: '/home/u/other' },
  { op: 'promote', note: 'a', to: 'project' },
  { op: 'relink', from: OLD },
  { op: 'fixAll' },
];

/** Runs an operation, which has to keep every word and be undone exactly, unless it is refused. */
function kept(tree, operation) {
  const before = byPath(tree);
  const after = unlessRefused(() => run(before, operation));
  if (!after) return undefined;
  const have = new Set(wordsIn(Object.values(after.files).join('\n')));
  expect(wordsIn(Object.values(before).join('\n')).filter((word) => !have.has(word))).toEqual([]);
  expect(undone(after.files, after.plan)).toEqual(before);
  return after.files;
}

test('no operation loses a word of any index, and each is undone exactly', () =>
  fc.assert(
    fc.property(index(), index('V'), fc.constantFrom(...OPERATIONS), (own, old, operation) => {
      const files = kept({ ...NOTES, [INDEX]: own, [`${OLD}/MEMORY.md`]: old, [`${OLD}/a.md`]: 'Other.' }, operation);
      if (files && operation.op === 'archive') kept(files, { op: 'restore', note: 'a' });
      if (files && operation.op === 'pin')
        expect(unlessRefused(() => run(files, operation).files) ?? files).toEqual(files);
    }),
    effort(100),
  ));

test('Claude sees the entry of a new note, whatever the index holds', () =>
  fc.assert(
    fc.property(index(), (own) => {
      const files = kept({ ...NOTES, [INDEX]: own }, OPERATIONS[0]);
      if (files) expect(lookAt(files).context(PROJECT).memory.index.text).toContain('[New](new.md)');
    }),
    effort(50),
  ));

test('any long index is fitted, and then left alone', () =>
  fc.assert(
    fc.property(
      saved(fc.tuple(lines, fc.constant(numbered(170, () => '- WORD')), lines).map((parts) => parts.flat())),
      (own) => {
        const files = kept({ ...NOTES, [INDEX]: own }, { op: 'fit' });
        expect(fitsTarget(lookAt(files).context(PROJECT).memory.index)).toBe(true);
        expect(run(files, { op: 'fit' }).plan.changes).toEqual([]);
      },
    ),
    effort(8),
  ));
