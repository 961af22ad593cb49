import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { withClient } from '../../scripts/mcpClient.mjs';
import { Served } from '../../src/app/agents/served';
import { VirtualFolder } from '../../src/app/memoryTool/folder';
import { parseBundle } from '../../src/core/sharing/bundle';
import { readFolder } from '../../src/core/sharing/files';
import { mergeFolder } from '../../src/core/sharing/mergeFolder';
import { hashOf } from '../../src/host/hash';
import { memoryToolHandlers } from '../../src/memoryTool/main';
import { withFence } from '../fuzz/fence';
import { git, withProject } from '../support/cli';
import { withMachines } from '../support/machines';
import { HOME, lookAt } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

afterEach(() => vi.unstubAllEnvs());

const MiB = 2 ** 20;
const times = (count, item) => Array.from({ length: count }, (_, at) => item(at));

describe('a bundle is refused', () => {
  const of = (...folders) => JSON.stringify({ kind: 'memory-lens bundle', format: 1, folders });
  const personal = (...files) => ({ name: 'personal', files });
  const file = (name, text = '') => ({ name, text });

  test.each([
    ['has "a.md" twice', () => of(personal(file('a.md', 'One.'), file('a.md', 'Two.')))],
    ['has "personal" twice', () => of(personal(), personal())],
    ['folders.0.name is not as expected', () => of({ name: '$(reboot)', files: [] })],
    ['not valid Unicode', () => of(personal(file('a.md', '\uD800')))],
    ['larger than 4 MiB', () => of(personal(file('a.md', 'é'.repeat(2 * MiB + 1))))],
    ['100,000 files', () => of({ name: 'personal', files: times(100_001, (n) => file(`${n}.md`)) })],
    ['10,000 projects', () => of(...times(10_001, (n) => ({ name: `p${n}`, files: [] })))],
    ['2,000 folders', () => of(personal(...times(2001, (n) => file(`${n}/a.md`))))],
    ["no note's", () => of(personal(file(`${'a/'.repeat(20)}a.md`)))],
    ['past the limit', () => '['.repeat(2 * MiB)],
  ])('with "%s"', (cause, text) => expect(() => parseBundle('b.age', text())).toThrow(cause));
});

describe('a remote', () => {
  /** Puts these files on the branch, each with the one text. */
  function commit(remote, names, text) {
    const files = names.map((name) => `M 100644 :1 ${name}\n`).join('');
    const from = git(remote, 'branch') === '' ? '' : 'from refs/heads/memlens^0\n';
    const input = `blob\nmark :1\ndata ${text.length}\n${text}\ncommit refs/heads/memlens\ncommitter a <> 0 +0000\ndata 0\n${from}${files}`;
    execFileSync('git', ['--git-dir', remote, 'fast-import', '--quiet'], { input });
  }

  test.each([
    ['100 MiB', times(26, (n) => `personal/${n}.md`), 'x'.repeat(4 * MiB)],
    ['later release', ['memlens.json'], '{"format":2}'],
    ['later release', ['projects/shop/project.json'], '{"format":2}'],
    ['damaged memlens.json', ['memlens.json'], '{"form'],
  ])('is left alone, with "%s"', (cause, names, text) =>
    withMachines(1, ({ remote, machines: [a] }) => {
      commit(remote, ['memlens.json'], '{"format":1}');
      commit(remote, names, text);
      const head = git(remote, 'rev-parse', 'memlens');
      const { status, stderr } = a.run(['sync', '--remote', remote, '--personal', '--write']);
      expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
      expect([git(remote, 'rev-parse', 'memlens'), fs.existsSync(a.personal)]).toEqual([head, false]);
    }),
  );

  test('with a damaged project.json says so, keeps its notes, and is mended by a machine that has the project', () =>
    withMachines(1, ({ remote, machines: [a] }) => {
      commit(remote, ['memlens.json'], '{"format":1}');
      commit(remote, ['projects/shop/project.json', 'projects/shop/a.md'], '{"form');
      const sync = (...args) => a.run(['sync', '--remote', remote, '--add', '.', '--as', 'shop', ...args]).stdout;
      expect(sync()).toContain('projects/shop/project.json is damaged');
      sync('--write');
      expect(sync()).not.toContain('damaged');
      expect(git(remote, 'show', 'memlens:projects/shop/a.md')).toContain('{"form');
    }));

  test('of a few trees that spell out a billion files is refused', () =>
    withMachines(1, ({ remote, machines: [a] }) => {
      const made = (args, input) => String(execFileSync('git', ['--git-dir', remote, ...args], { input })).trim();
      let entry = `100644 blob ${made(['hash-object', '-w', '--stdin'], 'x')}`;
      for (let depth = 0; depth < 3; depth++)
        entry = `040000 tree ${made(['mktree'], times(1000, (n) => `${entry}\t${String(n).padEnd(200, 'x')}\n`).join(''))}`;
      git(remote, 'branch', 'memlens', git(remote, 'commit-tree', '-m', 'x', entry.split(' ')[2]).trim());
      expect(a.run(['sync', '--remote', remote, '--personal']).stderr).toContain('100,000 files');
    }));

  test('takes the name that it has told the user to give, however long', () =>
    withMachines(2, ({ remote, machines: [a, b] }) => {
      git(a.project, 'remote', 'set-url', 'origin', `https://example.invalid/${'long'.repeat(20)}`);
      a.write({ 'a.md': 'A.\n' });
      a.join();
      b.join('--as', b.json('sync', '--remote', remote).unmatched[0].name);
      expect(b.texts()).toEqual({ 'a.md': 'A.\n' });
    }));
});

