import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { originOf } from '../../src/core/sharing/identity';
import { mergeFolder } from '../../src/core/sharing/mergeFolder';
import { mergeList, mergeNote } from '../../src/core/sharing/mergeText';
import { isPortable } from '../../src/core/sharing/names';
import { hashOf } from '../../src/host/hash';
import { effort } from '../support/effort';
import { lookAt, MEMORY, note, numbered } from '../support/memoryDisk';
import { linesOf } from '../support/plans';

const list = (base, local, incoming) => mergeList({ base, local, incoming }).text;
const stamped = (day, body) =>
  `---\nname: a\nmetadata:\n  originSessionId: s${day}\n  modified: 2026-05-0${day}T10:00:00Z\n---\n${body}`;

describe('an index', () => {
  test.for([
    ['keeps lines that both append', '- a\n', '- a\n- b\n', '- a\n- c\n', '- a\n- b\n- c\n'],
    ['keeps both forms of a line that both rewrite', '- a\n- z\n', '- a1\n- z\n', '- a2\n- z\n', '- a1\n- a2\n- z\n'],
    ['lets a rewrite outlive a deletion', '- a\n- z\n', '- z\n', '- a2\n- z\n', '- a2\n- z\n'],
    ['takes a deletion beside an addition', '- a\n- b\n', '- a\n', '- a\n- b\n- c\n', '- a\n- c\n'],
    ['does not split a last line that grew', '- a', '- ab', '- a\n- c', '- ab\n- c'],
    ['keeps its own line ends and BOM', '- a\n', '\uFEFF- a\r\n- b\r\n', '- a\n- c\n', '\uFEFF- a\r\n- b\r\n- c\r\n'],
    [
      'lists once what both have moved',
      '- a\n- b\n- c\n- d\n',
      '- d\n- a\n- b\n- c\n',
      '- a\n- d\n- b\n- c\n',
      '- d\n- a\n- b\n- c\n',
    ],
    ['joins two with no past under one title', undefined, '# M\n\n- a\n', '# M\n\n- b\n', '# M\n\n- a\n- b\n'],
    ['gives a new heading once', '- a\n', '- a\n\n## F\n- b\n', '- a\n\n## F\n- c\n', '- a\n\n## F\n- b\n- c\n'],
    [
      'leaves each line under its own heading',
      undefined,
      '# M\n\n## A\n\n- a\n',
      '# M\n\n- x\n\n## B\n\n- b\n',
      '# M\n\n- x\n\n## A\n\n- a\n\n## B\n\n- b\n',
    ],
  ])('%s', ([, base, local, incoming, merged]) => expect(list(base, local, incoming)).toBe(merged));
});

describe('a note', () => {
  test.for([
    ['takes edits to neighbouring lines', 'a\nb\n', 'A\nb\n', 'a\nB\n', 'A\nB\n'],
    ['keeps two code blocks whole', 'a\n', 'a\n```\nx\n```\n', 'a\n```\ny\n```\n', 'a\n```\nx\n```\n```\ny\n```\n'],
    [
      "takes the later of Claude's stamps",
      stamped(1, 'a\nb\n'),
      stamped(2, 'A\nb\n'),
      stamped(3, 'a\nB\n'),
      stamped(3, 'A\nB\n'),
    ],
    ['takes the fuller of two with no past', undefined, 'a\r\n', 'a\nb\n', 'a\nb\n'],
    ['conflicts over one line', 'a\n', 'A\n', 'B\n', undefined],
    ['conflicts over a line that is edited and deleted', 'a\nb\n', 'A\nb\n', 'b\n', undefined],
    [
      'conflicts over two new fields',
      '---\nname: a\n---\n',
      '---\nname: a\ntags: x\n---\n',
      '---\nname: a\ntags: y\n---\n',
      undefined,
    ],
    ['conflicts with no past', undefined, 'a\n', 'b\n', undefined],
  ])('%s', ([, base, local, incoming, merged]) => expect(mergeNote({ base, local, incoming })).toBe(merged));
});

