// What a unified repository looks like to its owner: no scraps, no gaps, and nothing for an agent that the team does not use.
import { describe, expect, test } from 'vitest';
import { numbered } from '../../support/memoryDisk';
import { byPath, run } from '../../support/plans';
import { IMPORT, long, unify } from '../../support/unify';

const COMMON = `# Shop\n\n${long('Build')}`;
const withMore = (text) => ({ 'AGENTS.md': COMMON, 'CLAUDE.md': `${COMMON}\n${text}` });
const SCOPED = { '.claude/rules/db.md': '---\npaths: db/**\n---\nUse transactions.\n', 'db/a.sql': '' };

describe('a section moves whole', () => {
  test.for([
    ['an item', '## Plans\n\n- Claude Code execution in worktrees\n- A dark theme\n- Search in all the chats\n'],
    ['a list', '## Plans\n\nThe plans are in the wiki, by quarter.\n\nDetails:\n- `.claude/plans.md`\n'],
    ['an overview', '## Overview\n\nA launcher for Claude Code.\n\n## Logs\n\n- Never log what Claude answers.\n'],
    ['a heading', '## Claude Integration\n\n- Sessions resume by their id.\n'],
    ['a setting', '## 環境変数\n\n- `MODEL`: 使用するClaudeモデル\n'],
  ])('if %s names the agent in passing', ([, text]) => {
    expect(unify(withMore(text)).changed).toEqual({ 'AGENTS.md': `${COMMON}\n${text}`, 'CLAUDE.md': IMPORT });
  });

  test.for(['- Claude must ask first.\n', '- The TodoWrite list is the plan.\n'])('but for %j', (item) => {
    const { changed } = unify(withMore(`## Plans\n\n- A dark theme for the shop\n- Search in all the chats\n${item}`));
    expect(changed['CLAUDE.md']).toBe(`${IMPORT}\n## Plans\n\n${item}`);
  });
});

describe('a copy that was made by search and replace waits for a choice', () => {
  const table = (folder) => `${COMMON}\n| Topic | File |\n| - | - |\n| Colours | \`${folder}/rules/colours.md\` |\n`;
  const lines = (folder) => `${COMMON}\n${numbered(3, (n) => `## Part${n}\n\nSee \`${folder}/part${n}.md\`.\n`)}`;

  test.for([
    { 'CLAUDE.md': table('.claude'), 'AGENTS.md': table('.Codex') },
    { 'CLAUDE.md': table('./claude'), 'AGENTS.md': table('./Codex') },
    { 'CLAUDE.md': lines('.claude'), 'GEMINI.md': lines('.gemini') },
  ])('%#', (tree) => {
    const { changed, notes } = unify(tree);
    expect([changed, notes]).toEqual([{}, expect.stringContaining("another agent's names and folders")]);
  });
});

test('a copy that has to keep its own text is not left with gaps all through it', () => {
  const sections = (count, extra) => numbered(count, (n) => `${long(`Topic${'abcdefgh'[n]}`, 120 / count)}${extra(n)}`);
  const tree = (count) => ({
    'AGENTS.md': sections(count, () => '') + long('Deploy', 60),
    'CLAUDE.md': sections(count, (n) => numbered(8, (m) => `- Extra${n}x${m} apples${m} pears${n}`)),
  });
  expect(unify(tree(2)).changed['CLAUDE.md']).toContain(IMPORT);
  const { changed, notes } = unify(tree(3));
  expect([changed, notes]).toEqual([{}, expect.stringContaining('CLAUDE.md is left as it is')]);
});

test("an AGENTS.md that only has guidelines for Codex's reviews is not given to Claude", () => {
  const reviews = '# AGENTS.md\n\n## Review guidelines\n\n- Flag only serious faults.\n\n### Speed\n\n- Copies\n';
  const { changed, notes } = unify({ 'AGENTS.md': reviews, 'CLAUDE.md': COMMON });
  expect([changed, notes]).toEqual([{}, expect.stringContaining('it is for code review')]);
  expect(unify({ 'AGENTS.md': `${reviews}\n${long('Build')}`, 'CLAUDE.md': long('Build') }).changed).toEqual({
    'CLAUDE.md': IMPORT,
  });
});

