// Each shortcut past a library has to give what the library gives.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { lex } from '../../../src/core/model/lexer';
import { simpleComments } from '../../../src/core/model/simpleComments';
import { parsedParts, plainParts } from '../../../src/core/text/prose';
import { findSecrets } from '../../../src/core/text/secrets';
import { readSimpleYaml } from '../../../src/core/text/simpleYaml';
import { WordSearch } from '../../../src/core/text/wordSearch';
import { effort } from '../../support/effort';

const RUNS = 5000;
const of = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((some) => some.join(''));

/** The share of the inputs that took the shortcut, so that agreement is not had by declining them all. */
function agreement(inputs, shortcut, library) {
  let taken = 0;
  const property = fc.property(inputs, (input) => {
    const result = shortcut(input);
    if (result === undefined) return;
    taken++;
    expect(result).toEqual(library(input));
  });
  fc.assert(property, effort(RUNS));
  return taken / effort(RUNS).numRuns;
}

test('a simple header reads as the YAML library reads it', () => {
  const words = [
    'a',
    'Use pnpm',
    'é',
    '日本',
    '😀',
    ' ',
    '2026-01-05',
    'T10:00:00.000Z',
    '1e3',
    '12ab-34-',
    'e',
    '0x1',
  ];
  const marks = [
    ...':#-"\',[]{}&*!|>%@`?~\\.\t\r\0\u0085\u00A0\u2028\uFEFF',
    ': ',
    ' #',
    'true',
    'Null',
    'FALSE',
    'no',
  ];
  const value = fc.oneof(
    { weight: 5, arbitrary: of(words, 3) },
    { weight: 3, arbitrary: of([...words, ...marks], 4) },
    {
      weight: 3,
      arbitrary: of([...words, 'a', 'b.md', ', ', ', ', ...',-./', 'null'], 5).map((items) => `[${items}]`),
    },
    fc.tuple(fc.constantFrom('"', "'"), of([...words, ...marks], 3)).map(([mark, text]) => mark + text + mark),
  );
  const line = fc.tuple(
    fc.constantFrom('', '', '', '', '', '', '  ', '  ', ' '),
    fc.constantFrom('name', 'description', 'metadata', 'type', 'a-b', 'toString', 'name', 'y', 'null'),
    fc.constantFrom(': ', ': ', ': ', ': ', ':  ', ':'),
    value,
    fc.constantFrom('\n', '\n', '\r\n', '\n\n', ' \n'),
  );
  const headers = fc.array(line, { minLength: 1, maxLength: 3 }).map((lines) => lines.flat().join(''));
  const library = (yaml) => parse(yaml, { uniqueKeys: false, merge: true, logLevel: 'error' });
  expect(agreement(headers, readSimpleYaml, library)).toBeGreaterThan(0.1);
});

test('a list under a key reads as the YAML library reads it', () => {
  const items = ['  - "src/**/*.ts"\n', '  - db/a b\n', "  - 'x'\r\n", '  -  y \n'];
  const others = [
    'paths:\n',
    'a: b\n',
    '  c: d\n',
    '    - e\n',
    '- f\n',
    '  - g: h\n',
    '  - *i\n',
    '  - 1\n',
    '  -\n',
    '\n',
  ];
  const headers = of([...items, ...items, ...items, ...others], 5).map((rest) => `paths:\n${rest}`);
  const library = (yaml) => parse(yaml, { uniqueKeys: false, logLevel: 'error' });
  expect(agreement(headers, readSimpleYaml, library)).toBeGreaterThan(0.2);
});

test('the comments of plain Markdown are those that the lexer finds', () => {
  const common = [
    '<!-- a -->\n',
    '<!-- b `c` -- d --->\n',
    '\n',
    '\n',
    'word\n',
    '- item\n',
    '  - inner\n',
    '# Title\n',
    '1. step\n',
  ];
  const rare = [
    ...'`[]()*_!:"\\<>~\t|=- \u00A0\u2028\uFEFF',
    '    ',
    '---',
    '***',
    '```',
    '<!-- e -->',
    '<!--',
    '-->',
    '[a]: b',
    '<div>',
    '-\n',
  ];
  const texts = of([...Array(12).fill(common).flat(), ...rare], 12);
  const library = (text) => {
    const { tokens, startOf } = lex(text);
    const blocks = tokens.filter(({ type }) => type === 'html');
    return blocks.map((token) => ({ start: startOf(token), end: startOf(token) + token.raw.length }));
  };
  expect(agreement(texts, simpleComments, library)).toBeGreaterThan(0.4);
});

