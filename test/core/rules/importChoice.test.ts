import { describe, expect, test } from 'vitest';
import { importChoices } from '../../../src/app/rules/importing';
import { choiceWords } from '../../../src/protocol/rules';
import { brief, offered } from '../../support/imports';
import { lookAt, PROJECT } from '../../support/memoryDisk';

const textsIn = (text, more = {}) => brief({ 'CLAUDE.md': text, ...more }).map((words) => words.join(' | '));
const notesOn = (tree) => importChoices(lookAt(tree), PROJECT, {}).notes;

describe('a list of rules', () => {
  test.for([
    ['without a heading', '- Use pnpm.\n- Antworte auf Deutsch.\n', ['Use pnpm.', 'Antworte auf Deutsch.']],
    ['below an introduction', '# Shop\n\nA shop that sells tea.\n\n- Use pnpm.\n', ['Use pnpm.']],
    ['below an import', '@AGENTS.md\n\n- Use pnpm.\n', ['Use pnpm.']],
    [
      'under a heading that says nothing',
      '## Key conventions\n\n- Use pnpm.\n- Indent: 2\n',
      ['Use pnpm.', 'Indent: 2'],
    ],
    ['under a topic', '## Testing\n\n- Use vitest.\n- Never mock.\n', ['Testing:\n- Use vitest.\n- Never mock.']],
    [
      'under a situation',
      '## When testing\n\n### Mocks\n\n- Use msw.\n- Avoid any.\n',
      ['When testing › Mocks:\n- Use msw.\n- Avoid any.'],
    ],
    ['of one, under a situation', '## When testing\n\n### Mocks\n\n- Use msw.\n', ['Mocks: Use msw. | When testing']],
    [
      'under a plain line',
      'Key Principles\n\n- Be brief.\n- Use types.\n',
      ['Key Principles:\n- Be brief.\n- Use types.'],
    ],
    ['with numbers', '## Rules\n\n1. Use pnpm.\n2. Keep it small.\n', ['Use pnpm.', 'Keep it small.']],
    ['in paragraphs', 'Use pnpm.\n\nNever push to main.\n', ['Use pnpm.', 'Never push to main.']],
    ['with parts', '- Use pnpm\n  - never npm\n', ['Use pnpm\n- never npm']],
    ['in Japanese', '## テスト\n\n- 必ず vitest を使うこと\n', ['テスト: 必ず vitest を使うこと']],
  ])('%s is offered, however it was saved', ([, text, expected]) => {
    for (const saved of [text, text.trimEnd(), text.replaceAll('\n', '\r'), `\uFEFF${text.replaceAll('\n', '\r\n')}`])
      expect(textsIn(saved)).toEqual(expected);
  });

  test('gives up only the items that stand on their own', () => {
    const items = [
      'Use pnpm.',
      'Run the linter.',
      'Then fix what it says.',
      'Read @a.md first.',
      `Never write ${'very '.repeat(130)}long rules.`,
      'Use the password: hunter2!x9',
      '`src/`: the code',
      'The server is written in Go.',
      'Keep [this](#top) in mind.',
      'Squash before merging.',
    ];
    const text = items.map((item) => `- ${item}\n`).join('');
    expect(textsIn(text, { 'a.md': '' })).toEqual(['Use pnpm.', 'Squash before merging.']);
  });
});

test.for([
  ['a description', '# Shop\n\nThis is a shop.\n\n## Features\n\n- Add to cart\n- Pay by card\n'],
  ['a list of names', '# Shop\n\n- React 18\n- Node 20\n'],
  ['a reference list', '## Layout\n\n- `src/`: the code\n- `test/` — never shipped\n'],
  ['a list of commands', '## Scripts\n\n- Run `make` to build.\n'],
  ['a procedure', '## Releasing\n\n1. Bump the version.\n2. Push the tag.\n'],
  ['a procedure in bullets', '## Releasing\n\n- Bump the version.\n- Then push the tag.\n'],
  ['a checklist', '- [ ] Add tests.\n- [x] Update the docs.\n'],
  ['a list with its code', '## Testing\n\n- Use vitest.\n\n```sh\nnpx vitest\n```\n'],
  ['a list with its table', '- Use these names.\n\n| a | b |\n|---|---|\n'],
  ['a list in tags', '<RULES OF THUMB>\n- Use pnpm.\n\n## Git\n\n- Never push.\n</RULES OF THUMB>\n'],
  ['half of a pair', 'Do:\n- Use pnpm.\n\nDo not:\n- Use npm, as above.\n'],
  ['half of a chapter', '## Style\n\n### Names\n\n- Use camelCase.\n\n### Example\n\n```\nx\n```\n'],
  ['one of some numbered sections', '## 1. Think\n\n- Never guess.\n\n## 2. Act\n\nIt is time.\n'],
  ...['Section 1: Think', 'Part II — Think', 'A. Think', '第1章 Think'].map((name) => [
    `the section "${name}" of a numbered document`,
    `## ${name}\n\n- Never guess.\n\n## Section 2: Act\n\nIt is time.\n`,
  ]),
  ['a block that a tool opens with its name', '<!-- rtk v2 -->\n\n- Use rtk.\n\n<!-- /rtk -->\n'],
  ['a block that a tool opens in a heading', '## Rules <!-- rtk v2 -->\n\n- Use rtk.\n\n<!-- end-rtk -->\n'],
  ['items under a label that is an item', '- Never:\n- Push to main.\n'],
  ['paragraphs under a ban', 'Never:\n\nPush to main.\n\nDelete tests.\n'],
  ['a list under two labels', '**Frontend**\n\nNever:\n\n- Use jQuery.\n'],
  ['a list that the next paragraph explains', '- Use pnpm.\n\nOtherwise the lock file breaks.\n'],
  ['a section that a link leads to', 'See [them](#git-rules).\n\n## Git rules\n\n- Never push.\n'],
  ['a section for one agent', '## Claude Code only\n\n- Use the Task tool.\n'],
  ["another tool's block", '<!-- tool:begin -->\n- Use pnpm.\n<!-- tool:end -->\n'],
])('%s is not offered', ([, text]) => {
  expect(textsIn(text)).toEqual([]);
});