test('the import takes the place of a copy that a sentence announces', () => {
  const own = '## Gemini CLI\n\n- Ask first.\n\n以下は `api/AGENTS.md` を複製したものです。\n\n';
  const { changed } = unify({ 'api/AGENTS.md': long('Build'), 'api/GEMINI.md': own + long('Build') });
  expect(changed).toEqual({ 'api/GEMINI.md': `${own}@./AGENTS.md\n` });
});

describe("beside another tool's block", () => {
  const BLOCK = '<!-- SPEC:START -->\n# Specs\n\nOpen the specs first.\n<!-- SPEC:END -->\n';

  test('a title keeps its place below it', () => {
    const text = `${BLOCK}\n# Shop\n\n${long('Build')}`;
    expect(unify({ 'AGENTS.md': BLOCK, 'CLAUDE.md': text }).changed).toEqual({
      'AGENTS.md': text,
      'CLAUDE.md': IMPORT,
    });
  });

  test('the rules above and below it do not meet', () => {
    const text = `${COMMON}\n---\n\n${BLOCK}\n---\n\n${long('Test')}`;
    const { changed } = unify({ 'AGENTS.md': BLOCK, 'CLAUDE.md': text });
    expect(changed['AGENTS.md'].match(/^---$/gm)).toHaveLength(1);
  });

  test('no line is taken out of one that opens with a name in a heading', () => {
    const block = (order) => `## Index <!-- index v2 -->\n\n${order}\n\n${long('Tools')}<!-- /index -->\n`;
    const tree = { 'AGENTS.md': block('Never grep.'), '.github/copilot-instructions.md': block('Ask the index.') };
    expect(unify(tree).changed).toEqual({});
  });
});

test.for([
  { '.cursor/rules/agents/dev.mdc': '# Dev\n\n---\n*Synced from .kit/agents/dev.md*\n' },
  { '.gemini/commands/plan.toml': '' },
])('nothing is mirrored for an agent that only an installer has files for: %j', (installed) => {
  expect(unify({ 'CLAUDE.md': 'Be brief.\n', ...SCOPED, ...installed }).changed).toEqual({});
});

test('files that say that they only point to rules elsewhere are left', () => {
  const text = `${COMMON}\nThis file is a redirect entry point. The rules are in \`.agent/rules/\`.\n`;
  const { changed, notes } = unify({ 'AGENTS.md': text, 'CLAUDE.md': text });
  expect([changed, notes]).toEqual([{}, expect.stringContaining('only points to rules that are kept elsewhere')]);
  const pointer = 'Read AGENTS.md.\n\nThis file is a thin pointer.\n';
  expect(unify({ 'AGENTS.md': COMMON, 'CLAUDE.md': pointer }).changed['CLAUDE.md']).toContain(IMPORT);
});

test("lines that are written as a script's comment move as they are", () => {
  const text = '# --- Specs ---\n# The specs are kept by hand.\n# Read them first.\n';
  expect(unify(withMore(text)).changed).toEqual({ 'AGENTS.md': `${COMMON}\n${text}`, 'CLAUDE.md': IMPORT });
});

