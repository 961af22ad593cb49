import { expect, test } from 'vitest';
import { numbered } from '../../support/memoryDisk';
import { byPath, planOn } from '../../support/plans';
import { BEGIN, LIST, shortName, sync } from '../../support/rules';
import { IMPORT, long, unify } from '../../support/unify';

const BODY = `## Testing

- Run the unit tests with vitest before each commit.
- Keep the fixtures beside the test that uses them.

## Commands

| Command | Does |
| --- | --- |
| \`make\` | Builds everything |

\`\`\`sh
make test
\`\`\`
`;
const SHOP = `# Shop\n\n${BODY}`;

test('copies that differ in title, boilerplate, wrapping and bullets become imports, and the shared file keeps its bytes', () => {
  const intro =
    'This file provides guidance to Claude Code (claude.ai/code) when working with code in this repository.';
  const claude = `# CLAUDE.md\n\n${intro}\n\n${BODY.replace('with vitest', 'with\n  vitest').replaceAll('\n- ', '\n* ')}`;
  const { changed, differences } = unify({ 'AGENTS.md': SHOP, 'CLAUDE.md': claude, 'GEMINI.md': SHOP });
  expect(changed).toEqual({ 'CLAUDE.md': IMPORT, 'GEMINI.md': '@./AGENTS.md\n' });
  expect(differences).toEqual([]);
});

test('general text goes to its place, and text about one agent stays under its heading', () => {
  const claude = SHOP.replace('- Keep', '- Seed the database first.\n- Track the steps with TodoWrite.\n- Keep')
    .replace('everything |\n', 'everything |\n| `make lint` | Checks the style |\n')
    .replace('make test\n', 'make test\nmake docs\n')
    .replace('## Commands', '## Releases\n\nTag them.\n\n## Claude Code\n\nPlan first.\n\n## Commands');
  expect(unify({ 'AGENTS.md': SHOP, 'CLAUDE.md': claude }).changed).toEqual({
    'AGENTS.md': claude
      .replace('- Track the steps with TodoWrite.\n', '')
      .replace('## Claude Code\n\nPlan first.\n\n', ''),
    'CLAUDE.md': `${IMPORT}\n## Testing\n\n- Track the steps with TodoWrite.\n\n## Claude Code\n\nPlan first.\n`,
  });
});

test("a paragraph that ends with a word for one agent leaves only that sentence in the agent's file", () => {
  const common = 'Every change needs a test that fails without it.';
  const tree = {
    'AGENTS.md': `${SHOP}\n${common}\n`,
    'CLAUDE.md': `${SHOP}\n${common} Claude writes that test first.\n`,
  };
  expect(unify(tree).changed).toEqual({ 'CLAUDE.md': `${IMPORT}\n## Commands\n\nClaude writes that test first.\n` });
});

test("a new shared file has the copies' form, and neither their file's name nor their agent's", () => {
  const copy = (file, name) =>
    `# ${file}\n\n${BODY}\n${name} must ask before a migration.\n\nKeep ${file} short.\n\nEach package has a CLAUDE.md.\n`;
  const { changed } = unify({ 'CLAUDE.md': copy('CLAUDE.md', 'Claude'), 'GEMINI.md': copy('GEMINI.md', 'Gemini') });
  expect(changed['AGENTS.md']).toBe(copy('AGENTS.md', 'The agent'));
  expect([changed['CLAUDE.md'], changed['GEMINI.md']]).toEqual([IMPORT, '@./AGENTS.md\n']);
});

test('a model that the project calls is no agent, and a row about another agent is no twin of this one', () => {
  const rows = (...names) =>
    `\n| Agent | Folder |\n| - | - |\n${names.map((name) => `| ${name} | theirs |\n`).join('')}`;
  const claude = `${SHOP}\nCall the Claude API through the gateway.\n${rows('Codex', 'Claude')}`;
  expect(unify({ 'AGENTS.md': SHOP + rows('Claude'), 'CLAUDE.md': claude }).changed).toEqual({
    'AGENTS.md': claude,
    'CLAUDE.md': IMPORT,
  });
});

const GUIDE = `${SHOP}\n${long('Build', 4)}`;
const DRIFTED = {
  'AGENTS.md': GUIDE.replace('vitest', 'jest'),
  'CLAUDE.md': GUIDE,
};

