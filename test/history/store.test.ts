import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { cli } from '../../scripts/programs.mjs';
import { keep, purge } from '../../src/app/history/actions';
import { hashOf } from '../../src/host/hash';
import { BOUNDS, prune } from '../../src/host/history/retention';
import { read, withHistory } from '../support/history';
import { numbered } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

const FILES = { 'MEMORY.md': '- [A](a.md)\n', 'a.md': 'A0\n', 'b.md': 'B0\n' };
const SECRET = `ghp_${'k3Jq9'.repeat(7)}Z`;

async function writeEach({ at, changes }, ...steps) {
  for (const [name, text] of steps) {
    if (text === null) fs.rmSync(at(name));
    else fs.writeFileSync(at(name), text);
    await changes();
  }
}

test('the store is for its owner alone, and has each text once', () =>
  withHistory({ ...FILES, 'twin.md': 'A0\n' }, async (place) => {
    await writeEach(place, ['a.md', 'A1\n'], ['a.md', 'A0\n']);
    const paths = ['', ...fs.readdirSync(place.store, { recursive: true })].map((name) => join(place.store, name));
    expect(paths.filter((path) => fs.statSync(path).mode & 0o077)).toEqual([]);
    expect(place.journal.texts.hashes().length).toBe(4);
  }));

test('four processes at once record a change once', () =>
  withHistory(FILES, async ({ home, project, at, titles }) => {
    fs.writeFileSync(at('a.md'), 'A1\n');
    const run = () => promisify(execFile)(process.execPath, [cli, 'history'], { cwd: project, env: { HOME: home } });
    await Promise.all([run(), run(), run(), run()]);
    expect(await titles()).toEqual(['outside: Edit a.md']);
  }));

test("a change that was recorded, though its folder's state was not, is not recorded again", () =>
  withHistory(FILES, async (place) => {
    const seen = place.journal.seen.pathOf(hashOf(place.memory));
    const before = read(seen);
    await writeEach(place, ['a.md', 'A1\n'], ['b.md', null]);
    fs.writeFileSync(seen, before);
    expect(await place.titles()).toEqual(['outside: Edit a.md', 'outside: Delete b.md']);
  }));

test('a damaged entry, text or folder costs only itself', () =>
  withHistory({ ...FILES, 'c.md': 'C0\n' }, async (place) => {
    const { at, journal, memory, titles, write } = place;
    await writeEach(place, ['a.md', 'A1\n'], ['b.md', 'B1\n'], ['c.md', null]);
    fs.writeFileSync(journal.in('done').pathOf('1'), '{"format": 1, "id');
    fs.writeFileSync(join(journal.texts.dir, hashOf('B0\n')), 'rot');
    fs.writeFileSync(journal.seen.pathOf(hashOf(memory)), '\0');
    expect(await titles()).toEqual(['outside: Edit b.md', 'outside: Delete c.md']);
    await expect(write({ op: 'undo', id: '1' })).rejects.toThrow('1.json is damaged');
    await expect(write({ op: 'undo', id: '2' })).rejects.toThrow('missing or damaged');
    await write({ op: 'undo', id: '3' });
    await writeEach(place, ['a.md', 'A2\n']);
    await write({ op: 'undo', id: '5' });
    expect(['a.md', 'b.md', 'c.md'].map((name) => read(at(name)))).toEqual(['A1\n', 'B1\n', 'C0\n']);
  }));

test('a change from a damaged text is still recorded, and is never undone to a blank', () =>
  withHistory(FILES, async (place) => {
    fs.writeFileSync(join(place.journal.texts.dir, hashOf('A0\n')), '');
    await writeEach(place, ['a.md', 'A1\n']);
    expect(await place.changes()).toMatchObject([{ title: 'Edit a.md', alerts: [expect.stringContaining('damaged')] }]);
    await expect(place.write({ op: 'undo', id: '1' })).rejects.toThrow('missing or damaged');
  }));

test('a history from before outside changes were recorded opens, and its change is undone', () =>
  withHistory(FILES, async ({ at, store, titles, write }) => {
    fs.rmSync(store, { recursive: true });
    const file = { path: at('a.md'), before: hashOf('Before.\n'), after: hashOf('A0\n'), mode: 420, modified: 1 };
    const entry = {
      format: 1,
      id: '7',
      time: new Date().toISOString(),
      author: 'memlens',
      title: 'Fit',
      files: [file],
      folders: [],
    };
    writeTree(join(store, 'history'), {
      'done/7.json': JSON.stringify(entry),
      [`texts/${file.before}`]: 'Before.\n',
      [`texts/${file.after}`]: 'A0\n',
    });
    expect(await titles()).toEqual(['memlens: Fit']);
    await write({ op: 'undo' });
    expect(read(at('a.md'))).toBe('Before.\n');
  }));

