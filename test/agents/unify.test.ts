import { expect, test } from 'vitest';
import { git, withProject } from '../support/cli';
import { sentBy } from './hosts/sent.mjs';

const THREE = ['claude-code', 'codex', 'gemini-cli'];
const SHARED = `# Shop

MARK_INTRO The shop sells books, and is written in TypeScript with @types/node MARK_TAIL.

## Testing

- MARK_TESTS Run the unit tests with vitest before each commit.
`;
const ONCE = { MARK_INTRO: 1, MARK_TAIL: 1, MARK_TESTS: 1 };

/** How often each marked word reaches each host's model after Unify. */
const afterUnify = (tree, hosts) =>
  withProject(tree, async ({ home, project, run }) => {
    git(project, 'init');
    const { status, stdout, stderr } = run(['rules', 'unify', '--write']);
    expect(status, stdout + stderr).toBe(0);
    const sent = await Promise.all(hosts.map((host) => sentBy(host, { home, cwd: project })));
    return sent.map((text) => {
      const words = text.match(/MARK_[A-Z]+|Import failed/g) ?? [];
      return Object.fromEntries(words.map((word) => [word, words.filter((other) => other === word).length]));
    });
  });

test('after drifted copies are joined, each agent gets each shared paragraph once, and only its own besides', async () => {
  const tree = {
    'AGENTS.md': `${SHARED}- MARK_SEED Seed the database.\n`,
    'CLAUDE.md': `${SHARED}\n## Style\n\n- MARK_TABS Use tabs.\n\n## Claude Code\n\nMARK_CLAUDE Plan first.\n`,
    'GEMINI.md': `\uFEFF${SHARED}\n## Gemini CLI\n\nMARK_GEMINI Ask first.\n`.replaceAll('\n', '\r\n'),
    '.claude/rules/db.md': '---\npaths: db/**\n---\n- MARK_SCOPED Migrations are reversible.\n',
    'db/a.sql': '',
  };
  const shared = { ...ONCE, MARK_SEED: 1, MARK_TABS: 1 };
  expect(await afterUnify(tree, THREE)).toEqual([{ ...shared, MARK_CLAUDE: 1 }, shared, { ...shared, MARK_GEMINI: 1 }]);
});

test.for([
  ['no AGENTS.md', { '.claude/CLAUDE.md': SHARED, 'GEMINI.md': SHARED }],
  [
    'pointers to CLAUDE.md',
    { 'CLAUDE.md': SHARED, 'AGENTS.md': 'See CLAUDE.md.\n', 'GEMINI.md': 'Read @CLAUDE.md.\n' },
  ],
  [
    'a Gemini CLI that reads AGENTS.md',
    {
      'AGENTS.md': SHARED,
      'CLAUDE.md': SHARED,
      'GEMINI.md': SHARED,
      '.gemini/settings.json': '{"context":{"fileName":["AGENTS.md"]}}',
    },
  ],
])('from %s, all three get the text once', async ([, tree]) => {
  expect(await afterUnify(tree, THREE)).toEqual([ONCE, ONCE, ONCE]);
});

test('the line that points to a scoped file reaches Codex and Gemini CLI, and not Claude Code', async () => {
  const tree = {
    'AGENTS.md': SHARED,
    'CLAUDE.md': SHARED,
    'GEMINI.md': SHARED,
    '.claude/rules/db.md': '---\npaths: db/**, MARK_LINE/**\n---\n- Migrations are reversible.\n',
    'db/a.sql': '',
  };
  const told = { ...ONCE, MARK_LINE: 1 };
  expect(await afterUnify(tree, THREE)).toEqual([ONCE, told, told]);
});

test('Claude Code follows the import in bold, and Copilot CLI still gets the text once', async () => {
  const tree = { 'AGENTS.md': SHARED, 'CLAUDE.md': SHARED, '.github/copilot-instructions.md': SHARED };
  expect(await afterUnify(tree, ['claude-code', 'copilot'])).toEqual([ONCE, ONCE]);
});
