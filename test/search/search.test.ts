import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gather } from '../../src/app/search/corpus';
import { searchIn } from '../../src/app/search/results';
import { parseQuery } from '../../src/core/search/query';
import { search } from '../../src/core/search/search';
import { WordIndex } from '../../src/core/search/wordIndex';
import { asLongAs, atOnce } from '../../src/host/steps';
import { effort } from '../support/effort';
import { DAY, lookAt, NOW, note, numbered, PROJECT } from '../support/memoryDisk';

function find(tree, query, more = {}, options = {}) {
  const snapshot = lookAt(tree, options);
  return searchIn(snapshot, atOnce(gather(snapshot, [PROJECT], true)), { query, limit: 10, ...more }).results;
}
const places = (...args) => find(...args).map(({ name, line }) => `${name}:${line}`);

const TEXTS = {
  'memory/five.md': 'Running nodejs in Łódź.\n\nDon’t [mock](x.md) it.\n\n生产\n环境\n\n<!-- walrus -->\nA walrus.\n',
  'memory/one.md': 'We deployed on Friday, and it broke.\n',
  'memory/two.md': '# Retries\n\nSee `RetryPolicy` and db.pool.max, or pass --no-verify.\n',
  'memory/three.md':
    'The pool of the db has a max. A policy on every retry.\nAlways **staging**\nfirst, at the café.\n',
  'memory/four.md':
    'First the staging data.\n部署之前先检查连接数。\nデプロイは火曜日です。\n배포는 화요일에 합니다.\n猫\n',
};

test.for([
  ['deploying', ['one.md:1']],
  ['why did it break when we deploy?', ['one.md:1']],
  ...['depl', 'deploym', 'deployment'].map((query) => [query, ['one.md:1']]),
  ['runni', ['five.md:1']],
  ['lodz node.js', ['five.md:1']],
  ['"don\'t mock it"', ['five.md:3']],
  ['"生产环境"', ['five.md:5']],
  ['walrus', ['five.md:9']],
  ['retry_policy', ['two.md:3', 'three.md:1']],
  ['db.pool.max', ['two.md:3', 'three.md:1']],
  ['--no-verify', ['two.md:3']],
  ['"staging first"', ['three.md:2']],
  ['“Staging first', ['three.md:2']],
  ['"and it"', ['one.md:1']],
  ['"first staging" data', []],
  ['CAFE', ['three.md:3']],
  ['连接数', ['four.md:2']],
  ['怎么检查连接？', ['four.md:2']],
  ['署', ['four.md:2']],
  ['ﾃﾞﾌﾟﾛｲ', ['four.md:3']],
  ['배포', ['four.md:4']],
  ['zeppelin', []],
  ['what about the zeppelin?', []],
  ['(.*[', []],
  ['  ', []],
])('%j finds %j', ([query, expected]) => {
  expect(places(TEXTS, query)).toEqual(expected);
  const saved = Object.entries(TEXTS).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
  expect(find(Object.fromEntries(saved), query)).toEqual(find(TEXTS, query));
});

test('words that stand together beat the same words far apart, and the hit is their line', () => {
  const filler = numbered(40, (n) => `Filler sentence number ${n}.`);
  const tree = {
    'memory/a.md': `A cache.\n${filler}A timeout.\n`,
    'memory/b.md': `${filler}The cache has a timeout.\n\nEnd.\n`,
  };
  expect(find(tree, 'cache timeout')[0]).toMatchObject({ name: 'b.md', line: 41, snippet: 'The cache has a timeout.' });
});

test("a note is found by its index entry, and not by its front matter's keys", () => {
  const tree = { 'memory/MEMORY.md': '- [Zeppelin](a.md) — moored\n', 'memory/a.md': note('a') };
  expect(
    find(tree, 'zeppelin')
      .map(({ name, snippet }) => [name, snippet])
      .sort(),
  ).toEqual([
    ['MEMORY.md', '- [Zeppelin](a.md) — moored'],
    ['a.md', 'About a'],
  ]);
  expect(find(tree, 'metadata description project')).toEqual([]);
});

test('a snippet shows the match in a long line, and masks a secret', () => {
  const secret = `ghp_${'k3Jq9'.repeat(7)}Z`;
  const [{ snippet }] = find(
    { 'memory/a.md': `${'word '.repeat(400)}${secret} is the zeppelin token ${'word '.repeat(400)}` },
    'zeppelin',
  );
  expect(snippet).toMatch(/^….*\*{8} is the zeppelin token.*…$/);
});