describe('Unify names, and does not mirror,', () => {
  const START = { 'AGENTS.md': COMMON, 'CLAUDE.md': IMPORT, 'db/a.sql': '', '.cursor/mcp.json': '' };
  const many = (count, header) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`.cursor/rules/r${n}.mdc`, `---\n${header}\n---\nUse tool${n}.\n`]),
    );

  test.for([
    ['the rules of a subfolder', { 'db/.claude/rules/sql.md': 'Use transactions.\n' }, 'a project of its own'],
    ['a catalogue of described rules', many(11, 'description: An expert'), 'an installed collection'],
    ['a very large folder', many(41, 'globs: db/**'), 'an installed collection'],
  ])('%s', ([, files, why]) => {
    const { changed, notes } = unify({ ...START, ...files });
    expect([changed, notes]).toEqual([{}, expect.stringContaining(why)]);
    expect(unify({ ...START, ...many(3, 'description: An expert') }).changed['AGENTS.md']).toContain('r2.mdc');
  });

  test('unless the folder was mirrored while it was smaller', () => {
    const { files } = unify({ ...START, ...many(10, 'description: An expert') });
    const { at } = run({ ...files, ...byPath(many(11, 'description: An expert')) }, { op: 'syncRules' });
    expect(at('AGENTS.md').match(/r\d+\.mdc/g)).toHaveLength(11);
  });

  test('two rules for the same files whose names have a subject in common', () => {
    const rules = (name) => ({
      '.cursor/rules/sql.mdc': '---\nglobs: db/**\n---\nName each index.\n',
      [`.claude/rules/${name}.md`]: '---\npaths: db/**\n---\nUse transactions.\n',
    });
    const { changed, notes } = unify({ ...START, ...rules('sql-style') });
    expect([changed, notes]).toEqual([{}, expect.stringContaining('copies that differ')]);
    expect(unify({ ...START, ...rules('backups') }).changed).toHaveProperty(['.cursor/rules/backups.mdc']);
  });
});

test('a rule file with text of its own gives up whole sections, and no single items', () => {
  const [header, own] = ['---\nalwaysApply: true\n---\n\n', `${long('Names', 4)}- Mock the clock in each test.\n`];
  const tree = {
    'AGENTS.md': `${COMMON}\n${long('Names', 4)}\n${long('Logs', 2)}`,
    '.cursor/rules/a.mdc': `${header}${own}${long('Mine', 2)}\n${long('Logs', 2)}`,
  };
  expect(unify(tree).changed).toEqual({ '.cursor/rules/a.mdc': header + own + long('Mine', 2) });
});

test('a paragraph does not lose the one that it carries on from', () => {
  const slogan = '## Slogan\n\nThe shop reads the catalogue for you, in private.\n';
  const tree = (text) => ({ 'AGENTS.md': `${COMMON}\n${slogan}`, 'CLAUDE.md': `See AGENTS.md.\n\n${slogan}\n${text}` });
  expect(unify(tree("That's the wording for all adverts.\n")).changed).toEqual({});
  expect(unify(tree('Adverts need approval.\n')).changed['CLAUDE.md']).not.toContain('catalogue');
});

test("a project template's files are not looked at", () => {
  const folder = 'src/Shop.Template/content';
  expect(unify({ [`${folder}/AGENTS.md`]: COMMON, [`${folder}/CLAUDE.md`]: COMMON }).changed).toEqual({});
});

test('a long document goes below a line or two of the shared file, and not below a short document of another kind', () => {
  expect(unify({ 'AGENTS.md': long('Role', 2), 'CLAUDE.md': COMMON }).changed['CLAUDE.md']).toBe(IMPORT);
  const { changed, notes } = unify({ 'AGENTS.md': long('Role', 15), 'CLAUDE.md': COMMON });
  expect([changed, notes]).toEqual([{}, expect.stringContaining('a document of its own')]);
});