test('a reworded passage keeps each wording in its own file, and is reported with its places', () => {
  const { changed, differences } = unify(DRIFTED);
  expect(changed).toEqual({
    'CLAUDE.md': `${IMPORT}\n## Testing\n\n- Run the unit tests with vitest before each commit.\n`,
  });
  expect(differences).toMatchObject([
    {
      section: 'Testing',
      kept: 'both',
      wordings: [
        { label: 'AGENTS.md', line: 5 },
        { label: 'CLAUDE.md', line: 5 },
      ],
    },
  ]);
});

test('a wording that was kept can be chosen in a later run', () => {
  const { files } = unify(DRIFTED);
  expect(unify(files).differences).toMatchObject([{ section: 'Testing', kept: 'apart' }]);
  expect(unify(files, { prefer: 'AGENTS.md' }).changed).toEqual({ 'CLAUDE.md': IMPORT });
  expect(unify(files, { prefer: 'CLAUDE.md' }).changed).toEqual({ 'AGENTS.md': GUIDE, 'CLAUDE.md': IMPORT });
});

test.for([
  ['no-break spaces', (text) => text.replaceAll(' ', '\u00A0')],
  ['accents as two code points', (text) => text.normalize('NFD')],
])('a copy with %s is the same text', ([, save]) => {
  const text = `${GUIDE}\n## Café\n\n- Order the crème brûlée.\n\n\`\`\`sh\nnpm run build\n\`\`\`\n`;
  expect(unify({ 'AGENTS.md': text, 'CLAUDE.md': save(text) }).changed).toEqual({ 'CLAUDE.md': IMPORT });
});

test('a wording is dropped by its id or by preferring a file, also from a third copy', () => {
  const tree = { ...DRIFTED, 'GEMINI.md': DRIFTED['AGENTS.md'] };
  const [jest, vitest] = unify(tree).differences[0].wordings.map(({ id }) => id);
  expect(unify(tree, { drop: [jest] }).changed['AGENTS.md']).toBe(GUIDE);
  expect(unify(tree, { prefer: 'CLAUDE.md' }).changed['AGENTS.md']).toBe(GUIDE);
  expect(Object.keys(unify(tree, { drop: [vitest] }).changed).sort()).toEqual(['CLAUDE.md', 'GEMINI.md']);
  expect(() => unify(tree, { prefer: 'README.md' })).toThrow('README.md is none of the instruction files');
});

test('too many rewordings leave the copy until the user has chosen', () => {
  const steps = (verb) =>
    `${SHOP}\n${numbered(12, (n) => `- Always ${verb} service${n} in region${n} of cluster${n}.`)}`;
  const tree = { 'AGENTS.md': steps('restart'), 'CLAUDE.md': steps('drain') };
  expect(unify(tree)).toMatchObject({
    changed: {},
    notes: expect.stringContaining('Choose which wording stays'),
    differences: { length: 12 },
  });
  expect(unify(tree, { prefer: 'AGENTS.md' }).changed).toEqual({ 'CLAUDE.md': IMPORT });
});

test.for(['❌ Never', '**Never**', 'Never:', '### Never'])('a ban stays under "%s"', (never) => {
  const always = never.replace('Never', 'Always').replace('❌', '✅');
  const agents = `${SHOP}\n## Git\n\n${never}\n- Push to main.\n\n${always}\n- Open a pull request.\n- Rebase your branch.\n`;
  const claude = agents.replace('main.\n', 'main.\n- Delete failing tests.\n- Rebase your branch.\n');
  expect(unify({ 'AGENTS.md': agents, 'CLAUDE.md': claude }).changed).toEqual({
    'AGENTS.md': claude,
    'CLAUDE.md': IMPORT,
  });
});

test('a plain item does not fall under a label that ends the section in the shared file', () => {
  const agents = `${SHOP}\n## Git\n\nNever:\n- Push to main.\n`;
  const claude = `${SHOP}\n## Git\n\n- Sign commits.\n`;
  expect(unify({ 'AGENTS.md': agents, 'CLAUDE.md': claude }).changed['AGENTS.md']).toContain(
    '- Sign commits.\n\nNever:\n- Push',
  );
});

test('two different documents are left, with the reason', () => {
  const { changed, notes } = unify({ 'AGENTS.md': long('Build'), 'CLAUDE.md': long('Deploy') });
  expect(changed).toEqual({});
  expect(notes).toContain('CLAUDE.md is left as it is, because it is a document of its own');
  expect(unify({ 'GEMINI.md': long('Build'), 'CLAUDE.md': long('Deploy') }).changed).toEqual({});
});

