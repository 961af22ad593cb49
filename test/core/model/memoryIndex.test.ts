import fc from 'fast-check';
import { expect, test } from 'vitest';
import { budgetLabel } from '../../../src/core/model/budget';
import { Lines } from '../../../src/core/text/spans';
import { effort } from '../../support/effort';
import { lookAt, PROJECT } from '../../support/memoryDisk';

const entry = fc.nat(260).map((width) => (at) => `- <${at}> ${'x'.repeat(width)}`);
const other = fc.constantFrom('', '<!-- free -->', '<!--\nfree\n-->', '# 漢字 😀').map((text) => () => text);
const indexes = fc
  .record({
    lines: fc.array(fc.oneof({ arbitrary: entry, weight: 8 }, { arbitrary: other, weight: 1 }), {
      minLength: 150,
      maxLength: 280,
      size: 'max',
    }),
    top: fc.constantFrom('', '\n\n', '---\na: 1\n---\n', '\uFEFF\n'),
    end: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ lines, top, end }) => (top + lines.map((line, at) => line(at)).join('\n')).replaceAll('\n', end));

test('the cut divides the file exactly: the model gets each entry before it, and each one after it is listed as lost', () => {
  const entriesIn = (text) => text.match(/<\d+>/g) ?? [];
  const property = fc.property(indexes, (source) => {
    const { text, cut } = lookAt({ 'memory/MEMORY.md': source }).context(PROJECT).memory.index;
    const at = cut ? new Lines(source).offset(cut.range.start) : source.length;
    expect(entriesIn(text)).toEqual(entriesIn(source.slice(0, at)));
    expect(entriesIn(cut?.entries.map((lost) => lost.text).join() ?? '')).toEqual(entriesIn(source.slice(at)));
    for (const lost of cut?.entries ?? []) expect(source.split(/\r?\n/)[lost.line].trim()).toBe(lost.text);
    expect(text.length).toBeLessThanOrEqual(25_000);
    expect(text.split('\n').length).toBeLessThanOrEqual(200);
  });
  fc.assert(property, effort(150));
});

test('the label shows both budgets, and never rounds an excess away', () => {
  expect(budgetLabel({ lines: 217, units: 19_200 })).toBe('217 / 200 lines · 19.2 / 25 KB');
  expect(budgetLabel({ lines: 1, units: 25_001 })).toBe('1 / 200 lines · 25.1 / 25 KB');
});

test('a rebuilt index stops at 140 lines or 17,500 units', () => {
  const rebuilt = (description) => {
    const notes = Array.from({ length: 150 }, (_, at) => [
      `memory/n${1000 + at}.md`,
      `---\ndescription: ${description}\n---\n`,
    ]);
    return lookAt(Object.fromEntries(notes)).context(PROJECT).memory.index;
  };
  expect(rebuilt('xxx')).toMatchObject({ rebuilt: true, lines: 140 });
  expect(rebuilt('x'.repeat(110))).toMatchObject({ lines: 131, units: 17_422 });
});