test('no merge loses a line that neither side deleted, or makes one up', () => {
  const line = fc.constantFrom(
    '',
    '# T',
    '## A',
    '## B',
    '---',
    '```',
    '  sub',
    ...'abcdefgh'.split('').map((name) => `- ${name}`),
  );
  const text = fc.tuple(fc.array(line, { maxLength: 9 }), fc.constantFrom('\n', '\r\n'), fc.boolean());
  const texts = text.map(([lines, eol, ended]) => lines.join(eol) + (ended ? eol : ''));
  fc.assert(
    fc.property(fc.option(texts, { nil: undefined }), texts, texts, (base, local, incoming) => {
      const [old, mine, theirs] = [base, local, incoming].map((one) => linesOf(one));
      const due = [...mine, ...theirs].filter(
        (one) => !old.includes(one) || (mine.includes(one) && theirs.includes(one)),
      );
      for (const merged of [list(base, local, incoming), mergeNote({ base, local, incoming })]) {
        if (merged === undefined) continue;
        expect(linesOf(merged)).toEqual(expect.arrayContaining(due));
        expect([...mine, ...theirs]).toEqual(expect.arrayContaining(linesOf(merged)));
      }
      const once = list(undefined, local, incoming);
      expect(linesOf(list(undefined, once, incoming))).toEqual(linesOf(once));
    }),
    effort(2000),
  );
});

