import { expect, test } from 'vitest';
import { lookAt, MEMORY, note, PROJECT, pathOf } from '../../support/memoryDisk';
import { run } from '../../support/plans';

const OTHER = '~/.claude/projects/-home-u-other/memory';
const OWN = '~/.claude/projects/-home-u-p/memory';
const MOVE = { op: 'move', note: 'a', to: '/home/u/other' };
const tree = (more) => ({
  'memory/MEMORY.md': '- [A](a.md)\n- [B](b.md)\n',
  'memory/a.md': note('a'),
  'memory/b.md': note('b'),
  'docs/api.md': 'The API.',
  '~/other/x': '',
  ...more,
});

test("a moved note's links lead to the same files, and not to their namesakes", () => {
  const own = '---\nsupersedes: b\n---\n[B](b.md#x), [[b]], `b.md`, [API](docs/api.md), MEMORY.md and [[later]].\n';
  const { at } = run(
    tree({
      'memory/a.md': own,
      'memory/b.md': '[[a|A]]',
      [`${OTHER}/b.md`]: 'Theirs.',
      [`${OTHER}/later.md`]: 'Later.',
    }),
    MOVE,
  );
  expect([at(`${OTHER}/a.md`), at('memory/b.md')]).toEqual([
    '---\nsupersedes: p:b\n---\nB ([[p:b]]), [[p:b]], [[p:b]], API (`p/docs/api.md`), MEMORY.md and later.\n',
    '[[other:a|A]]',
  ]);
});

test('a name with its project follows the note, and is a plain one again once both are in one memory', () => {
  const [a, b] = ['---\nrelated: [b.md]\n---\nSee [[b]].\n', 'See [[a]].\n'];
  const known = JSON.stringify({ projects: { [PROJECT]: {}, '/home/u/other': {} } });
  const moved = run(tree({ 'memory/a.md': a, 'memory/b.md': b, '~/.claude.json': known }), MOVE);
  expect(moved.plan.summary.worse).toEqual([]);
  const renamed = run(moved.files, { op: 'rename', note: 'b', name: 'c' });
  expect(renamed.at(`${OTHER}/a.md`)).toBe('---\nrelated: [p:c.md]\n---\nSee [[p:c]].\n');
  const { at } = run(moved.files, { ...MOVE, note: 'b' });
  expect([at(`${OTHER}/a.md`), at(`${OTHER}/b.md`)]).toEqual([a, b]);
});

test('a path that is the same on every machine stays a path, and so does one that its author bound to this one', () => {
  const { at } = run(tree({ 'memory/b.md': `[A](a.md), [A](${OWN}/a.md)`, '~/.memlens/memory/x.md': 'X.' }), {
    ...MOVE,
    to: pathOf('~/.memlens/memory'),
  });
  expect(at('memory/b.md')).toBe('[A](../../../../.memlens/memory/a.md), [A](~/.memlens/memory/a.md)');
});

test("a project's name stays text", () => {
  const { at } = run(tree({ 'memory/b.md': '[[a]]', '~/@my [app]/x': '' }), { ...MOVE, to: '/home/u/@my [app]' });
  expect(at('memory/b.md')).toBe('[[my-app:a]]');
});

test('a copy links the copy of a note that went before it', () => {
  const { files } = run(tree({ 'memory/a.md': '[B](b.md)' }), { ...MOVE, op: 'copy', note: 'b' });
  expect(run(files, { ...MOVE, op: 'copy' }).at(`${OTHER}/a.md`)).toBe('[B](b.md)');
});

test.for([
  ['project', 'CLAUDE.md', 'B, b, gone, [API](docs/api.md), [API](docs/api.md)\n'],
  ['rule', '.claude/rules/a.md', 'B, b, gone, [API](../../docs/api.md), [API](../../docs/api.md)\n'],
  [
    'user',
    '~/.claude/CLAUDE.md',
    'B ([[p:b]]), [[p:b]], [gone](~/gone.md), API (`p/docs/api.md`), [API](~/p/docs/api.md)\n',
  ],
])('a note that is promoted to %s links the home folder only if nobody else gets the file', ([to, path, text]) => {
  const own = '[B](b.md), [[b]], [gone](~/gone.md), [API](docs/api.md), [API](~/p/docs/api.md)\n';
  expect(run(tree({ 'memory/a.md': own }), { op: 'promote', note: 'a', to }).at(path)).toBe(text);
});

test.for([
  [{ op: 'rename', name: 'c' }, `${OWN}/c.md`],
  [{ op: 'merge', into: 'b' }, `${OWN}/b.md`],
  [{ op: 'archive' }, `${OWN}/.archive/a.md`],
  [{ op: 'promote', to: 'rule' }, `${OWN}/.archive/a.md`],
  [MOVE, `${OTHER}/a.md`],
])('imports and links in instruction files follow %j', ([operation, path]) => {
  const text = (target) => `@${target}\n\nSee [it](${target}) or \`${target}\`.\n`;
  const files = { '~/.claude/CLAUDE.md': text(`${OWN}/a.md`), 'CLAUDE.local.md': text(`${OWN}/a.md`) };
  const { at } = run(tree(files), { note: 'a', ...operation });
  expect(Object.keys(files).map(at)).toEqual([text(path), text(path)]);
});

