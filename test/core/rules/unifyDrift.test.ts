import { describe, expect, test } from 'vitest';
import { numbered, pathOf } from '../../support/memoryDisk';
import { IMPORT, long, unify } from '../../support/unify';

const COMMON = `# Shop\n\n${long('Build')}`;
const pair = (agents, claude) => ({ 'AGENTS.md': `${COMMON}\n${agents}`, 'CLAUDE.md': `${COMMON}\n${claude}` });
const steps = (...texts) => `## Release\n\n${texts.map((text, at) => `${at + 1}. ${text}\n`).join('')}`;
const [TAG, PUSH] = ['Tag the commit with the new version.', 'Push the image to the registry.'];

function expectToWait(tree, reason) {
  const { changed, notes, differences } = unify(tree);
  expect([changed, notes]).toEqual([{}, expect.stringContaining(reason)]);
  expect([...new Set(differences.map(({ kept }) => kept))]).toEqual(['apart']);
  expect(unify(tree, { prefer: 'AGENTS.md' }).changed).toEqual({ 'CLAUDE.md': IMPORT });
  expect(unify(tree, { prefer: 'CLAUDE.md' }).changed).toEqual({ 'AGENTS.md': tree['CLAUDE.md'], 'CLAUDE.md': IMPORT });
}

describe('a copy waits for a choice', () => {
  test('if most of it says the same in other words', () => {
    const rules = (verb) => numbered(6, (n) => `- Always ${verb} service${n} in region${n} before the night.`);
    expectToWait({ 'AGENTS.md': rules('stop'), 'CLAUDE.md': rules('drain') }, 'it says much in other words');
  });

  test.for([
    ['a step', steps(TAG, PUSH), steps(TAG.replace('new', 'next'), PUSH)],
    ['the last step', steps(TAG, PUSH), steps(TAG, 'Announce it by mail.')],
    ['each step', steps(TAG, PUSH), steps('Ask Ann.', 'Announce it by mail.')],
  ])('if %s differs', ([, agents, claude]) => {
    expectToWait(pair(agents, claude), 'another version of a numbered procedure');
  });

  test('if a row of a table differs', () => {
    const table = (count) => `| Skill | Has |\n| - | - |\n| web | ${count} classes of bugs |\n| app | A checklist |\n`;
    expectToWait(pair(table(18), table(21)), 'another version of a row in a table');
  });

  test("if it was made by replacing an agent's folder", () => {
    const rows = (folder) =>
      `| Topic | File |\n| - | - |\n${numbered(3, (n) => `| Topic${n} | \`${folder}/rules/topic${n}.md\` |`)}`;
    expectToWait(pair(rows('.codex'), rows('.claude')), "another agent's names and folders");
  });

  test("and its agent does not get another copy's version meanwhile", () => {
    const code = (goal) => `\`\`\`sh\nmake build\nmake test\nmake ${goal}\n\`\`\`\n`;
    const tree = {
      'AGENTS.md': COMMON,
      'GEMINI.md': `${COMMON}\n${code('lint')}`,
      '.cursorrules': `${long('Other')}\n${code('docs')}`,
    };
    const { files } = unify(tree);
    const cursors = ['AGENTS.md', '.cursorrules'].map((name) => files[pathOf(name)]).join('');
    expect(cursors.match(/make (?:lint|docs)/g)).toEqual(['make docs']);
  });

  test('and the shared file goes on pointing to it', () => {
    const agents = `See CLAUDE.md.\n\n${long('Build')}\n${steps(TAG, PUSH)}`;
    const claude = `${long('Build')}\n${steps(TAG, 'Announce it.')}`;
    const { changed } = unify({ 'AGENTS.md': agents, 'CLAUDE.md': claude, 'GEMINI.md': '' });
    expect(changed).toEqual({ 'GEMINI.md': '@./AGENTS.md\n' });
  });
});