describe('no mirror is made for an agent that would need', () => {
  const START = { 'AGENTS.md': COMMON, 'CLAUDE.md': IMPORT, '.cursor/mcp.json': '', ...SCOPED };

  test('a file that git ignores', () => {
    const git = { commitState: (path) => (path.includes('.cursor/rules') ? 'ignored' : 'tracked') };
    const { changed, notes } = unify(START, {}, { git });
    expect(Object.keys(changed).sort()).toEqual(['.memlens/sync.json', 'AGENTS.md']);
    expect(notes).toContain('for Cursor, which would need .cursor/rules/db.mdc, which git ignores.');
    expect(unify(START).changed).toHaveProperty(['.cursor/rules/db.mdc']);
  });

  test("an entry in its settings, once Codex's file is found to be full", () => {
    const full = `${'x'.repeat(32_740 - COMMON.length)}\n`;
    const { changed, notes } = unify({ ...START, 'db/AGENTS.md': full, '.opencode/agents/a.md': '' });
    expect(Object.keys(changed)).toContain('.cursor/rules/db.mdc');
    expect(Object.keys(changed)).not.toContain('opencode.json');
    expect(notes).toContain('for OpenCode, which would need');
  });

  test('an entry in its settings', () => {
    const { changed, notes } = unify({ 'CLAUDE.md': COMMON, '.opencode/agents/a.md': '', ...SCOPED });
    expect([changed, notes]).toEqual([
      {},
      expect.stringContaining('for OpenCode, which would need .memlens/opencode.md'),
    ]);
  });
});

describe('files that are kept in step already are left to', () => {
  const COPYING = 'cp CLAUDE.md AGENTS.md\n';

  test.for([
    ['syncai.json', '{}', 'SyncAI (syncai.json)'],
    ['scripts/sync-agent-docs.sh', 'SRC=AGENTS.md\nDST=CLAUDE.md\n'],
    ['tools/check_ai_drift.py', 'FILES = ["AGENTS.md", ".cursor/rules"]\n'],
    ['package.json', '{"scripts": {"agents": "cp CLAUDE.md AGENTS.md"}}', 'a command in package.json'],
    ['Justfile', `\uFEFFagents:\r\n  ${COPYING}`],
    ['.husky/pre-commit', 'cmp -s CLAUDE.md AGENTS.md || exit 1\n'],
  ])('%s', ([name, text, label = name]) => {
    const { changed, notes } = unify({ ...withMore(''), ...SCOPED, [name]: text });
    expect([changed, notes]).toEqual([{}, expect.stringContaining(`${label} keeps the agents' files in step`)]);
  });

  test.for([
    ['src/sync-agents.ts', COPYING],
    ['scripts/sync-mail.sh', COPYING],
    ['scripts/sync-agent-skills.sh', '# See AGENTS.md.\n'],
    ['Makefile', 'lint:\n\tprettier CLAUDE.md AGENTS.md\n'],
  ])('nothing, for all that %s says', ([name, text]) => {
    expect(unify({ ...withMore(''), [name]: text }).changed).toEqual({ 'CLAUDE.md': IMPORT });
  });
});

describe('AGENTS.md is not made to speak of itself as of another file', () => {
  test.for([
    'All rules and workflows of the team are defined in [the guide](./AGENTS.md).\n',
    'For the orientation and the expected workflow, see AGENTS.md.\n',
  ])('by a version that says %j', (text) => {
    const { changed } = unify({ 'AGENTS.md': long('Build'), 'CLAUDE.md': `${text}\n${long('Build')}` });
    expect(changed).toEqual({ 'CLAUDE.md': `${IMPORT}\n${text}` });
  });

  test('by a link in a subfolder, beside a word about the top', () => {
    const text = 'The [notes](./AGENTS.md) of the app take precedence over those of the root.\n';
    const { changed } = unify({ 'web/AGENTS.md': COMMON, 'web/GEMINI.md': text });
    expect(changed).toEqual({ 'web/GEMINI.md': `@./AGENTS.md\n\n${text}` });
  });

  test('by a file that calls itself a pointer', () => {
    const text = 'This file is a thin pointer.\n\n## Guides\n\n- `docs/api.md`\n- `.cursorrules`\n';
    expect(unify({ 'AGENTS.md': COMMON, 'CLAUDE.md': text }).changed).toEqual({ 'CLAUDE.md': `${IMPORT}\n${text}` });
  });
});

