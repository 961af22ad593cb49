import { describe, expect, test } from 'vitest';
import { duplicateEntry } from '../../../src/core/checks/duplicateEntry';
import { duplicateNote } from '../../../src/core/checks/duplicateNote';
import { frontMatterCut } from '../../../src/core/checks/frontMatterCut';
import { invalidFrontMatter } from '../../../src/core/checks/invalidFrontMatter';
import { orphanNote } from '../../../src/core/checks/orphanNote';
import { staleStatus } from '../../../src/core/checks/staleStatus';
import { checkClean, checkFix, checkOne, findingsOf } from '../../support/checks';
import { DAY, NOW, note, numbered } from '../../support/memoryDisk';

const INDEX = 'memory/MEMORY.md';
const notes = (...names) => Object.fromEntries(names.map((name) => [`memory/${name}.md`, note(name)]));
const many = (count) => Array.from({ length: count }, (_, at) => `n${at + 1}`);

describe('orphan-note', () => {
  test('adds an entry, and touches no other', () => {
    checkFix(
      orphanNote,
      { [INDEX]: '- [A](a.md) — my words\n', ...notes('a', 'b') },
      { [INDEX]: '- [A](a.md) — my words\n- [b](b.md) — About b\n' },
    );
  });

  test.for([
    '| `a.md` | hook |',
    '- a.md — hook',
    'see [[A]]',
    '- [A](./a.md#part)',
    '`projects/-home-u-p/memory/a.md`',
  ])('takes %s for an entry', (line) => {
    checkClean(orphanNote, { [INDEX]: `${line}\n`, ...notes('a') });
  });

  test('takes no link in a comment or a code block for one', () => {
    checkOne(orphanNote, { [INDEX]: 'x\n\n<!-- [A](a.md) -->\n\n```\na.md\n```\n', ...notes('a') });
  });

  test('is silent behind a sub-index, for a superseded note, and where Claude Code rebuilds the index', () => {
    checkClean(orphanNote, {
      [INDEX]: '[More](list.md)',
      'memory/list.md': numbered(3, (n) => `- [N](n${n}.md)`),
      ...notes(...many(3)),
    });
    checkClean(orphanNote, { [INDEX]: 'x', 'memory/a.md': '---\nsuperseded_by: b\n---\nOld.' });
    checkClean(orphanNote, notes('a'));
  });

  test('only hints at a note that another note links', () => {
    const findings = findingsOf(orphanNote, { [INDEX]: '[A](a.md)', 'memory/a.md': 'See [[b]].', ...notes('b') });
    expect(findings).toMatchObject([{ severity: 'hint', message: 'Claude can reach b.md only through a.md.' }]);
  });

  test('makes one finding of hundreds, and of a list that nothing links', () => {
    expect(checkOne(orphanNote, { [INDEX]: 'x', ...notes(...many(300)) })).toContain('and 299 other notes');
    const list = numbered(20, (n) => `- [N](n${n}.md)`);
    expect(checkOne(orphanNote, { [INDEX]: 'x', 'memory/list.md': list, ...notes(...many(20)) })).toContain(
      '20 notes that it lists',
    );
  });
});

describe('duplicate-entry', () => {
  test('removes an exact repeat', () => {
    checkFix(
      duplicateEntry,
      { [INDEX]: '- [A](a.md) — x\n- y\n«- [A](a.md) — x»\n', ...notes('a') },
      '- [A](a.md) — x\n- y\n',
    );
  });

  test('does not remove a step that comes twice', () => {
    const step = '- Restart the worker with its own script\n';
    expect(findingsOf(duplicateEntry, { [INDEX]: `${step}- Flush\n${step}` })).toMatchObject([
      { severity: 'info', fix: { manual: true } },
    ]);
  });

  test('keeps a second hook, and a note that is listed in two sections', () => {
    const [finding] = findingsOf(duplicateEntry, { [INDEX]: '- [A](a.md) — x\n- [A](a.md) — y\n', ...notes('a') });
    expect([finding.severity, finding.fix]).toEqual(['info', undefined]);
    checkClean(duplicateEntry, {
      [INDEX]: '## One\n- [A](a.md)\n- none\n- none\n## Two\n- [A](a.md)\n',
      ...notes('a'),
    });
  });
});

test('duplicate-note merges a copy, and passes over one that is marked superseded', () => {
  checkFix(
    duplicateNote,
    { [INDEX]: '- [Copy](a-2.md)\n', ...notes('a'), 'memory/a-2.md': note('a') },
    { [INDEX]: '- [Copy](a.md)\n', 'memory/a-2.md': null },
  );
  checkClean(duplicateNote, { ...notes('a'), 'memory/old.md': note('a').replace('About', 'Superseded:') });
});

describe('front matter', () => {
  const header = (line) => `---\nname: a\n${line}\n---\nText.\n`;

  test('that loses text at # is quoted', () => {
    const message = checkFix(
      frontMatterCut,
      { 'memory/a.md': header('description: Fixed in "PR" «#12 for good»') },
      header('description: "Fixed in \\"PR\\" #12 for good"'),
    );
    expect(message).toContain('loses "#12 for good"');
    for (const line of ['description: "a #1"', 'description: C# only', 'type: user # or feedback'])
      checkClean(frontMatterCut, { 'memory/a.md': header(line) });
  });

  test.for([
    ['description: Rule: test first', 'description: "Rule: test first"'],
    ['description: "Quoted" and more', 'description: "\\"Quoted\\" and more"'],
    ['description: [WIP] draft', 'description: "[WIP] draft"'],
  ])('%s is quoted', ([before, after]) => {
    checkFix(invalidFrontMatter, { 'memory/a.md': header(before) }, header(after));
  });
});

describe('stale-status', () => {
  const old = { times: { 'memory/a.md': NOW - 45 * DAY } };

  test('goes by the date on the line, or else by the age of the note', () => {
    expect(checkOne(staleStatus, { 'memory/a.md': '«Waiting on review»; do not merge yet.\n' }, old)).toContain(
      '45 days old',
    );
    checkOne(staleStatus, { [INDEX]: '- 2026-01-05: the fix is «not yet merged»\n' });
    checkClean(staleStatus, { 'memory/a.md': 'The branch is waiting on review.\n' });
  });

  test('is silent on a rule about waiting', () => {
    checkClean(staleStatus, { 'memory/a.md': 'Start the next task while waiting on review.\n' }, old);
  });
});