describe('a folder', () => {
  const merge = (base, local, incoming, options) => {
    const snapshot = lookAt(
      Object.fromEntries(Object.entries(local).map(([name, text]) => [`memory/${name}`, text])),
      options,
    );
    const [texts, old] = [incoming, base].map((tree) => new Map(Object.entries(tree)));
    const merged = mergeFolder(snapshot.world, snapshot.memory({ dir: MEMORY, owner: 'main' }), {
      texts,
      base: old,
      hash: hashOf,
    });
    return { ...merged, texts: Object.fromEntries(merged.texts), leftOut: Object.fromEntries(merged.leftOut) };
  };
  const START = { 'MEMORY.md': '- [A](a.md) — why\n- [B](b.md)\n', 'a.md': note('a'), 'b.md': note('b') };

  test('an edit outlives a deletion, with its entry, whichever side made it', () => {
    const [edited, deleted] = [
      { ...START, 'a.md': 'new\n' },
      { 'MEMORY.md': '- [B](b.md)\n', 'b.md': note('b') },
    ];
    for (const { texts } of [merge(START, edited, deleted), merge(START, deleted, edited)]) {
      expect(texts['a.md']).toBe('new\n');
      expect(linesOf(texts['MEMORY.md']).sort()).toEqual(linesOf(START['MEMORY.md']));
    }
  });

  test('so does a note whose entry was edited', () => {
    const edited = { ...START, 'MEMORY.md': '- [A](a.md) — when\n- [B](b.md)\n' };
    const deleted = { 'MEMORY.md': '- [B](b.md)\n', 'b.md': note('b') };
    for (const { texts } of [merge(START, edited, deleted), merge(START, deleted, edited)])
      expect(texts).toEqual(edited);
  });

  test('an entry that one side moves back from an overflow list goes if the other has deleted its note', () => {
    const overflow = (lines) => `---\ndescription: Moved out of MEMORY.md\n---\n${lines}`;
    const fitted = { ...START, 'MEMORY.md': '- [B](b.md)\n', 'more-notes.md': overflow('- [A](a.md) — why\n') };
    const deleted = { 'MEMORY.md': '- [B](b.md)\n', 'b.md': note('b') };
    expect(merge(fitted, START, deleted).texts).toEqual(deleted);
    const emptied = {
      ...deleted,
      'MEMORY.md': '- [B](b.md)\n- [More](more-notes.md)\n',
      'more-notes.md': overflow(''),
    };
    expect(merge(fitted, START, emptied).texts).toEqual(emptied);
  });

  test('an edit follows a rename, whichever side made it', () => {
    const edited = { ...START, 'a.md': `${note('a')}More.\n` };
    const renamed = {
      'MEMORY.md': '- [A](c.md) — why\n- [B](b.md)\n',
      'c.md': note('a').replace('name: a', 'name: c'),
      'b.md': note('b'),
    };
    for (const { texts } of [merge(START, edited, renamed), merge(START, renamed, edited)])
      expect(texts).toEqual({ ...renamed, 'c.md': `${renamed['c.md']}More.\n` });
  });

  test('a note that now ends in .MD is named, and not taken for deleted', () => {
    const { 'a.md': text, ...rest } = START;
    expect(merge(START, { ...rest, 'a.MD': text }, START).leftOut).toEqual({ 'a.md': expect.stringContaining('a.MD') });
  });

  test('notes that had no index get entries in the one that comes', () => {
    expect(merge({}, { 'c.md': note('c') }, START).texts['MEMORY.md']).toBe(
      `${START['MEMORY.md']}- [c](c.md) — About c\n`,
    );
  });

  test('notes that both had stay out of an index that one side has begun', () => {
    const base = { 'c.md': note('c') };
    expect(merge(base, base, { ...base, ...START }).texts).toEqual({ ...base, ...START });
  });

  test('an index that only the merge would cut is fitted', () => {
    const [base, mine, theirs] = [
      numbered(150),
      numbered(40, (n) => `- mine ${n}`),
      numbered(40, (n) => `- theirs ${n}`),
    ];
    const { texts } = merge({ 'MEMORY.md': base }, { 'MEMORY.md': base + mine }, { 'MEMORY.md': base + theirs });
    expect(linesOf(texts['MEMORY.md']).length).toBeLessThan(200);
    expect(Object.values(texts).flatMap((text) => linesOf(text))).toEqual(
      expect.arrayContaining(linesOf(base + mine + theirs)),
    );
  });

  test('conflict markers stay out, but an example of them in code comes in', () => {
    const marked = '<<<<<<< HEAD\n- a\n=======\n- b\n>>>>>>> other\n';
    const { texts, leftOut } = merge(START, START, {
      ...START,
      'MEMORY.md': marked,
      'git.md': `\`\`\`\n${marked}\`\`\`\n`,
    });
    expect([texts['MEMORY.md'], Object.keys(leftOut), 'git.md' in texts]).toEqual([
      START['MEMORY.md'],
      ['MEMORY.md'],
      true,
    ]);
  });

  test('where letter case does not tell names apart, only one of two is written', () => {
    const { plan, leftOut } = merge({}, {}, { 'A.md': 'one', 'a.md': 'two' }, { platform: 'darwin' });
    expect([plan.changes.length, Object.keys(leftOut)]).toEqual([1, ['a.md']]);
  });
});

test('a name is portable only if it stays in its folder', () => {
  expect(['a.md', 'MEMORY.md', 'sub/日本 語.md', '.archive/MEMORY.md'].filter((name) => !isPortable(name))).toEqual([]);
  const odd = [
    '../a.md',
    '/a.md',
    'a/../b.md',
    'a\\..\\b.md',
    'C:/a.md',
    '.git/a.md',
    '.archive/../../a.md',
    'a.sh',
    'a.md/b.md',
    'a\0.md',
    '',
  ];
  expect(odd.filter(isPortable)).toEqual([]);
});

test('an origin is the same over any transport, and a folder has none', () => {
  const urls = [
    'git@Host.org:A/b.git',
    'https://u:p@ss@host.org/a/b/',
    'ssh://git@host.org:2222/a/b.git',
    'host.org:/a/b',
  ];
  expect(new Set(urls.map(originOf))).toEqual(new Set(['host.org/a/b']));
  expect(['/srv/b.git', '../b', 'file:///srv/b', 'C:\\b', 'C:/b'].flatMap((url) => originOf(url) ?? [])).toEqual([]);
});