describe('both wordings are kept', () => {
  test('in many places, if they are a small share of the copy', () => {
    const rules = (verb) => `${long('Deploy', 60)}${numbered(9, (n) => `- Always ${verb} service${n} in region${n}.`)}`;
    const { changed, differences } = unify(pair(rules('stop'), rules('drain')));
    expect(differences.map(({ kept }) => kept)).toEqual(Array(9).fill('both'));
    expect(changed).toEqual({
      'CLAUDE.md': `${IMPORT}\n## Deploy\n\n${numbered(9, (n) => `- Always drain service${n} in region${n}.`)}`,
    });
  });

  test('of a code block, each whole', () => {
    const [lint, docs] = ['lint', 'docs'].map((goal) => `\`\`\`sh\nmake build\nmake test\nmake ${goal}\n\`\`\`\n`);
    expect(unify(pair(lint, docs)).changed).toEqual({ 'CLAUDE.md': `${IMPORT}\n## Build\n\n${docs}` });
  });
});

test("a row about the copy's agent goes with its table", () => {
  const table = '| Folder | Has |\n| - | - |\n| `src/` | The code |\n';
  const tree = pair(table, `${table}| \`.claude/\` | Settings |\n`);
  expect(unify(tree).changed).toEqual({ 'AGENTS.md': tree['CLAUDE.md'], 'CLAUDE.md': IMPORT });
});

describe('a block of code', () => {
  const code = (...lines) => `\`\`\`\n${lines.join('\n')}\n\`\`\`\n`;

  test('that is a tree with more files replaces the shorter, and the rest of its section follows it', () => {
    const files = ['docs', '├── overview-of-product.md', '├── code-standards.md', '├── design-guidelines.md'];
    const longer = `We keep all documents in one folder and update them, as below:\n\n${code(...files, '├── hosts.md', '└── plans.md')}\nWrite in English.\n`;
    const tree = pair(
      `## Documentation\n\nKeep all documents in one folder:\n\n${code(...files, '└── hosts.md')}`,
      `## Documentation Management\n\n${longer}`,
    );
    expect(unify(tree).changed).toEqual({
      'AGENTS.md': `${COMMON}\n## Documentation\n\n${longer}`,
      'CLAUDE.md': IMPORT,
    });
  });

  test('goes if the shared file has all its commands, with comments', () => {
    const commands = ['uv sync --extra dev', 'make serve', 'make lint', 'make types'];
    const explained = commands.map(
      (line, n) => `${line}  # ${numbered(5, (m) => `word${n}${m}`).replaceAll('\n', ' ')}`,
    );
    const tree = pair(`## Development\n\n${code(...explained)}`, `## Commands\n\n${code(...commands)}`);
    expect(unify(tree).changed).toEqual({ 'CLAUDE.md': IMPORT });
  });
});

test('instructions for code review do not become those of every agent', () => {
  const tree = {
    'AGENTS.md': '- Use pnpm.\n',
    '.github/copilot-instructions.md': '# Copilot Code Review Instructions\n\n- Only comment on changed lines.\n',
  };
  expect(unify(tree)).toMatchObject({ changed: {}, notes: expect.stringContaining('it is for code review') });
});

test('a procedure that only gained a step is taken whole, with its numbers', () => {
  const tree = pair(steps(TAG, PUSH), steps(TAG, 'Sign it.', PUSH));
  expect(unify(tree).changed).toEqual({ 'AGENTS.md': tree['CLAUDE.md'], 'CLAUDE.md': IMPORT });
});

test('a procedure does not gain the steps of another one that the shared file has', () => {
  const more = '1. Write the notes for the release.\n2. Send them to the mailing list.\n';
  const tree = pair(`${steps(TAG, PUSH)}\nThen tell everyone.\n\n${more}`, steps(TAG, PUSH) + more);
  expect(unify(tree).files[pathOf('AGENTS.md')].match(/mailing list/g)).toHaveLength(1);
});