test.for([{}, { 'AGENTS.md': 'Read `.github/copilot-instructions.md`, which owns all the rules of this shop.\n' }])(
  "a repository whose one source is Copilot's file stays as it is: %j",
  (more) => {
    const tree = { '.github/copilot-instructions.md': COMMON, 'CLAUDE.md': '@.github/copilot-instructions.md\n' };
    expect(unify({ ...tree, ...more }).changed).toEqual({});
  },
);

test('a table keeps the rows that its agent gets twice already', () => {
  const table = (...names) =>
    `## Hooks\n\n| Hook | Does |\n| - | - |\n${names.map((name) => `| ${name}.sh | Runs the ${name} step |\n`).join('')}`;
  const tree = {
    'AGENTS.md': `${COMMON}\n${table('lint', 'build')}`,
    'CLAUDE.md': `${IMPORT}\n${table('lint', 'deploy', 'notify')}`,
  };
  expect(unify(tree).changed).toEqual({});
});

test.for([
  [
    'a list with a lead-in',
    (more) => `## Reading\n\nOpen these first:\n\n- The architecture, in \`docs/architecture.md\`\n- ${more}\n`,
  ],
  [
    'a section',
    (more) => `## Reading\n\n${more}\n\n**Always:**\n\n- The architecture, in \`docs/architecture.md\`\n`,
    '.cursorrules',
  ],
])('%s keeps the part that its agent gets twice already', ([, reading, name = 'CLAUDE.md']) => {
  const tree = {
    'AGENTS.md': `${COMMON}\n${reading('Prices are in cents.')}`,
    [name]: `${name === 'CLAUDE.md' ? IMPORT : long('Mine')}\n${reading('The brief of the product comes first.')}`,
  };
  expect(unify(tree).changed).toEqual({});
});

describe('text that says the same in other words is not added to AGENTS.md', () => {
  const list = (...items) => items.map((item) => `- ${item}\n`).join('');
  const FIRST = [
    'No external libraries: vanilla scripts only',
    'Never put business logic into components',
    'Target the latest stable browser',
    'Every migration needs a rollback',
  ];
  const SECOND = [
    'Prefer vanilla scripts, and avoid pulling in external libraries',
    'Keep all of the components free from business logic',
    'Be compatible with a browser of the latest stable line',
    'A rollback is what every new migration needs to have',
  ];

  test('from a short file', () => {
    const tree = {
      'AGENTS.md': `## Rules\n\n${list(...FIRST)}`,
      'CLAUDE.md': `## Ways\n\n${long('Mine', 8)}${list(...SECOND.slice(0, 2))}`,
    };
    expect(unify(tree).changed).toEqual({});
  });

  test('from a version of it', () => {
    const { changed, notes } = unify({
      'AGENTS.md': `${COMMON}\n## Rules\n\n${list(...FIRST)}`,
      'CLAUDE.md': `${list(...SECOND)}\n${COMMON}`,
    });
    expect([changed, notes]).toEqual([{}, expect.stringContaining('in other words. Merge that part by hand')]);
  });
});

test('a short file is not joined to a document whose title gives it to Codex', () => {
  const tree = (title) => ({ 'AGENTS.md': `# ${title}\n\n${long('Build')}`, 'GEMINI.md': long('Merges', 3) });
  expect(unify(tree('Shop: Codex Instructions')).changed).toEqual({});
  expect(unify(tree('Shop: Instructions')).changed).toHaveProperty(['GEMINI.md']);
});

test('the paragraphs that a copy opens with stay in it, since they are mostly about that file', () => {
  const preface = '이 파일은 짧게 유지한다.\n';
  const { changed } = unify({ 'AGENTS.md': COMMON, 'CLAUDE.md': `${preface}\n${long('Stack', 3)}` });
  expect(changed).toEqual({ 'AGENTS.md': `${COMMON}\n${long('Stack', 3)}`, 'CLAUDE.md': `${IMPORT}\n${preface}` });
});