test.for([
  [{ 'CLAUDE.md': IMPORT }],
  [{ 'CLAUDE.md': `# Mine\n\nSee @AGENTS.md\n\n- A rule that is here on purpose.\n`, 'GEMINI.md': '@./AGENTS.md' }],
  [{ '.cursorrules': 'See AGENTS.md for all instructions.\n' }],
  [{ 'CLAUDE.md': '@docs/ai.md\n', 'docs/ai.md': 'Words.\n' }],
])('%j beside AGENTS.md is unified already', ([tree]) => {
  expect(unify({ 'AGENTS.md': SHOP, ...tree })).toMatchObject({ changed: {}, notes: '' });
});

test('a lone file stays, unless the repository has an agent that gets nothing', () => {
  expect(unify({ 'CLAUDE.md': SHOP, '~/.codex/config.toml': '', '~/.gemini/settings.json': '{}' }).changed).toEqual({});
  expect(unify({ 'CLAUDE.md': SHOP, '.codex/config.toml': '' }).changed).toEqual({
    'AGENTS.md': SHOP,
    'CLAUDE.md': IMPORT,
  });
  expect(unify({ 'AGENTS.md': SHOP, '.gemini/settings.json': '{}' }).changed).toEqual({
    'GEMINI.md': '@./AGENTS.md\n',
  });
});

test.for([
  'See [AGENTS.md](AGENTS.md) for the project guidelines.\n',
  'AGENTS.md',
  'Read @AGENTS.md.\n',
  '# GEMINI.md\n',
  '',
])('%j in GEMINI.md becomes an import that Gemini CLI follows', (pointer) => {
  expect(unify({ 'AGENTS.md': SHOP, 'GEMINI.md': pointer }).changed).toEqual({ 'GEMINI.md': '@./AGENTS.md\n' });
});

test.for(['See CLAUDE.md.\n', '@CLAUDE.md\n'])(
  '%j in AGENTS.md is turned round, and other pointers follow',
  (pointer) => {
    const { changed } = unify({ 'AGENTS.md': pointer, 'CLAUDE.md': SHOP, 'GEMINI.md': 'Read CLAUDE.md first.\n' });
    expect(changed).toEqual({ 'AGENTS.md': SHOP, 'CLAUDE.md': IMPORT, 'GEMINI.md': '@./AGENTS.md\n' });
  },
);

test('an AGENTS.md that imports CLAUDE.md and explains why is not turned round', () => {
  const agents = `# Agents

This repository follows the common format for agents. For the full instructions, read CLAUDE.md, which is the one that we maintain.

@CLAUDE.md

If you do not expand imports, this page is all that you get.

## Before you edit

- Open the list of bans in docs/bans.md.
`;
  const { changed, notes } = unify({ 'AGENTS.md': agents, 'CLAUDE.md': SHOP });
  expect([changed, notes]).toEqual([{}, expect.stringContaining('AGENTS.md sends its readers there')]);
});

test('a file that imports the shared one gives up what it repeats, and keeps the rest', () => {
  const claude = `${IMPORT}\n## Testing\n\n- Keep the fixtures beside the test that uses them.\n- Mock the clock.\n`;
  expect(unify({ 'AGENTS.md': SHOP, 'CLAUDE.md': claude }).changed).toEqual({
    'CLAUDE.md': `${IMPORT}\n## Testing\n\n- Mock the clock.\n`,
  });
});

test("the other agents' documents point to the shared file, links are respelled, and Copilot is spared the import", () => {
  const { changed, notes } = unify({
    'AGENTS.md': SHOP,
    'CLAUDE.md': SHOP,
    '.cursorrules': SHOP,
    '.github/copilot-instructions.md': `${SHOP}\nFollow [the API guide](../docs/api.md).\n`,
    'docs/api.md': 'See [the tests](../CLAUDE.md#testing).\n',
  });
  expect(changed).toEqual({
    'AGENTS.md': `${SHOP}\nFollow [the API guide](docs/api.md).\n`,
    'CLAUDE.md': '**@AGENTS.md**\n',
    '.cursorrules': 'Follow the instructions in [AGENTS.md](AGENTS.md).\n',
    '.github/copilot-instructions.md': 'Follow the instructions in [AGENTS.md](../AGENTS.md).\n',
    'docs/api.md': 'See [the tests](../AGENTS.md#testing).\n',
  });
  expect(notes).toContain('The import in CLAUDE.md is in bold');
});

