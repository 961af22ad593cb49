import { expect, test } from 'vitest';
import { lookAt, numbered, PROJECT, pathOf } from '../../support/memoryDisk';

const reasons = (tree, args, options) => {
  const context = lookAt(tree, options).context(PROJECT, args);
  return Object.fromEntries(context.skipped.map(({ path, code }) => [context.label(path), code]));
};

test('gives a reason for each file that does not load', () => {
  const tree = {
    'CLAUDE.md': '@a.mdx @~/out.md @missing.md',
    'a.mdx': 'x',
    '~/out.md': 'x',
    'CLAUDE.local.md': '<!-- nothing -->',
    'AGENTS.md': 'x',
    'sub/AGENTS.md': 'x',
    'sub/CLAUDE.md': '@~/other.md',
    '~/other.md': 'x',
    '.claude/rules/r.md': 'x',
    '.claude/settings.json': '{"claudeMdExcludes": ["**/r.md"]}',
  };
  expect(reasons(tree)).toEqual({
    'a.mdx': 'extension',
    '~/out.md': 'needs-approval',
    '.claude/rules/r.md': 'excluded',
    'CLAUDE.local.md': 'empty',
    'AGENTS.md': 'shadowed',
    'sub/AGENTS.md': 'shadowed',
    '~/other.md': 'outside-on-demand',
  });
});

test('lists what a switch keeps out, the index included', () => {
  const tree = { 'CLAUDE.md': 'x', '.claude/rules/r.md': 'x', 'sub/CLAUDE.md': 'x', 'memory/MEMORY.md': 'x' };
  expect(Object.values(reasons(tree, ['--bare']))).toEqual(Array(4).fill('switched-off'));
});

test('says which layer switches auto memory off', () => {
  const offBy = (tree, variables) => lookAt(tree, { variables }).context(PROJECT).autoMemory.offBy;
  expect(offBy({ '~/.claude/settings.json': '{"autoMemoryEnabled": false}' })).toBe(
    'autoMemoryEnabled in ~/.claude/settings.json',
  );
  expect(offBy({}, { CLAUDE_CODE_DISABLE_AUTO_MEMORY: 'Yes' })).toBe('CLAUDE_CODE_DISABLE_AUTO_MEMORY');
});

test("follows a CLAUDE_CONFIG_DIR that the user's settings set", () => {
  const context = lookAt({
    '~/.claude/settings.json': '{"env": {"CLAUDE_CONFIG_DIR": "/cfg"}}',
    '/cfg/CLAUDE.md': 'x',
  }).context(PROJECT);
  expect(context.launch).toMatchObject([{ path: '/cfg/CLAUDE.md', kind: 'user' }]);
});

test.for([
  ['claude-opus-4-6', 40_000],
  ['claude-haiku-4-5', 40_000],
  ['claude-opus-4-6[1m]', 200_000],
  ['claude-opus-4-7', 150_000],
  ['sonnet', 150_000],
])('%s gets %i units of a file on demand', ([model, units]) => {
  const context = lookAt({ 'a/CLAUDE.md': 'x'.repeat(300_000) }).context(PROJECT, [`--model=${model}`]);
  expect(context.afterReads([pathOf('a/x.ts')])[0].text).toHaveLength(units);
});

test('a huge nested AGENTS.md arrives as a preview', () => {
  const [{ text, truncated }] = lookAt({ 'a/AGENTS.md': numbered(11_000) })
    .context(PROJECT)
    .afterReads([pathOf('a/x.ts')]);
  expect(truncated).toBe(true);
  expect(text).toMatch(/^- entry 1\n.*- entry \d+$/s);
  expect(text.length).toBeLessThan(2000);
});

test('finds the memory of each subagent, under the definition that wins', () => {
  const agent = (name, memory) => `---\nname: ${name}\ndescription: d\nmemory: ${memory}\n---\n`;
  const { subagents } = lookAt({
    '~/.claude/agents/a.md': agent('a', 'user'),
    '.claude/agents/deep/a.md': agent('a', 'project'),
    '.claude/agents/b.md': agent('b.v2', 'local'),
    '.claude/agent-memory/a/MEMORY.md': '---\nk: 1\n---\n<!-- kept -->\r\n> quoted\u200B\n',
    '~/.claude/agent-memory/a/n.md': 'x',
  }).context(PROJECT);
  expect(
    subagents.map(({ scope, memory, definition }) => [scope, memory.dir, memory.index?.text, Boolean(definition)]),
  ).toEqual([
    ['user', pathOf('~/.claude/agent-memory/a'), undefined, false],
    ['project', pathOf('.claude/agent-memory/a'), '---\nk: 1\n---\n<!-- kept -->\n> quoted', true],
    ['local', pathOf('.claude/agent-memory-local/b-v2'), undefined, true],
  ]);
});

test.for([[['--setting-sources', 'team']], [['--settings', '{']], [['--settings', 'gone.json']], [['--add-dir']]])(
  'refuses %j',
  ([args]) => {
    expect(() => lookAt({}).context(PROJECT, args)).toThrow(args[0]);
  },
);
