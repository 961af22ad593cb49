import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hunksOf } from '../../src/app/changes/hunks';
import { effort } from '../support/effort';

const lines = (count) => Array.from({ length: count }, (_, at) => `Line ${at}\n`).join('');

test('a change deep in a file has its own line numbers, and three lines on each side', () => {
  const before = lines(1000);
  expect(hunksOf(before, before.replace('Line 500\n', 'New\n'))).toEqual([
    {
      oldStart: 498,
      oldLines: 7,
      newStart: 498,
      newLines: 7,
      lines: [' Line 497', ' Line 498', ' Line 499', '-Line 500', '+New', ' Line 501', ' Line 502', ' Line 503'],
    },
  ]);
});

test('the hunks turn one text into the other, wherever they differ', () => {
  const margin = fc.constantFrom('', '\n', 'a', 'a\n'.repeat(150), lines(150), `${lines(150)}a`);
  const middle = fc.string({ unit: fc.constantFrom('a', 'b', '\n'), maxLength: 12 });
  fc.assert(
    fc.property(margin, middle, middle, margin, (above, old, fresh, below) => {
      const [before, after] = [above + old + below, above + fresh + below];
      expect(applyPatch(before, { hunks: hunksOf(before, after) })).toBe(after);
    }),
    effort(100),
  );
});