test('a line that leads in to a list is not left without it', () => {
  const steps = '  1. Bump the version.\n  2. Tag the commit.\n';
  const release = (how) =>
    `${COMMON}\n## Release\n\n- To make a release of the shop, follow these steps ${how}:\n${steps}`;
  const { changed, notes } = unify({ 'AGENTS.md': release('in order'), 'CLAUDE.md': release('with care') });
  expect([changed, notes]).toEqual([{}, expect.stringContaining('a line that leads in to a list')]);
});

test("Spec Kit's file is left to it", () => {
  const { changed, notes } = unify(withMore('Auto-generated from all feature plans. Last updated: 2026-01-02\n'));
  expect([changed, notes]).toEqual([{}, expect.stringContaining('Spec Kit generates it')]);
});

test('a version that calls AGENTS.md canonical adds nothing to it', () => {
  const [lead, stale] = ['Treat `AGENTS.md` as the canonical baseline of every runtime.\n', long('Stale', 2)];
  const { changed } = unify({ 'AGENTS.md': long('Build'), 'CLAUDE.md': `${lead}\n${long('Build')}\n${stale}` });
  expect(changed).toEqual({ 'CLAUDE.md': `${IMPORT}\n${lead}\n${stale}` });
});

test('a title loses the name of its agent, also in capitals', () => {
  const copy = (name) => `# ${name} Agent: Migrations\n\n${long('Build')}`;
  const { changed } = unify({ 'CLAUDE.md': copy('CLAUDE'), 'GEMINI.md': copy('GEMINI') });
  expect(changed['AGENTS.md']).toBe(`# Agent: Migrations\n\n${long('Build')}`);
});

test('a block of code that names a changed file is pointed out', () => {
  const text = `${COMMON}\n\`\`\`\nsrc/\ntest/\ndocs/\ndb/\nCLAUDE.md  # This file\n\`\`\`\n`;
  expect(unify({ 'AGENTS.md': text, 'CLAUDE.md': text }).notes).toContain('is still true: AGENTS.md:36.');
});

test.for([
  [
    'a long block of code',
    (word) => `\`\`\`\n${numbered(8, (n) => `src/part${n}/  # The part ${n}`)}docs/  # ${word}\n\`\`\`\n`,
  ],
  [
    'an item',
    (word) =>
      `The server is built on the library, and has these tools:\n\n- Search in all of the ${word} by their title\n- Fetch\n`,
  ],
])('two versions of %s wait for a choice if text would load twice', ([what, text]) => {
  const { changed, notes } = unify({
    'AGENTS.md': `${COMMON}\n${text('guides')}`,
    'CLAUDE.md': `${COMMON}\n${text('notes')}`,
  });
  expect([changed, notes]).toEqual([{}, expect.stringContaining(`another version of ${what}`)]);
});

test('a long CLAUDE.md gives way to a shared file of about its length, and not to a far longer one', () => {
  const tree = (more) => ({
    'AGENTS.md': `${long('Build', 210)}\n${long('Role', more)}`,
    'CLAUDE.md': long('Build', 210),
  });
  expect(unify(tree(20)).changed).toEqual({ 'CLAUDE.md': IMPORT });
  expect(unify(tree(300)).changed).toEqual({});
});

test('GEMINI.md loses its import if the settings give Gemini CLI the shared file already', () => {
  const settings = { '.gemini/settings.json': '{"context": {"fileName": ["AGENTS.md", "GEMINI.md"]}}' };
  const gemini = (line) => `# Gemini\n\n${line}\n\n- Ask first.\n`;
  const tree = { 'AGENTS.md': COMMON, 'GEMINI.md': gemini('@./AGENTS.md') };
  expect(unify(tree).changed).toEqual({});
  expect(unify({ ...tree, ...settings }).changed).toEqual({
    'GEMINI.md': gemini('Follow the instructions in [AGENTS.md](AGENTS.md).'),
  });
});
