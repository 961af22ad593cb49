import { expect, test } from 'vitest';
import { loadedText } from '../../src/app/loadedText';
import { projectsView } from '../../src/app/rows/projectsView';
import { projectView } from '../../src/app/rows/projectView';
import { lookAt, numbered, PROJECT, pathOf } from '../support/memoryDisk';

function view(tree, reads = []) {
  const snapshot = lookAt(tree);
  return projectView(snapshot, snapshot.context(PROJECT), reads.map(pathOf), 'full');
}

const rowAt = ({ rows }, ...labels) =>
  labels.reduce((row, label) => row.children.find((child) => child.label === label), { children: rows });
const flat = (rows) => rows.flatMap((row) => [row, ...flat(row.children ?? [])]);

test('an empty project has no rows, and a healthy one no colour', () => {
  expect(view({}).rows).toEqual([]);
  const healthy = view({ 'CLAUDE.md': numbered(300), 'memory/MEMORY.md': '[N](n.md)', 'memory/n.md': 'x' });
  expect(flat(healthy.rows).filter(({ tone }) => tone)).toEqual([]);
  expect(healthy.status.cut).toBe(false);
});

test.for([
  [179, undefined],
  [180, 'warning'],
  [200, 'warning'],
  [201, 'error'],
])('an index of %i lines has the tone %s', ([lines, tone]) => {
  expect(rowAt(view({ 'memory/MEMORY.md': numbered(lines) }), 'Loaded at start', 'MEMORY.md').tone).toBe(tone);
});

test('groups notes by either layout of type, and marks one whose only entry is cut', () => {
  const shown = view({
    'memory/MEMORY.md': `[A](a.md)\n${numbered(199)}[A](a.md) [B](b.md)\n`,
    'memory/a.md': '---\ntype: user\n---\n',
    'memory/b.md': '---\nmetadata:\n  type: User\n---\n',
    'memory/c.md': '---\ntype: decision\n---\n',
    'memory/d.md': 'x'.repeat(10_000),
  });
  const memory = rowAt(shown, 'Auto memory');
  expect(memory.description).toBe('2.3 KB loaded of 12.4 KB on disk · 4 notes');
  expect(memory.children.map(({ label }) => label)).toEqual(['Index entries', 'User', 'Decision', 'No type']);
  expect(memory.children[1].children.map(({ description }) => description.startsWith('entry is cut'))).toEqual([
    false,
    true,
  ]);
});

test('a broken import opens its line, and is listed once', () => {
  const { children } = rowAt(view({ 'CLAUDE.md': 'a\n\n@a.mdx', 'a.mdx': 'x' }), 'Not loaded');
  expect(children).toMatchObject([{ label: '@a.mdx', target: { path: pathOf('CLAUDE.md'), line: 2 } }]);
});

test('the import of a scoped rule stands alone among the files that load at start', () => {
  const shown = view({ '.claude/rules/r.md': '---\npaths: src/**\n---\n@../../a.md', 'a.md': 'x', 'src/x.ts': '' }, [
    'src/x.ts',
  ]);
  expect(rowAt(shown, 'Loaded at start', 'a.md').tooltip).toContain('Imported by .claude/rules/r.md');
  expect(rowAt(shown, 'Loaded on demand', '.claude/rules/r.md')).toMatchObject({ tone: 'active', children: [] });
});

test('says when auto memory is off', () => {
  const shown = view({ '.claude/settings.json': '{"autoMemoryEnabled": false}' });
  expect(rowAt(shown, 'Auto memory', 'Switched off').description).toBe('by autoMemoryEnabled in .claude/settings.json');
});

test('All Projects says why .claude.json names no project', () => {
  const { rows } = projectsView(lookAt({ '~/.claude.json': '{"projects": {},}', 'memory/n.md': 'x' }));
  expect(rows).toMatchObject([
    { description: expect.stringContaining('trailing comma') },
    { label: 'Unknown project' },
  ]);
});

