// Where a client's calls land: in which project, under which heading, and beside which note.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { withClient } from '../../scripts/mcpClient.mjs';
import { slug } from '../conformance/caseFormat.mjs';
import { withProject } from '../support/cli';
import { textsIn } from '../support/machines';
import { note } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

const refusal = (words) => ({ error: expect.stringContaining(words) });
const FACT = { title: 'Queues', text: 'Jobs go through one queue.' };

const withTwoProjects = (use) =>
  withProject({ '.git/HEAD': '', 'src/x': '' }, ({ home, project, memory }) => {
    const shop = join(home, 'shop');
    const shopMemory = join(home, '.claude', 'projects', slug(shop), 'memory');
    writeTree(shop, { '.git/HEAD': '' });
    writeTree(memory, { 'app.md': 'A zebra of the app.\n' });
    writeTree(shopMemory, { 'shop.md': 'A zebra of the shop.\n' });
    const roots = [];
    const open = (...dirs) => roots.splice(0, Infinity, ...dirs.map((dir) => ({ uri: pathToFileURL(dir).href })));
    const serve = (options, work) =>
      withClient({ cwd: home, roots, ...options, env: { HOME: home, ...options.env } }, ({ call }) => {
        const found = async () =>
          (await call('memory_search', { query: 'zebra' })).results.map(({ path }) => path.replace(/.*\//, '')).sort();
        return work({ call, found });
      });
    return use({ home, project, memory, shop, shopMemory, open, serve });
  });

test.for([
  ['in the home folder', () => ({})],
  ['in the project', (project) => ({ cwd: join(project, 'src') })],
  ['by Claude Code', (project) => ({ env: { CLAUDE_PROJECT_DIR: project } })],
  ['with the protocol of 2026', (project) => ({ cwd: project, versionNegotiation: { mode: { pin: '2026-07-28' } } })],
])('a server that was started %s follows its client to another project, and to none', ([, optionsFor]) =>
  withTwoProjects(({ home, project, memory, shop, shopMemory, open, serve }) => {
    open(project);
    return serve(optionsFor(project), async ({ call, found }) => {
      expect(await found()).toEqual(['app.md']);
      open(shop);
      expect(await found()).toEqual(['shop.md']);
      expect(await call('memory_read', { path: join(memory, 'app.md') })).toEqual(refusal('no note'));
      expect((await call('memory_save', FACT)).path).toBe(join(shopMemory, 'queues.md'));
      for (const none of [[], [home]]) {
        open(...none);
        expect(await found()).toEqual([]);
        expect(await call('memory_save', FACT)).toEqual(refusal('No project is open'));
      }
      open(project);
      expect(await found()).toEqual(['app.md']);
    });
  }),
);

test('--project stays, and so does the start while the client names no folder or adds others', () =>
  withTwoProjects(async ({ project, shop, open, serve }) => {
    await serve({ cwd: project }, async ({ found }) => {
      expect(await found()).toEqual(['app.md']);
      open(shop, project);
      expect(await found()).toEqual(['app.md']);
    });
    open(shop);
    await serve({ args: ['--project', project] }, async ({ found }) => expect(await found()).toEqual(['app.md']));
  }));

test('with no project, nothing reaches every project unless the client asks for that', () =>
  withTwoProjects(({ home, serve }) =>
    serve({ args: ['--all-projects'] }, async ({ call }) => {
      expect(await call('memory_save', FACT)).toEqual(refusal('No project is open'));
      expect(await call('rules_add', { text: 'Use pnpm.' })).toEqual(refusal('No project is open'));
      expect(fs.readdirSync(join(home, '.memlens')).sort()).toEqual(['history']);
      expect((await call('memory_save', { ...FACT, scope: 'personal' })).path).toContain('.memlens/memory');
      expect((await call('rules_add', { text: 'Use pnpm.', global: true })).path).toBe(join(home, '.memlens/rules.md'));
    }),
  ));

test('with several projects open, all are searched, and a write has to name its own', () =>
  withTwoProjects(({ project, shop, shopMemory, open, serve }) => {
    open(project, shop);
    return serve({}, async ({ call, found }) => {
      expect(await found()).toEqual(['app.md', 'shop.md']);
      expect(await call('memory_save', FACT)).toEqual(refusal(`Give "project": ${project} and ${shop}`));
      expect((await call('memory_save', { ...FACT, project: shop })).path).toBe(join(shopMemory, 'queues.md'));
      expect((await call('rules_add', { text: 'Use pnpm.', project: shop })).path).toContain(shop);
    });
  }));

const withMemory = (files, use) =>
  withProject({ '.git/HEAD': '' }, ({ home, project, memory }) => {
    writeTree(memory, files);
    const index = () => fs.readFileSync(join(memory, 'MEMORY.md'), 'utf8');
    return withClient({ cwd: project, env: { HOME: home } }, ({ call }) => use({ call, memory, index }));
  });

test('a title that a note has, in its entry, header or name, makes no twin', () =>
  withMemory(
    {
      'MEMORY.md': '- [Deploy steps](how.md) — staging first\n- [C++](c.md) — C++20\n',
      'how.md': note('release-train', 'project', 'Staging first.\n'),
      'feedback_no_mocks.md': 'Use a real database.\n',
      'c.md': 'C++20.\n',
    },
    async ({ call, memory }) => {
      const before = textsIn(memory);
      for (const [title, name] of [
        ['deploy Steps', 'how.md'],
        ['Release train', 'how.md'],
        ['No mocks', 'feedback_no_mocks.md'],
      ])
        expect(await call('memory_save', { title, text: 'New.' })).toEqual(refusal(`${name} has that title`));
      expect(await call('memory_save', { title: 'Deploy steps', text: 'Staging first.' })).toMatchObject({
        change: null,
      });
      expect(textsIn(memory)).toEqual(before);
      expect((await call('memory_save', { title: 'C#', text: 'Version 12.' })).path).toBe(join(memory, 'c-2.md'));
    },
  ));

const NEW = '- [Queues](queues.md) — Jobs go through one queue.\n';

test.for([
  ['# Memory\n\n- a\n«»\n## Completed\n- b\n', {}],
  ['# Memory\n\n«»\n## Project structure\n- a\n\n## Completed\n- b\n', {}],
  ['«»\n## Completed\n- b\n', {}],
  ['## Shop\n- a\n«»', {}],
  ['# Memory\n- a\n«»\n# Done\n- b\n', {}],
  ['- a\n«»\n**Completed**\n\n- b\n', {}],
  ['- a\n«»\nResolved last month:\n- b\n', {}],
  ['## Projects\n- a\n«»\n### Done\n- b\n\n## Feedback\n- c\n', {}],
  ['## Completed projects\n- a\n\n## Archive\n### Notes\n- b\n\n## Other\n- c\n«»\n## Auth\n- d\n', {}],
  ['## User preferences\n- a\n«»\n## Feedback — corrections\n- b\n', { type: 'user' }],
  ['## Auth\n- a\n\n## 🚀 Jobs (2026)\n- b\n«»\n## Notes\n- c\n', { section: 'jobs' }],
  ['## Auth\n- a\n\n## Completed\n- b\n«»', { section: 'Completed' }],
])('a new entry goes where no heading misleads: %j', async ([marked, more]) => {
  for (const eol of ['\n', '\r\n']) {
    const old = marked.replace(/(?<=^|\n\n)«»\n|«»/, '');
    await withMemory({ 'MEMORY.md': old.replaceAll('\n', eol) }, async ({ call, index }) => {
      await call('memory_save', { ...FACT, ...more });
      expect(index()).toBe(marked.replace('«»', NEW).replaceAll('\n', eol));
    });
  }
});

test('a heading that is not there is named, with those that are', () =>
  withMemory({ 'MEMORY.md': '## Auth\n- a\n## Completed\n- b\n' }, async ({ call }) => {
    const { notes } = await call('memory_save', { ...FACT, section: 'Jobs' });
    expect(notes).toEqual(['MEMORY.md has no such heading. It has "Auth" and "Completed".']);
  }));

test.for([
  ['95%. The browser tests need AUTH_STUB=1', 'The gate is 80% now; The browser tests need AUTH_STUB=1'],
  ['Coverage gate; ask Ops before lowering it', 'The gate is 80% now; ask Ops before lowering it'],
  ['lines covered: 95%, see also [CI](ci.md)', 'The gate is 80% now; lines covered: 95%, see also [CI](ci.md)'],
  ['95% of the lines have to be covered', 'The gate is 80% now'],
  ['Coverage gate', 'The gate is 80% now'],
])('a new description keeps what only the entry "%s" said', ([summary, renewed]) =>
  withMemory(
    {
      'MEMORY.md': `- [Coverage](coverage.md) — ${summary}\n`,
      'coverage.md': '---\nname: coverage\ndescription: Coverage gate\n---\n\nTests cover 95% of lines.\n',
    },
    async ({ call, index }) => {
      const { notes } = await call('memory_update', { path: 'coverage.md', description: 'The gate is 80% now' });
      expect(index()).toBe(`- [Coverage](coverage.md) — ${renewed}\n`);
      expect(notes).toHaveLength(renewed.includes(';') ? 1 : 0);
      await call('memory_update', { path: 'coverage.md', description: 'The gate is 70% now' });
      expect(index()).toBe(`- [Coverage](coverage.md) — ${renewed.replace('80', '70')}\n`);
    },
  ),
);