test('a copy that does harm together with the others joins after them', () => {
  const text = (verb) => `${COMMON}\nThe night job ${verb} each order\nof the day before in the big ledger table.\n`;
  const { changed } = unify({ 'CLAUDE.md': text('counts'), 'GEMINI.md': text('holds'), '.cursorrules': text('holds') });
  expect(Object.keys(changed).sort()).toEqual(['.cursorrules', 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md']);
});

test('short files are joined if they say different things, and not if one retells the other', () => {
  const agents = '- Every database query goes through the storage repository.\n';
  expect(unify({ 'AGENTS.md': agents, 'CLAUDE.md': '- Indent with tabs.\n' }).changed['AGENTS.md']).toBe(
    `${agents}- Indent with tabs.\n`,
  );
  const claude = '## Data\n\nUse the repository in storage for database work.\n';
  expect(unify({ 'AGENTS.md': agents, 'CLAUDE.md': claude })).toMatchObject({
    changed: {},
    notes: expect.stringContaining('move its general text there by hand'),
  });
});

test('no wording is said to be kept of a copy that the plan leaves out', () => {
  const more = '\nEvery migration must have a way back, which the tests try.\n';
  const tree = {
    ...pair('- Run the unit tests with jest.\n', `- Run the unit tests with vitest.\n`),
    '.claude/rules/db.md': `---\npaths: db/**\n---\n${more}`,
    'db/a.sql': '',
  };
  const { changed, notes, differences } = unify({ ...tree, 'AGENTS.md': tree['AGENTS.md'] + more });
  expect([changed['CLAUDE.md'], notes]).toEqual([undefined, expect.stringContaining('Left out: CLAUDE.md')]);
  expect(differences).toMatchObject([{ kept: 'apart' }]);
});

describe('a note that the files are copies', () => {
  const note = (other) => `<!-- This is duplicated in ${other}. Keep the two\nin sync. -->\n`;

  test('goes from the copy if the shared file has it too, and that one is named', () => {
    const { changed, notes } = unify(pair(note('CLAUDE.md'), note('AGENTS.md').replace('This', 'All this')));
    expect([changed, notes]).toEqual([
      { 'CLAUDE.md': IMPORT },
      expect.stringMatching(/no longer copies.*: AGENTS\.md:36\.$/),
    ]);
  });

  test.for([note('AGENTS.md'), 'When you edit this file, update both it and AGENTS.md.\n'])(
    'stays in the copy, and is named, if only that has it: %j',
    (text) => {
      const { changed, notes } = unify(pair('', text));
      expect(changed).toEqual({ 'CLAUDE.md': expect.stringContaining(text) });
      expect(notes).toMatch(/no longer copies.*: CLAUDE\.md:\d\.$/);
    },
  );
});

test("a link's title follows its target if it is the file's name", () => {
  const links = (file) =>
    `[\`${file}\`](../${file}#build), [${file}, Build](../${file}#build), [it](../${file}#build)\n`;
  const { changed } = unify({
    'AGENTS.md': COMMON,
    'CLAUDE.md': COMMON,
    '.github/copilot-instructions.md': `${COMMON}\nSee [../docs/a.md](../docs/a.md).\n`,
    'docs/a.md': links('CLAUDE.md'),
  });
  expect(changed['docs/a.md']).toBe(links('AGENTS.md'));
  expect(changed['AGENTS.md']).toContain('See [docs/a.md](docs/a.md).');
});

test.for([
  `${long('Deploy')}\n## References\n\n- \`AGENTS.md\`\n- \`TEAMS.md\`\n`,
  `${long('Deploy')}\nSee AGENTS.md for more.\n`,
  `## References\n\n- \`AGENTS.md\`\n- \`TEAMS.md\`\n\n${long('Deploy')}`,
])('a mention in a document of its own is no pointer (%#)', (claude) => {
  expect(unify({ 'AGENTS.md': COMMON, 'CLAUDE.md': claude }).changed).toEqual({});
});

test("a copy gives up what it repeats of a shared file that is past Codex's limit already", () => {
  const text = `Install @types/node first.\n\n${long('Build', 900)}`;
  const { changed } = unify({ 'AGENTS.md': text, 'GEMINI.md': `${text}\n${long('Deploy', 2)}` });
  expect(changed['GEMINI.md']).toBe(`@./AGENTS.md\n\n${long('Deploy', 2)}`);
});

test('a limit is given with the file that would pass it', () => {
  const text = long('Build', 400);
  expect(unify({ 'CLAUDE.md': text, 'GEMINI.md': text, '.windsurf/rules/a.md': 'Mine.\n' }).notes).toContain(
    'AGENTS.md would be cut off for Windsurf (Cascade), which reads only the first 12,000 characters of a file.',
  );
});

test('a remark about several folders is made once', () => {
  const folders = (files) =>
    Object.fromEntries(
      ['a', 'b', 'c'].flatMap((dir) => Object.entries(files).map(([name, text]) => [`${dir}/${name}`, text])),
    );
  expect(unify(folders({ 'AGENTS.md': long('Build'), 'CLAUDE.md': long('Deploy') })).notes).toMatch(
    /^a\/CLAUDE\.md is left as it is \(and so are b\/CLAUDE\.md and c\/CLAUDE\.md\), because [^\n]+$/,
  );
  expect(unify(folders(pair('CLAUDE.md has the details of hooks.\n', ''))).notes).toMatch(
    /^Check [^\n]+: a\/AGENTS\.md:36, b\/AGENTS\.md:36 and c\/AGENTS\.md:36\.$/,
  );
});

test('a section that is headed as specific to one agent stays in its file', () => {
  const own = '## Claude-specific notes\n\n- Plan first.\n';
  expect(unify(pair('', own)).changed).toEqual({ 'CLAUDE.md': `${IMPORT}\n${own}` });
});

test("settings for Gemini's reviews on GitHub bring no GEMINI.md", () => {
  const tree = {
    'AGENTS.md': COMMON,
    'db/a.sql': '',
    '.gemini/config.yaml': '',
    '.cursor/rules/db.mdc': '---\nglobs: db/**\n---\nUse SQL.\n',
  };
  expect(Object.keys(unify(tree).changed).sort()).toEqual(['.memlens/sync.json', 'AGENTS.md']);
});

test('the name of a file in another folder is not respelled, also after a backslash', () => {
  const line = 'Rules for all projects are in `..\\CLAUDE.md`.\n';
  expect(unify(pair('', line)).changed['AGENTS.md']).toContain(line);
});

test("a Gemini CLI extension's GEMINI.md is its product, and stays", () => {
  const tree = { 'AGENTS.md': COMMON, 'GEMINI.md': 'Use the skills.\n', 'gemini-extension.json': '{}' };
  expect(unify(tree)).toMatchObject({ changed: {}, notes: expect.stringContaining('Gemini CLI extension') });
});

test('a heading that counts its list follows the longer list', () => {
  const list = (count) =>
    `## The ${count} services\n\n${numbered(count, (n) => `- Service${n} runs in region${n} at night.`)}`;
  const tree = pair(list(3), list(4));
  expect(unify(tree).changed).toEqual({ 'AGENTS.md': tree['CLAUDE.md'], 'CLAUDE.md': IMPORT });
});

test('a section that opens with text for one agent stays whole', () => {
  const own =
    '## Scripts\n\nRun those in `.claude/skills/` with the venv.\n\nThis ensures that the packages are there, and that each has the version that we pin.\n';
  expect(unify(pair('', own)).changed).toEqual({ 'CLAUDE.md': `${IMPORT}\n${own}` });
});

test("a section moves whole if it names a file in the agent's folder in passing", () => {
  const more = `${long('Docs', 5)}\nA script writes the files in \`.claude/agents/\`.\n`;
  const tree = { ...pair('', more), 'AGENTS.md': COMMON };
  expect(unify(tree).changed).toEqual({ 'AGENTS.md': tree['CLAUDE.md'], 'CLAUDE.md': IMPORT });
});

test('no line points to a rule whose paths match no file', () => {
  const rule = (glob) => `---\npaths: ${glob}\n---\nUse ${glob}.\n`;
  const tree = {
    'AGENTS.md': COMMON,
    'db/a.sql': '',
    '.claude/rules/db.md': rule('db/**'),
    '.claude/rules/old.md': rule('old/**'),
  };
  const { changed, notes } = unify(tree);
  expect([changed['AGENTS.md'].match(/\w+\.md`/g), notes]).toEqual([
    ['db.md`'],
    expect.stringContaining('match no file: .claude/rules/old.md'),
  ]);
});

test("a line that each file has with its own agent's name holds for all afterwards", () => {
  const line = (name) => `- Do not use ${name} as the commit author.\n`;
  const tree = { ...pair(line('Codex'), line('Claude')), 'GEMINI.md': `${COMMON}\n${line('Gemini')}` };
  expect(unify(tree).changed).toEqual({
    'AGENTS.md': `${COMMON}\n${line('Codex / Claude / Gemini')}`,
    'GEMINI.md': '@./AGENTS.md\n',
    'CLAUDE.md': IMPORT,
  });
});