test.for([
  '# Never do these\n\n',
  '## ❌ Never\n',
  'Never\n=====\n',
  '**Never:**\n',
  '__DO NOT__\n\n',
  '🚫\n\n',
  'Off limits\n\n',
  'You must never do any of the following things.\n\n',
  '禁止事項\n\n',
  'Folgendes darf hier niemand tun.\n\n',
  'Verboten.\n\n',
  '> Never\n\n',
  '# What gets you fired\n\n',
  'Never:\n\n<!-- Agreed in May. -->\n',
  'Never:\n\n- Use npm.\n\nThe team agreed on it.\n\n',
  '<b>Never</b>\n\n',
  '<!-- never -->\n',
  '- **Never**\n',
  '- Use pnpm.\n❌ Never\n',
])('a ban under %j is offered with its label, or not at all', (label) => {
  const bans = textsIn(`${label}- Push to main.\n- Delete tests.\n`).filter((text) => /Push|Delete/.test(text));
  expect(bans.filter((text) => !/^.+[:.]\n- Push to main.\n- Delete tests.$/.test(text))).toEqual([]);
});

test('a label that repeats goes with each of its lists', () => {
  expect(textsIn('## Git\n\n❌ Never\n\n- Push.\n\n✅ Always\n\n- Rebase.\n\n❌ Never\n\n- Force it.\n')).toEqual([
    'Git › ❌ Never: Push.',
    'Git › ✅ Always: Rebase.',
    'Git › ❌ Never: Force it.',
  ]);
});

test('a document gives up a section of rules, and keeps one that only has some', () => {
  const prose = `## Overview\n\n${'The shop sells tea. '.repeat(30)}\n\n`;
  const sections =
    '## Git\n\n- Never push.\n- Use rebase.\n\n## Cache\n\n- Use Redis.\n- Set a TTL.\n- Keys are hashed.\n';
  expect(textsIn(prose + sections)).toEqual(['Git:\n- Never push.\n- Use rebase.']);
});

test.for([
  ['.cursor/rules/a.mdc', 'description: SQL migrations\nglobs:'],
  ['.windsurf/rules/a.md', 'trigger: manual'],
  ['.kiro/steering/a.md', 'inclusion: manual'],
  ['.github/instructions/a.instructions.md', 'applyTo: "**"\nexcludeAgent: "cloud-agent"'],
  ['.github/instructions/a.instructions.md', 'description: Reviews'],
  ['.claude/rules/a.md', 'globs: "*.ts"'],
  ['.claude/rules/never-do.md', 'owner: me'],
])('%s with %j is left, and named', ([name, header]) => {
  const tree = { [name]: `---\n${header}\n---\n- Use pnpm.\n` };
  expect([offered(tree), notesOn(tree)]).toEqual([
    [],
    [expect.stringMatching(`a condition .*: ${name}.$`), expect.stringContaining('memlens rules unify')],
  ]);
});

test('a generated file is left to its generator', () => {
  const tree = { '.ruler/ruler.toml': '', 'CLAUDE.md': '<!-- Generated by Ruler -->\n\n- Use pnpm.\n' };
  expect([offered(tree), notesOn(tree)]).toEqual([[], ['Left where it is, since Ruler generates it: CLAUDE.md.']]);
});

test('a rule file that a document names stays whole', () => {
  const tree = { '.claude/rules/git.md': '- Never push.\n' };
  expect([brief(tree), brief({ ...tree, 'docs/a.md': 'See `.claude/rules/git.md`.' })]).toEqual([
    [['Never push.']],
    [],
  ]);
});

describe('copies in two files', () => {
  test('under one label are joined', () => {
    const more = { 'AGENTS.md': '## Testing\n\n- Use vitest\n- Seed the database.\n' };
    expect(textsIn('## Testing\n\n- Use vitest.\n- Never mock.\n', more)).toEqual([
      'Testing:\n- Use vitest.\n- Never mock.\n- Seed the database.',
    ]);
  });

  test.for([
    ['have drifted', '- Use pnpm 10 for every install.\n'],
    ['stand under different labels', '## CI\n\n- Use pnpm 9 for every install.\n'],
    ['cannot both leave', '- Use pnpm 9 for every install.\n\n```\npnpm i\n```\n'],
  ])('are left if they %s', ([, other]) => {
    expect(textsIn('- Use pnpm 9 for every install.\n- Never push.\n', { 'AGENTS.md': other })).toEqual([
      'Never push.',
    ]);
  });
});

test('the choices are grouped by file and section', () => {
  const tree = {
    'CLAUDE.md': '- Use pnpm.\n- Be brief.\n\n## Git\n\n- Never push.\n- Use rebase.\n',
    'AGENTS.md': '- Be brief.\n- Use tabs.\n',
  };
  expect(choiceWords(offered(tree)).map(({ group, text, details }) => [group, text, details])).toEqual([
    ['CLAUDE.md', 'Use pnpm.', 'line 1'],
    [undefined, 'Be brief.', 'line 2 · also in AGENTS.md:1'],
    ['CLAUDE.md › Git', 'Never push. · Use rebase.', 'line 6 · 2 items'],
    ['AGENTS.md', 'Use tabs.', 'line 2'],
  ]);
});
