import { parser } from '@lezer/markdown';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shortened } from '../../../../src/core/ops/fit/summary';
import { effort } from '../../../support/effort';
import { madeUp } from '../../../support/madeUp';
import { lookAt, note, numbered, PROJECT } from '../../../support/memoryDisk';
import { linesOf, run } from '../../../support/plans';
import { fitted, INDEX, indexOf, section } from './fitted';

const DETAIL = 'The rest of this goes into a good deal of detail about how it came to be that way. '.repeat(3).trim();
const FIRST = 'deploys go through the staging cluster first';
const short = (text, names = ['a.md'], kind = 'item') =>
  shortened({ block: { kind }, text, references: names.map((name) => ({ text: name })) }, 60);
const longIndex = (count, hookOf = () => `${FIRST}. ${DETAIL}`) => indexOf(count, { hookOf });

describe('a summary', () => {
  test.for([
    ['ends with a sentence', `${FIRST}. ${DETAIL}`, `${FIRST}. …`],
    ['ends with a clause', `${FIRST}; ${DETAIL}`, `${FIRST} …`],
    ['keeps a later ban', `${FIRST}. ${DETAIL} Never deploy on a Friday.`, `${FIRST}. … Never deploy on a Friday.`],
    [
      'keeps what a ban refers to',
      `${FIRST}. ${DETAIL} There is a force flag. Do not use it.`,
      `${FIRST}. … There is a force flag. Do not use it.`,
    ],
    [
      'keeps all that a ban lists',
      `${FIRST}. ${DETAIL} Never: force; skip hooks; amend.`,
      `${FIRST}. … Never: force; skip hooks; amend.`,
    ],
    [
      'keeps an exception',
      `${FIRST}; except for a fix that Dana has approved. ${DETAIL}`,
      `${FIRST}; except for a fix that Dana has approved. …`,
    ],
    ['keeps a limit', `${FIRST}. That does not hold for fixes. ${DETAIL}`, `${FIRST}. That does not hold for fixes. …`],
    [
      'drops the reason of a ban, and none of its objects',
      `never commit keys, tokens, dumps of the database, logs or screenshots, because ${'it hurts '.repeat(30)}`,
      'never commit keys, tokens, dumps of the database, logs or screenshots …',
    ],
    ['keeps a retraction', `${FIRST}. ${DETAIL} Update: staging is gone.`, `${FIRST}. … Update: staging is gone.`],
    [
      'does not part a statement from its condition',
      `it is safe to drop the whole of the events table, as Sam says, but only after a backup. ${DETAIL}`,
      'it is safe to drop the whole of the events table, as Sam says, but only after a backup. …',
    ],
    [
      'does not cut inside code, emphasis or brackets',
      `run \`a; b. c\` with **care. Much care** (e.g. on Mondays; or not) each time. ${DETAIL}`,
      'run `a; b. c` with **care. Much care** (e.g. on Mondays; or not) each time. …',
    ],
    ['leaves out a long aside', `${FIRST} (${DETAIL}) and then production`, `${FIRST} (…) and then production`],
    [
      'ends with a Chinese sentence',
      `${'部署先经过预发布集群'.repeat(4)}。${'这里有很多细节。'.repeat(30)}`,
      `${'部署先经过预发布集群'.repeat(4)}。${'这里有很多细节。'.repeat(2)} …`,
    ],
  ])('%s', ([, hook, summary]) => {
    expect(short(`- [A](a.md) — ${hook}\r\n`)).toBe(`- [A](a.md) — ${summary}\r\n`);
  });

  test('keeps every link to a note', () => {
    expect(short(`- [A](a.md) — ${FIRST}. ${DETAIL} It is also told in [B](b.md).`, ['a.md', 'b.md'])).toBe(
      `- [A](a.md) — ${FIRST}. … [B](b.md) …`,
    );
  });

  test('is made inside a title that holds the whole entry, in a cell, and of wrapped lines', () => {
    expect(short(`- [${FIRST}. ${DETAIL}](a.md)`)).toBe(`- [${FIRST}. …](a.md)`);
    expect(short(`| a.md | ${FIRST}. ${DETAIL} | x |\n`, ['a.md'], 'row')).toBe(`| a.md | ${FIRST}. … | x |\n`);
    expect(short(`- [A](a.md) — ${FIRST}.\n  ${DETAIL}\n`)).toBe(`- [A](a.md) — ${FIRST}. …\n`);
  });

  test.for([
    ['one clause', `${'word '.repeat(80)}end`],
    ['a Korean sentence, whose "not" comes last', `${'운영 데이터베이스 삭제, '.repeat(20)}는 하지 않는다`],
    ['nested items', `${FIRST}. ${DETAIL}\n  - and a step`],
  ])('is not made of %s', ([, hook]) => {
    expect(short(`- [A](a.md) — ${hook}`)).toBeUndefined();
  });

  test('has only markup that the entry had, whole', () => {
    const pieces = [
      'word',
      'more words',
      '. ',
      '; ',
      ' — ',
      ', ',
      '`a; b. c`',
      '**bold. text**',
      '*a, b*',
      '[t. u](http://x.y/z)',
      '(a; b)',
      '~~a. b~~',
      'Never do',
    ];
    const markupIn = (text) => parser.parseInline(text, 0).map(({ from, to }) => text.slice(from, to));
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 30, maxLength: 60 }), (list) => {
        const text = `- [A](a.md) — ${list.join(' ').replace(/ +/g, ' ')}`;
        expect(markupIn(text)).toEqual(expect.arrayContaining(markupIn(short(text) ?? '')));
      }),
      effort(200),
    );
  });
});