test('the loaded text holds each file as the model gets it, and what a Read adds', () => {
  const context = lookAt({ 'CLAUDE.md': '---\na: 1\n---\n<!-- c -->\nRoot\n', 'a/CLAUDE.md': 'Nested' }).context(
    PROJECT,
  );
  const parts = loadedText(context, [pathOf('a/x.ts')]).split('\n\n');
  expect(parts.slice(1, 5)).toEqual([
    expect.stringContaining('CLAUDE.md · project'),
    'Root',
    expect.stringContaining('after Claude reads a/x.ts'),
    'Nested',
  ]);
});

test('a row names its fault, and counts faults of several kinds', () => {
  const described = (text) =>
    rowAt(view({ '.claude/rules/r.md': text }), 'Loaded at start', '.claude/rules/r.md').description;
  expect(described('---\nglobs: src/**\n---\nBe brief.')).toMatch(/^loads always · /);
  expect(described('---\nglobs: src/**\n---\nSee @gone.md')).toMatch(/^2 problems · /);
});

test("the terminal's report of a renamed project shows the memory that it left behind", () => {
  const snapshot = lookAt({
    '~/.claude.json': '{"projects": {"/old/p": {}}}',
    '~/.claude/projects/-old-p/memory/MEMORY.md': 'A fact.',
  });
  const shown = projectView(snapshot, snapshot.context(PROJECT), [], 'brief');
  expect(rowAt(shown, 'Auto memory', 'Memory left behind').tone).toBe('warning');
});

test('several guesses at memory that was left behind share one calm row, and each has its name', () => {
  const gone = ['one', 'two'].map((name) => PROJECT.replace(/[^/]*$/, name));
  const shown = view({
    'CLAUDE.md': 'Be brief.',
    '~/.claude.json': JSON.stringify({ projects: Object.fromEntries(gone.map((root) => [root, {}])) }),
    ...Object.fromEntries(
      gone.map((root) => [`~/.claude/projects/${root.replace(/\W/g, '-')}/memory/MEMORY.md`, 'A.']),
    ),
  });
  const { tone, description, children } = rowAt(shown, 'Auto memory', 'Memory left behind');
  expect([tone, description]).toEqual([undefined, 'by 2 projects']);
  expect(children.map(({ label, about }) => [label, about.home])).toEqual([
    ['one', PROJECT],
    ['two', PROJECT],
  ]);
});

test('an index that is coloured for something other than its budget says so', () => {
  const described = (text) => rowAt(view({ 'memory/MEMORY.md': text }), 'Loaded at start', 'MEMORY.md').description;
  expect(described('- [A](gone.md)\n')).toMatch(/^1 problem · 1 \/ 200 lines/);
  expect(described(`- [A](gone.md)\n${numbered(200)}`)).toMatch(/^201 \/ 200 lines/);
});

test("All Projects marks a deleted project's memory without a warning", () => {
  const { rows } = projectsView(
    lookAt({
      '~/.claude.json': '{"projects": {"/old/deleted": {}}}',
      '~/.claude/projects/-old-deleted/memory/MEMORY.md': 'A fact.',
    }),
  );
  expect(rows).toMatchObject([{ description: expect.stringMatching(/^left behind/), about: { stranded: true } }]);
  expect(rows[0].tone).toBeUndefined();
});

test('All Projects names memory that came from another machine by the open folder, or by the choice to sync it', () => {
  const labels = (tree, options) =>
    projectsView(lookAt({ 'memory/n.md': 'x', '.git/HEAD': '', 'src/a.ts': '', ...tree }, options)).rows.map(
      ({ label }) => label,
    );
  const state = { format: 1, folders: [{ key: 'projects/p', root: PROJECT }], previewed: [] };
  expect(labels({}, { open: [pathOf('src')] })).toEqual(['~/p']);
  expect(labels({ '~/.memlens/machines/state.json': JSON.stringify(state) })).toEqual(['~/p']);
  expect(labels({ '~/.memlens/machines/state.json': '{', '~/q/a': '' }, { open: [pathOf('~/q')] })).toEqual([
    'Unknown project',
  ]);
});