test.for([
  ['a copy adds text', { '.cursorrules': `${SHOP}\nEvery release needs a line in the changelog.\n` }],
  ['a scoped file is named', { '.claude/rules/db.md': '---\npaths: db/**\n---\n- Reversible.\n', 'db/a.sql': '' }],
])('a plain import is put in bold for Copilot only if the shared file grows, as when %s', ([, more]) => {
  const tree = { 'AGENTS.md': SHOP, 'CLAUDE.md': IMPORT, '.github/copilot-instructions.md': 'See AGENTS.md.\n' };
  expect(unify(tree).changed).toEqual({});
  const { changed, files } = unify({ ...tree, ...more });
  expect([changed['CLAUDE.md'], changed['AGENTS.md'].length > SHOP.length]).toEqual(['**@AGENTS.md**\n', true]);
  expect(planOn(files, { op: 'unifyRules' }).notes).toEqual([]);
});

test('a rule file that always loads gives up what it repeats, and goes unless a file names it', () => {
  const rule = (text) => `---\nalwaysApply: true\n---\n\n${text}`;
  const { changed } = unify({
    'AGENTS.md': `${SHOP}\n${long('Build')}`,
    '.cursor/rules/all.mdc': rule(BODY),
    '.cursor/rules/named.mdc': rule(BODY),
    '.cursor/rules/more.mdc': rule(`${BODY}\n## Mine\n\n- Be brief.\n`),
    'README.md': 'See .cursor/rules/named.mdc.\n',
  });
  expect(changed).toEqual({
    '.cursor/rules/all.mdc': null,
    '.cursor/rules/named.mdc': rule('Follow the instructions in [AGENTS.md](../../AGENTS.md).\n'),
    '.cursor/rules/more.mdc': rule('## Mine\n\n- Be brief.\n'),
  });
});

test('each folder is unified with its own shared file, and .claude/CLAUDE.md imports from its place', () => {
  const api = '# API\n\n- Validate each request body with zod.\n';
  const { changed } = unify({
    'AGENTS.md': SHOP,
    '.claude/CLAUDE.md': SHOP,
    'api/AGENTS.md': api,
    'api/CLAUDE.md': `${api}\nSee the root AGENTS.md.\n`,
    'web/CLAUDE.md': '- Alone.\n',
    'test/fixtures/AGENTS.md': api,
    'test/fixtures/CLAUDE.md': api,
  });
  expect(changed).toEqual({
    '.claude/CLAUDE.md': '@../AGENTS.md\n',
    'api/AGENTS.md': `${api}\nSee the root AGENTS.md.\n`,
    'api/CLAUDE.md': IMPORT,
  });
});

test("front matter, comments, imports and another tool's block stay in their file", () => {
  const own = [
    '<!-- Ask Ann about this. -->',
    '@docs/style.md',
    '<!-- tool:begin -->\n## Tool\n\nIts words.\n<!-- tool:end -->',
  ];
  const claude = `---\nowner: ann\n---\n\n${own[0]}\n\n${own[1]}\n\n${BODY}\n${own[2]}\n`;
  expect(unify({ 'AGENTS.md': SHOP, 'CLAUDE.md': claude, 'docs/style.md': 'Style.\n' }).changed).toEqual({
    'CLAUDE.md': `---\nowner: ann\n---\n\n${IMPORT}\n${own.join('\n\n')}\n`,
  });
});

test("a tool's block that both files have stays once, and two versions of it wait for a choice", () => {
  const block = (symbols) => `${SHOP}\n<!-- index:start -->\nThe index has ${symbols} symbols.\n<!-- index:end -->\n`;
  expect(unify({ 'AGENTS.md': block(1), 'CLAUDE.md': block(1) }).changed).toEqual({ 'CLAUDE.md': IMPORT });
  const tree = { 'AGENTS.md': block(1), 'CLAUDE.md': block(2) };
  expect(unify(tree).changed).toEqual({});
  expect(unify(tree, { prefer: 'CLAUDE.md' }).changed).toEqual({ 'AGENTS.md': block(2), 'CLAUDE.md': IMPORT });
});