test('the header that Claude Code writes is simple', () => {
  const metadata =
    '  type: user\n  originSessionId: 3fa91c00-12ab-4000-8000-0123456789ab\n  modified: 2026-01-05T10:00:00.000Z\n';
  expect(readSimpleYaml(`name: a\ndescription: "B: c"\nmetadata: \n${metadata}`)).toEqual({
    name: 'a',
    description: 'B: c',
    metadata: parse(metadata),
  });
});

test('code spans in plain Markdown are those that the parser finds', () => {
  const common = ['`a`', '`b c`', 'word', ' ', '\n', '\n\n', '- ', '[t](n.md)', '# ', '> ', '1. '];
  const rare = [
    ...'`[]()*_!&:"\'\\<>~\t|=',
    '](',
    '---',
    '  ',
    '[[',
    ']]',
    '&#96;',
    '`](`',
    '`<a>`',
    '`\\`',
    '<a>',
    '<!--',
    '-->',
    '< ',
  ];
  const texts = of([...common, ...common, ...rare], 12);
  expect(agreement(texts, plainParts, parsedParts)).toBeGreaterThan(0.3);
});

test('the search for many words finds what a pattern of them finds', () => {
  const words = ['pw', 'pass', 'password', 'log in', 'şifre', 'ключ', 'учётка', '密码', 'p/w'];
  const texts = of([...words, ...words.map((word) => word.toUpperCase()), ...'pw s密'], 6);
  const [search, pattern] = [new WordSearch(words), /password|log in|учётка|şifre|pass|ключ|p\/w|pw|密码/gi];
  const library = (text) => [...text.matchAll(pattern)].map(({ 0: word, index: start }) => ({ start, word }));
  expect(agreement(texts, (text) => search.wordsIn(text), library)).toBe(1);
});

const run = (length, letters = 'aB3dE5gH7jK9mN1pQ') => letters.repeat(length).slice(0, length);
const hex = (length) => run(length, 'a1b2c3d4e5f6');
const SAMPLES = {
  aws: [`aws_secret_access_key ${'=>'} ${run(40)}`, `SecretAccessKey=>${run(40)}`, `SECRET_ACCESS_KEY=>${run(40)}`],
  privatekey: [`-----BEGIN PGP PRIVATE KEY BLOCK-----\nMI${run(200)}\n-----END PGP PRIVATE KEY BLOCK-----`],
  npm: [`npm_${run(36)}`],
  basicauth: [`https://ann:${run(7)}@host.org`],
  slack: [`xoxb-12-${run(8)}`, `xapp-1-A1-${run(8)}`],
  sendgrid: [`SG.${run(22)}.${run(43)}`],
  shopify: [`shpat_${hex(32)}`],
  github: [`ghp_${run(36)}`, `github_pat_${run(82)}`],
  gitlab: [`glpat-${run(20)}`],
  grafana: [`glc_${run(32)}`, `glsa_${run(32)}_${hex(8)}`],
  openai: [`sk-${run(20)}T3BlbkFJ${run(20)}`],
  anthropic: [`sk-ant-api03-${run(93)}AA`],
  groq: [`gsk_${run(52)}`],
  huggingface: [`hf_${run(34, 'aBcDeF')}`],
  linear: [`lin_api_${run(40)}`],
  notion: [`ntn_12345678901${run(35)}`],
  '1password': [`ops_${Buffer.from(JSON.stringify({ key: run(99) })).toString('base64')}`],
  'database-connection-string': [`postgres://ann:${run(12)}@db.host.org/app`],
  'hashicorp-vault': [`hvs.${run(95)}`],
  vercel: [`vcp_${run(20)}`],
  databricks: [`dapi${hex(32)}`],
  docker: [`dckr_pat_${run(27)}`],
  figma: [`figd_${run(40)}`],
  // It reads only .json and .p12 files.
  gcp: [],
  // It finds comments that would switch the others off, which have no effect here.
  'filter-comments': [],
};

test("the test for a secret's cue lets through what each of secretlint's rules finds", () => {
  const ids = rules.filter(({ meta }) => meta.type === 'scanner').map(({ meta }) => meta.id.replace(/.*-rule-/, ''));
  expect(Object.keys(SAMPLES).sort()).toEqual(ids.sort());
  for (const [id, samples] of Object.entries(SAMPLES))
    for (const sample of samples)
      expect(findSecrets(`Use ${sample} here`)[0]?.kind, sample).toBe(`a credential (${id})`);
});