test('the fix of a duplicate note takes its import along, and its heading if that is left empty', () => {
  const body = 'A text that is long enough to be the same fact.\n';
  const { at } = run(
    tree({
      'memory/MEMORY.md': '## One\n- [A](a.md)\n\n## Two\n- [B](b.md)\n',
      'memory/a.md': body,
      'memory/b.md': body,
      '~/.claude/CLAUDE.md': `@${OWN}/b.md\n`,
    }),
    { op: 'fixAll' },
  );
  expect([at('~/.claude/CLAUDE.md'), at('memory/MEMORY.md')]).toEqual([`@${OWN}/a.md\n`, '## One\n- [A](a.md)\n']);
});

test('a committed file keeps its import of a note that leaves the repository, and the preview says so first', () => {
  const { at, plan } = run(
    {
      '.git/HEAD': '',
      '.claude/agents/r.md': '---\nname: r\ndescription: Reviews\nmemory: project\n---\nReview.\n',
      '.claude/agent-memory/r/MEMORY.md': '- [A](a.md)\n',
      '.claude/agent-memory/r/a.md': 'A.',
      'CLAUDE.md': '@.claude/agent-memory/r/a.md\n\n[A](.claude/agent-memory/r/a.md)\n',
    },
    { op: 'move', note: pathOf('.claude/agent-memory/r/a.md'), to: MEMORY },
  );
  expect([at('CLAUDE.md'), plan.notes[0]]).toEqual([
    '@.claude/agent-memory/r/a.md\n\nA\n',
    expect.stringContaining('CLAUDE.md'),
  ]);
});

test("a cloned project's import steers no edit to a file outside it", () => {
  const outside = `[A](${OWN}/a.md)\n`;
  const files = tree({
    'CLAUDE.md': '@~/diary.md\n',
    '~/diary.md': outside,
    '~/.claude.json': JSON.stringify({ projects: { [PROJECT]: { hasClaudeMdExternalIncludesApproved: true } } }),
  });
  expect(lookAt(files).context(PROJECT).loadedAs(pathOf('~/diary.md'))).toBeDefined();
  expect(run(files, { op: 'rename', note: 'a', name: 'c' }).at('~/diary.md')).toBe(outside);
});

test.for([
  ['supersedes: a\nx: 1', 'x: 1'],
  ['related: [a, c]', 'related: [c]'],
  ['related: [c, "[[a]]"]', 'related: [c]'],
  ['related:\n  - a\n  - c', 'related:\n  - c'],
  ['related: see a first', 'related: see a first'],
])('a deleted note goes from the field %j', ([before, after]) => {
  const { at } = run(tree({ 'memory/b.md': `---\n${before}\n---\n` }), { op: 'delete', note: 'a' });
  expect(at('memory/b.md')).toBe(`---\n${after}\n---\n`);
});

test('in a merge, no label takes on the meaning that the other note gives it, and no note links itself', () => {
  const { at } = run(
    tree({
      'memory/a.md': 'See [one][1] and [[b]].\n\n[1]: https://example.invalid/a\n',
      'memory/b.md': '---\nsupersedes: a\nx: 1\n---\nSee [two][1].\n\n[1]: https://example.invalid/b\n',
    }),
    { op: 'merge', note: 'a', into: 'b' },
  );
  expect(at('memory/b.md')).toMatch(
    /^---\nx: 1\n---\nSee \[two\]\[1\].*See \[one\]\(https:\/\/example\.invalid\/a\) and b\.\n+$/s,
  );
});

test('a new note takes no name that another answers to', () => {
  const { plan } = run({ 'memory/feedback_tests.md': note('tests') }, { op: 'newNote', title: 'Tests', type: 'user' });
  expect(plan.result).toBe(`${MEMORY}/tests-2.md`);
});

test('on Windows, links with backslashes and in other letters follow too', () => {
  const memory = 'C:\\u\\.claude\\projects\\C--p\\memory';
  const files = { 'C:\\p\\x': '', [`${memory}\\sub\\a.md`]: 'A.', [`${memory}\\b.md`]: '[A](SUB\\A.md)' };
  const options = { platform: 'win32', home: 'C:\\u', start: 'C:\\p' };
  expect(run(files, { op: 'archive', note: 'sub/a' }, options).at(`${memory}\\b.md`)).toBe('[A](.archive/sub/a.md)');
});

test('an import of your own file is not extracted into a rule that others get', () => {
  const range = { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } };
  const operation = {
    op: 'extractRule',
    selection: { path: pathOf('CLAUDE.local.md'), range },
    title: 'R',
    paths: ['*'],
  };
  expect(() => run(tree({ 'CLAUDE.local.md': `@${OWN}/a.md\n` }), operation)).toThrow('other people');
});

test("a link in a synced block is the rule list's, and stays", () => {
  const link = `[A](${OWN}/a.md)`;
  const block = `<!-- memlens:rules:begin -->\n- See ${link}\n<!-- memlens:rules:end -->\n`;
  const { at, plan } = run(tree({ 'CLAUDE.md': `${link}\n\n${block}` }), { op: 'rename', note: 'a', name: 'c' });
  expect(at('CLAUDE.md')).toBe(`[A](${OWN}/c.md)\n\n${block}`);
  expect(plan.notes).toContainEqual(expect.stringContaining('from a rule list'));
});

test('an entry whose link goes through a label is pinned, and not the definition', () => {
  const { at } = run(tree({ 'memory/MEMORY.md': '- [A][1] — x\n\n[1]: a.md\n' }), { op: 'pin', entry: { path: 'a' } });
  expect(at('memory/MEMORY.md')).toBe('- 📌 [A][1] — x\n\n[1]: a.md\n');
});