test("a list's rules arrive once afterwards", () => {
  const { files } = sync(
    { [LIST]: '- Squash before merging.\n', 'AGENTS.md': SHOP, 'CLAUDE.md': SHOP, 'GEMINI.md': SHOP },
    'claude,codex,gemini',
  );
  const after = unify(files).files;
  expect(Object.entries(after).flatMap(([path, text]) => (text.includes(BEGIN) ? shortName(path) : []))).toEqual([
    'AGENTS.md',
  ]);
  expect(planOn(after, { op: 'syncRules' }).changes).toEqual([]);
});

test('a bare @word is put in backticks for Gemini CLI, and for no other agent', () => {
  const text = `${SHOP}\nInstall @types/node, and ask @ann.\n`;
  expect(unify({ 'AGENTS.md': text, 'GEMINI.md': text }).changed['AGENTS.md']).toContain(
    '`@types/node`, and ask `@ann`.',
  );
  expect(unify({ 'AGENTS.md': text, 'CLAUDE.md': text }).changed).toEqual({ 'CLAUDE.md': IMPORT });
});

test('Gemini CLI gets no import if its settings name the shared file', () => {
  const settings = JSON.stringify({ context: { fileName: ['AGENTS.md'] } });
  expect(unify({ 'AGENTS.md': SHOP, 'GEMINI.md': SHOP, '.gemini/settings.json': settings }).changed).toEqual({
    'GEMINI.md': 'Follow the instructions in [AGENTS.md](AGENTS.md).\n',
  });
});

test.for([
  [
    'Claude Code would load more than the advised 200 lines',
    long('Build', 150),
    long('Deploy', 40),
    long('Review', 40),
  ],
  [
    'AGENTS.md would be cut off for Codex, which reads only the first 32,768 bytes',
    `## Big\n\n${'word '.repeat(6400)}\n`,
    long('Deploy', 30),
    '',
  ],
])('a copy keeps its extra text if otherwise %s', ([why, common, extra, other]) => {
  const { changed, notes } = unify({ 'AGENTS.md': `${common}\n${other}`, 'CLAUDE.md': `${common}\n${extra}` });
  expect(changed).toEqual({ 'CLAUDE.md': `${IMPORT}\n${extra}` });
  expect(notes).toContain(why);
});

test('no import is added that would load a file which no agent got at the start', () => {
  const { changed, notes } = unify({
    'AGENTS.md': `${SHOP}\nSee @docs/all.md\n`,
    'CLAUDE.md': SHOP,
    'docs/all.md': long('Build'),
  });
  expect([changed, notes]).toEqual([{}, expect.stringContaining('would load docs/all.md in every conversation')]);
});

test.for([
  [
    'Ruler generates it',
    { '.ruler/AGENTS.md': SHOP, '.ruler/ruler.toml': '', 'CLAUDE.md': `<!-- Generated by Ruler -->\n\n${SHOP}` },
  ],
  ['Laravel Boost generates', { 'CLAUDE.md': `<laravel-boost-guidelines>\n${SHOP}</laravel-boost-guidelines>\n` }],
  ['it has a merge conflict', { 'CLAUDE.md': `${SHOP}<<<<<<< HEAD\n` }],
  ['never closes', { 'CLAUDE.md': `${SHOP}\n\`\`\`\nopen\n` }],
  ['more than 500,000 characters', { 'CLAUDE.md': SHOP + 'x'.repeat(500_000) }],
  ['only in letter case', { 'AGENTS.md': undefined, 'agents.md': SHOP, 'CLAUDE.md': SHOP, 'GEMINI.md': SHOP }],
])('a file is left and named if %s', ([why, more]) => {
  const tree = Object.fromEntries(
    Object.entries({ 'AGENTS.md': SHOP, ...more }).filter(([, text]) => text !== undefined),
  );
  expect(unify(tree)).toMatchObject({ changed: {}, notes: expect.stringContaining(why) });
});

test('text that git ignores stays out of the shared file', () => {
  const tree = { 'AGENTS.md': SHOP, 'CLAUDE.md': `${SHOP}\nPrivate.\n`, 'CLAUDE.local.md': `${SHOP}\nMine.\n` };
  const git = { commitState: (path) => (path.endsWith('CLAUDE.md') ? 'ignored' : 'tracked') };
  expect(unify(tree, {}, { git })).toMatchObject({
    files: byPath(tree),
    notes: expect.stringContaining('git ignores it'),
  });
});