test('no entry leaves the view while shortening is enough, and no more are shortened than need be', () => {
  const { index, at, files } = fitted(longIndex(80));
  expect(linesOf(index)[0]).toMatch(/^- \[More: full entries\]\(more-full-entries\.md\)/);
  expect(index.match(/\(n\d+\.md\)/g)).toHaveLength(80);
  expect(index.length).toBeGreaterThan(19_700);
  expect(at('memory/more-full-entries.md').match(/^- /gm)).toHaveLength(index.match(/ …$/gm).length);
  const snapshot = lookAt(files);
  expect(snapshot.findingsOf(snapshot.context(PROJECT))).toEqual([]);
});

test('nothing is shortened if only the lines are too many', () => {
  const tree = longIndex(5);
  expect(
    fitted({ ...tree, 'memory/MEMORY.md': `${tree['memory/MEMORY.md']}\n## Log\n${numbered(200)}` }).index,
  ).not.toContain('…');
});

test('a later run adds to the same file, and shortens nothing twice', () => {
  const first = fitted(longIndex(80));
  const { 'memory/MEMORY.md': more, ...notes } = indexOf(30, { hookOf: () => `${FIRST}. ${DETAIL}`, first: 81 });
  const { at, index } = fitted({ ...first.files, ...notes, [INDEX]: first.files[INDEX] + more });
  expect([index.match(/More:/g).length, at('memory/more-full-entries.md').includes('…')]).toEqual([1, false]);
});

test('a dead link or a secret does not come to stand in two files', () => {
  const token = `ghp_${madeUp().key(36)}`;
  const tree = longIndex(80, (n) => `${n === 2 ? `use ${token} and ` : ''}${FIRST}. ${DETAIL}${n <= 2 ? DETAIL : ''}`);
  delete tree['memory/n1.md'];
  expect(fitted(tree).moved).not.toMatch(/\(n[12]\.md\)/);
});

test('a new note makes room in a full index by shortening, if that is enough', () => {
  const tree = longIndex(78);
  const { at, plan } = run(tree, { op: 'newNote', title: 'Queues', type: 'project', hook: 'word '.repeat(150) });
  expect(plan.changes.map(({ path }) => path.replace(/.*\//, '')).sort()).toEqual([
    'MEMORY.md',
    'more-full-entries.md',
    'queues.md',
  ]);
  expect(at(INDEX).match(/\((?:n\d+|queues)\.md\)/g)).toHaveLength(79);
});

describe('a shortened entry', () => {
  const FULL = `- [Title 70](n70.md) — ${FIRST}. ${DETAIL} More.\n`;
  const linesAfter = (...operations) => {
    const { files, index } = fitted(longIndex(80, (n) => `${FIRST}. ${DETAIL}${n === 70 ? ' More.' : ''}`));
    expect(index).toContain(`(n70.md) — ${FIRST}. …`);
    const result = operations.reduce((tree, operation) => run(tree, operation).files, files);
    return [INDEX, INDEX.replace('MEMORY', 'more-full-entries')].map((path) =>
      linesOf(result[path]).filter((line) => line.includes('[Title 70]')),
    );
  };
  const entry = { path: 'n70' };

  test('is renamed and deleted together with its full text', () => {
    expect(
      linesAfter({ op: 'rename', note: 'n70', name: 'one' })
        .flat()
        .map((line) => line.includes('(one.md)')),
    ).toEqual([true, true]);
    expect(linesAfter({ op: 'delete', note: 'n70' })).toEqual([[], []]);
  });

  test('comes back from the archive as it was', () => {
    expect(linesAfter({ op: 'archive', note: 'n70' }, { op: 'restore', note: 'n70' })).toEqual(linesAfter());
    expect(linesAfter({ op: 'archive', note: 'n70' })).toEqual([[], []]);
  });

  test('is pinned and reworded in the index, and its full text stays as it was', () => {
    expect(linesAfter({ op: 'pin', entry }, { op: 'editHook', entry, hook: 'new' })).toEqual([
      ['- 📌 [Title 70](n70.md) — new'],
      [FULL.trim()],
    ]);
  });
});

test('an entry that is not worth a pointer stays whole, and makes no more lines move', () => {
  const entry =
    '- [KilnService](kiln.md) — added renderRow to KilnHandler 12. Coverage of itemList rose from 41% to 63% in OrderService';
  const results = ['Loom', 'Dye', 'Glaze', 'Wheel', 'Forge', 'Press'].map(
    (name) => `## ${name}Service\n${numbered(18, (n) => `- ${name}Test${n}: ${n}/12 tests passed in renderRow${n}`)}\n`,
  );
  const { index } = fitted({
    [INDEX]: `${section('Rules', 60)}## YardService\n${entry}\n\n${results.join('')}`,
    'memory/kiln.md': note('kiln', 'project'),
  });
  expect([index.includes(entry), index.split('\n').length]).toEqual([true, 160]);
});