test('a kept change is no longer new, and can still be undone', () =>
  withHistory(FILES, async (place) => {
    await writeEach(place, ['a.md', 'A1\n'], ['b.md', 'B1\n']);
    expect(await keep(place.journal, ['1'])).toEqual(['1']);
    expect((await place.changes()).map((change) => change.new)).toEqual([false, true]);
    await place.write({ op: 'undo', id: '1' });
    expect(read(place.at('a.md'))).toBe('A0\n');
  }));

describe('the bounds', () => {
  test.for([
    ['age', { days: 0 }, ['1', '2']],
    ['count', { changes: 1 }, ['1', '2', '5']],
    ['size', { bytes: 9 }, ['1', '2', '4', '5']],
  ])('on %s drop the oldest changes, but not the last copy of a deleted or emptied note', ([, bound, ids]) =>
    withHistory({ ...FILES, 'c.md': 'C0\n' }, async (place) => {
      const { at, journal, changes, write } = place;
      await writeEach(
        place,
        ['b.md', null],
        ['c.md', '---\nname: c\n---\n'],
        ['a.md', 'A1\n'],
        ['a.md', 'A2\n'],
        ['a.md', 'A3\n'],
      );
      await prune(journal, { ...BOUNDS, ...bound });
      expect((await changes()).map(({ id }) => id)).toEqual(ids);
      expect(journal.texts.get(hashOf('A0\n'))).toBeUndefined();
      for (const id of ['1', '2']) await write({ op: 'undo', id });
      await writeEach(place, ['a.md', 'A4\n']);
      await write({ op: 'undo', id: '8' });
      expect(['a.md', 'b.md', 'c.md'].map((name) => read(at(name)))).toEqual(['A3\n', 'B0\n', 'C0\n']);
    }),
  );
});

describe('a purge', () => {
  test('of a file takes its versions under every name, and nothing else', () =>
    withHistory({ ...FILES, 'a.md': 'PRIVATE 0\n' }, async (place) => {
      const { at, look, stored, titles } = place;
      await writeEach(place, ['a.md', 'PRIVATE 1\n'], ['b.md', 'B1\n']);
      fs.renameSync(at('a.md'), at('z.md'));
      await titles();
      await writeEach(place, ['z.md', null]);
      expect((await purge(look(), { path: at('z.md') }, false)).notes[0]).toContain('last copy');
      expect(stored()).toContain('PRIVATE');
      await purge(look(), { path: at('a.md') }, true);
      expect([await titles(), stored().includes('PRIVATE')]).toEqual([['outside: Edit b.md'], false]);
    }));

  test('of one file of a change keeps the rest of it from being undone', () =>
    withHistory({ 'MEMORY.md': numbered(220) }, async ({ at, look, write, titles }) => {
      await write({ op: 'fit' });
      await purge(look(), { path: at('MEMORY.md') }, true);
      await expect(write({ op: 'undo' })).rejects.toThrow('could lose text');
      expect(await titles()).toEqual(['memlens: Fit to Budget']);
    }));

  test.for([
    ['given', { secret: `${SECRET}\n` }],
    ['recognised', { recognised: true }],
  ])('of a %s secret waits until no file has it, and keeps the other text', ([, request]) =>
    withHistory(
      { 'a.md': `Token: ${SECRET}\nKeep me.\n`, 'w.md': Buffer.from(`\uFEFF${SECRET}`, 'utf16le') },
      async (place) => {
        const { at, look, stored, write } = place;
        await writeEach(place, ['a.md', `Token: ${SECRET}\nKeep me.\nAnd me.\n`], ['w.md', null]);
        const early = await purge(look(), request, true).then(({ notes }) => notes.join(), String);
        expect([early, stored()]).toEqual([expect.stringContaining(at('a.md')), expect.stringContaining(SECRET)]);
        await writeEach(place, ['a.md', null]);
        await purge(look(), request, true);
        expect(stored()).not.toContain(SECRET);
        for (const id of ['3', '2']) await write({ op: 'undo', id });
        expect([read(at('a.md')), fs.readFileSync(at('w.md'), 'utf16le')]).toEqual([
          'Token: [purged]\nKeep me.\nAnd me.\n',
          '\uFEFF[purged]',
        ]);
      },
    ),
  );
});