describe('in a home with two projects', () => {
  const tree = {
    '~/.claude.json': JSON.stringify({ projects: { '/home/u/q': {} } }),
    '~/.claude/CLAUDE.md': 'Zebra for all.\n',
    '~/q/CLAUDE.md': '<!-- zebra -->\n\nSee @guide.md.\n\n```\n@code.md\n```\n',
    '~/q/guide.md': 'Zebra guide.\n',
    '~/q/code.md': 'Zebra code.\n',
    '~/.claude/projects/-home-u-q/memory/old.md': note('old', 'feedback', 'Zebra.\n'),
    '.claude/rules/r.md': '---\npaths: ["*.ts"]\n---\nZebra rule.\n',
    'CLAUDE.md': 'Other.\n',
    'AGENTS.md': 'Zebra agents.\n',
    'memory/MEMORY.md': `- zebra\n${numbered(220)}- zebra\n`,
  };
  const times = { '~/.claude/projects/-home-u-q/memory/old.md': NOW - 100 * DAY };
  const hits = (more) =>
    find(tree, 'zebra', more, { times })
      .map((hit) => `${hit.projectName} ${hit.name}:${hit.line} ${hit.loads}`)
      .sort();

  test('each hit says where it is and whether that line loads', () => {
    expect(hits()).toEqual([
      'p .claude/rules/r.md:4 on demand',
      'p AGENTS.md:1 never',
      'p MEMORY.md:1 start',
      'p MEMORY.md:222 cut',
      'q CLAUDE.md:1 never',
      'q guide.md:1 start',
      'q old.md:8 on demand',
      'your own files ~/.claude/CLAUDE.md:1 start',
    ]);
  });

  test('filters narrow by project, type and date', () => {
    expect(hits({ project: '/home/u/q' }).map((hit) => hit[0])).toEqual(['q', 'q', 'q', 'y']);
    expect(hits({ types: ['Feedback', 'rule'] })).toEqual(['p .claude/rules/r.md:4 on demand', 'q old.md:8 on demand']);
    expect(hits({ until: NOW - DAY })).toEqual(['q old.md:8 on demand']);
    expect(hits({ since: NOW - DAY }).length).toBe(7);
  });
});

test('an index of all words, after any updates, whole or broken off, answers as one that is built for the query', () => {
  const words =
    'ran running usability usable happy days tries retry_policy RetryPolicy r_e café Cafe ＡＰＩ api2 HTTPServer 部署 部署之前 x部署 İstanbul straße config configuration the went goes 42 "the ran"'.split(
      ' ',
    );
  const text = fc.array(fc.constantFrom(...words, '\n', '-'), { maxLength: 12 }).map((list) => list.join(' '));
  const corpus = fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd', 'e'), fc.record({ text, names: text }));
  const documentsOf = (files) => new Map(Object.entries(files).map(([path, file]) => [path, { path, ...file }]));
  fc.assert(
    fc.property(corpus, corpus, text, fc.nat(8), (earlier, files, typed, steps) => {
      const [whole, documents, query] = [new WordIndex(), documentsOf(files), parseQuery(typed)];
      const answer = (from, index) =>
        search(from, query, { limit: 20, accepts: () => true, whole: index })
          .map(({ document, offset, score }) => `${document.path} ${offset} ${score.toFixed(6)}`)
          .sort();
      for (const state of [documentsOf(earlier), documents]) {
        atOnce(whole.update([...state.values()]));
        expect(answer(state, whole)).toEqual(answer(state));
        let left = steps;
        atOnce(asLongAs(() => left-- > 0, whole.update([...documents.values()])));
      }
    }),
    { ...effort(400), endOnFailure: true },
  );
});

test('a whole index finds a phrase in the same files, whatever stands between its words', () => {
  const word = fc.constantFrom('why', 'Why', 'is', 'it', 'it’s', "it's", 'a', '2', 'is_it', '(is', 'éis', '](x)');
  const between = fc.constantFrom(' ', ' ', '\n> ', '** ', ' [', '](so.md) ', '_ _', ', ', '');
  const text = fc.array(fc.tuple(word, between), { maxLength: 30 }).map((parts) => parts.flat().join(''));
  const phrase = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => `"${words.join(' ')}"`);
  let hits = 0;
  fc.assert(
    fc.property(fc.array(text, { minLength: 9, maxLength: 9 }), phrase, (texts, typed) => {
      const documents = new Map(texts.map((text, at) => [`${at}`, { path: `${at}`, text, names: '' }]));
      const whole = new WordIndex();
      atOnce(whole.update([...documents.values()]));
      const found = (index) => search(documents, parseQuery(typed), { limit: 99, accepts: () => true, whole: index });
      expect(found(whole)).toEqual(found());
      if (typed.includes(' ')) hits += found().length;
    }),
    { ...effort(500), endOnFailure: true },
  );
  expect(hits).toBeGreaterThan(20);
});