describe('a name that comes in', () => {
  const merging = ({ world, personal }, ...names) =>
    mergeFolder(world, personal, { texts: new Map(names.map((name) => [name, 'x'])), hash: hashOf });

  test('is held back where Windows would take it for a device or shorten it', () => {
    const odd = ['con.md', 'aux/a.md', 'NUL.old.md', 'dot./a.md', 'a:b.md'];
    const { leftOut, texts } = merging(lookAt({}, { platform: 'win32', home: 'C:\\u' }), ...odd, 'console.md');
    expect([[...leftOut.keys()], [...texts.keys()]]).toEqual([odd, ['console.md']]);
  });

  test('is held back behind a symlink that leads nowhere, and the others are taken', () =>
    withFence(({ look }) => {
      const { leftOut, texts } = merging(look(), 'dangling/a.md', 'loop/a.md', 'new.md');
      expect([...leftOut.keys()]).toEqual(expect.arrayContaining(['dangling/a.md', 'loop/a.md']));
      expect(texts.has('new.md')).toBe(true);
    }));
});

test('a backup names the notes that it lacks because their folders were not listed', () => {
  const { world, personal } = lookAt(Object.fromEntries(times(1001, (n) => [`${HOME}/.memlens/memory/${n}/a.md`, ''])));
  expect(readFolder(world, personal).leftOut.get('./')).toContain('cannot be listed');
});

describe('an MCP client', () => {
  test('is refused an argument past its limit, and a note that would pass 4 MiB', () =>
    withProject({}, ({ home, project, memory }) => {
      const full = `${'x'.repeat(79)}\n`.repeat((4 * MiB) / 80);
      writeTree(memory, { 'full.md': full });
      return withClient({ cwd: project, env: { HOME: home } }, async ({ call }) => {
        for (const [tool, input, cause] of [
          ['memory_save', { title: 'A', text: 'x'.repeat(100_001) }, '100000'],
          ['memory_save', { title: 'A', text: 'x', tags: Array(21).fill('a') }, '20'],
          ['memory_read', { path: 'a/'.repeat(2049) }, '4096'],
          ['memory_update', { path: 'full', append: 'More. '.repeat(20) }, '4 MiB'],
        ])
          expect((await call(tool, input)).error).toContain(cause);
        expect(fs.statSync(join(memory, 'full.md')).size).toBe(full.length);
      });
    }));

  test('may list a root on another machine before its project', () =>
    withProject({}, ({ home, project, memory }) => {
      const roots = [{ uri: 'file://elsewhere/app' }, { uri: `file://${project}` }];
      return withClient({ cwd: home, env: { HOME: home }, roots }, async ({ call }) => {
        expect((await call('memory_save', { title: 'A', text: 'B.' })).path).toBe(join(memory, 'a.md'));
      });
    }));

  test('gets the index by its own name, where letter case does not count', () => {
    const index = `${HOME}/.memlens/memory/MEMORY.md`;
    expect(new Served(lookAt({ [index]: '' }, { platform: 'darwin' }), {}).locate('memory.md').path).toBe(index);
  });
});

describe('the memory tool', () => {
  test('refuses what is past its limits, and a range that is no list', () =>
    withFence(async ({ home }) => {
      vi.stubEnv('MEMLENS_HOME', join(home, '.memlens'));
      const { create, view } = memoryToolHandlers();
      await expect(create({ path: '/memories/big.md', file_text: 'x'.repeat(4 * MiB + 1) })).rejects.toThrow('4 MiB');
      await expect(view({ path: `/memories${'/a'.repeat(100_000)}` })).rejects.toThrow('at most 20 names');
      await expect(view({ path: '/memories/a.md', view_range: {} })).rejects.toThrow('view_range has to be');
    }));

  test.each([
    ['/memories/nul.txt', 'cannot name a file on Windows'],
    ['/memories/A.md', 'is spelled /memories/a.md'],
  ])('on Windows says why %s is not used', (path, cause) => {
    const snapshot = lookAt({ 'C:\\m\\a.md': '' }, { platform: 'win32', home: 'C:\\u' });
    expect(() => new VirtualFolder(snapshot, 'C:\\m').resolve(path)).toThrow(cause);
  });
});
