import { expect, test } from 'vitest';
import { invalidFrontMatter } from '../../../src/core/checks/invalidFrontMatter';
import { invalidSettings } from '../../../src/core/checks/invalidSettings';
import { nestedTooDeep } from '../../../src/core/checks/nestedTooDeep';
import { unreadableFile } from '../../../src/core/checks/unreadableFile';
import { checkClean, checkOne, findingsOf } from '../../support/checks';
import { lookAt, PROJECT } from '../../support/memoryDisk';

test('reports a note whose header cannot be read, and only informs of one that can be guessed', () => {
  expect(checkOne(invalidFrontMatter, { 'memory/n.md': '---\nname: n\n«description: "a" b»\n---\n' })).toContain(
    'cannot read',
  );
  expect(findingsOf(invalidFrontMatter, { 'memory/n.md': '---\ndescription: Rule: x\n---\n' })).toMatchObject([
    { severity: 'info' },
  ]);
});

test('reports prose that is lost between two rules at the top of a file', () => {
  expect(checkOne(invalidFrontMatter, { 'CLAUDE.md': '---\nNever push.\nEver.\n---\nbody' })).toContain(
    'removes its 2 lines',
  );
});

test('says why the header of a note is not taken as one', () => {
  expect(checkOne(invalidFrontMatter, { 'memory/n.md': '# Title\n---\nname: n\n---\n' })).toContain('very first line');
});

test.for([
  ['\n---\nname: a\ndescription: d\nmemory: user\n---\n', 'very first line'],
  ['---\nname: a\ndescription: "d" e\nmemory: user\n---\n', 'not valid YAML'],
  ['---\nname: a\nmemory: user\n---\n', 'needs a name and a description'],
])('says why the subagent %j has no memory', ([text, cause]) => {
  expect(checkOne(invalidFrontMatter, { '.claude/agents/a.md': text })).toContain(cause);
});

test('accepts every shape of header that Claude Code writes', () => {
  checkClean(invalidFrontMatter, {
    'memory/a.md': '---\nname: A title\ntype: decision\nsupersedes: b.md\n---\n',
    'memory/b.md': '---\nname: b\nmetadata: \n  type: user\n  modified: 2026-01-05T10:00:00.000Z\n---\n',
    'memory/c.md': 'No header.',
    'memory/d.md': '---\n---\n',
  });
});

test('refuses an alias bomb, and survives a cycle', () => {
  const levels = Array.from({ length: 30 }, (_, at) => `  k${at + 1}: &a${at + 1} [*a${at}, *a${at}, *a${at}]\n`).join(
    '',
  );
  expect(checkOne(invalidFrontMatter, { 'memory/n.md': `---\nx:\n  k0: &a0 x\n${levels}---\n` })).toMatch(/alias/);
  expect(lookAt({ '.claude/rules/r.md': '---\npaths: &a [*a]\n---\nx' }).context(PROJECT).launch).toHaveLength(1);
});

test.for(['---js', '---javascript', '--- js', '---\n---js'])(
  'never runs front matter that opens with %j',
  (opening) => {
    const text = `${opening}\n{ ran: (globalThis.frontMatterRan = true) }\n---\nbody`;
    const snapshot = lookAt({
      'CLAUDE.md': text,
      '.claude/rules/r.md': text,
      'memory/n.md': text,
      '.claude/agents/a.md': text,
    });
    snapshot.findingsOf(snapshot.context(PROJECT));
    expect(globalThis.frontMatterRan).toBeUndefined();
  },
);

test.for([
  ['{\n«  // why»\n  "a": 1\n}', /ignores this whole file: it has a comment/],
  ['{\n«  "a": 1,»\n}', /trailing comma/],
  ['{\n«  "a": sk-secret»\n}', /not valid JSON \(invalid symbol\)\.$/],
  ['«[]»', /not a JSON object/],
  ['{\n«  "autoMemoryEnabled": "false"»\n}', /"autoMemoryEnabled" is not valid \(Expected boolean/],
  ['{\n«  "permissions": {"allow": "Read"}»\n}', /"permissions\.allow" is not valid/],
])('says why the settings %j are ignored', ([text, cause]) => {
  expect(checkOne(invalidSettings, { '.claude/settings.json': text })).toMatch(cause);
});

test('says that a broken .claude.json stops Claude Code', () => {
  expect(checkOne(invalidSettings, { '~/.claude.json': '{"projects"' })).toContain('cannot start');
});

test('accepts empty settings and unknown keys', () => {
  checkClean(invalidSettings, { '.claude/settings.json': '', '~/.claude/settings.json': '{"future": [1]}' });
});

test.for(['.claude/rules/r.md', 'memory/n.md'])(
  'reports %s when it vanishes between the listing and the read',
  (name) => {
    expect(checkOne(unreadableFile, { [name]: { fault: 'missing' } })).toContain('vanished');
  },
);

test.for(['>', '> ', '- ', '['])('reports thousands of nested %j, and reads the rest of the file', (mark) => {
  const tree = { 'CLAUDE.md': `Top\n\n${mark.repeat(20_000)}x\n\n<!-- c -->\n@a.md`, 'a.md': 'imported' };
  expect(findingsOf(nestedTooDeep, tree)).toMatchObject([{ range: { start: { line: 2 } } }]);
  expect(
    lookAt(tree)
      .context(PROJECT)
      .launch.map(({ text }) => text.slice(-8)),
  ).toEqual(['x\n\n@a.md', 'imported']);
});

test('gives up on Markdown that overflows or takes too long, and still finds its import', () => {
  const tree = { 'CLAUDE.md': `${'*a '.repeat(100_000)} @a.md`, 'a.md': 'imported' };
  const snapshot = lookAt(tree);
  const context = snapshot.context(PROJECT);
  expect(context.launch).toHaveLength(2);
  expect(snapshot.findingsOf(context).map(({ id }) => id)).toContain('nested-too-deep');
});

test('gives up on a glob that would backtrack for hours', () => {
  const glob = `${'*a'.repeat(30)}*b`;
  const folder = 'a'.repeat(120);
  const context = lookAt({
    '.claude/rules/r.md': `---\npaths: "${glob}"\n---\nx`,
    '.claude/settings.json': JSON.stringify({ claudeMdExcludes: [`**/${glob}/*`] }),
    [`${folder}/CLAUDE.md`]: 'x',
  }).context(PROJECT);
  expect(context.afterReads([`${PROJECT}/${folder}/x.ts`]).map(({ path }) => path)).toEqual([
    `${PROJECT}/${folder}/CLAUDE.md`,
  ]);
});

test('takes a long rule of dashes for what it is', () => {
  checkClean(nestedTooDeep, { 'CLAUDE.md': `${'-'.repeat(500)}\n${'*'.repeat(500)}\n${' '.repeat(500)}x` });
});

test.for(['memory', '.claude/rules'])('stops at a thousand folders in %s', (folder) => {
  const tree = Object.fromEntries(Array.from({ length: 1001 }, (_, at) => [`${folder}/${at}/n.md`, 'x']));
  expect(findingsOf(unreadableFile, tree)).toMatchObject([
    { message: expect.stringContaining('more than 1,000 folders') },
  ]);
});
