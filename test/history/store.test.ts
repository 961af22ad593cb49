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
    expect(await titles()).toEqual(['outside: Edited: A']);
  }));

test("a change that was recorded, though its folder's state was not, is not recorded again", () =>
  withHistory(FILES, async (place) => {
    const seen = place.journal.seen.pathOf(hashOf(place.memory));
    const before = read(seen);
    await writeEach(place, ['a.md', 'A1\n'], ['b.md', null]);
    fs.writeFileSync(seen, before);
    expect(await place.titles()).toEqual(['outside: Edited: A', 'outside: Deleted: b.md']);
  }));

test('a damaged entry, text or folder costs only itself', () =>
  withHistory({ ...FILES, 'c.md': 'C0\n' }, async (place) => {
    const { at, journal, memory, titles, write } = place;
    await writeEach(place, ['a.md', 'A1\n'], ['b.md', 'B1\n'], ['c.md', null]);
    fs.writeFileSync(journal.in('done').pathOf('1'), '{"format": 1, "id');
    fs.writeFileSync(join(journal.texts.dir, hashOf('B0\n')), 'rot');
    fs.writeFileSync(journal.seen.pathOf(hashOf(memory)), '\0');
    expect(await titles()).toEqual(['outside: Edited: b.md', 'outside: Deleted: c.md']);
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
    expect(await place.changes()).toMatchObject([{ title: 'Edited: A', alerts: [expect.stringContaining('damaged')] }]);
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
    expect(await keep(place.look(), ['1'])).toMatchObject([{ id: '1' }]);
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

describe('a flagged loss that nobody has reviewed', () => {
  const withLoss = (use) =>
    withHistory({ ...FILES, 'long.md': numbered(220) }, async (place) => {
      await writeEach(place, ['long.md', numbered(20)], ['a.md', 'A1\n'], ['a.md', 'A2\n'], ['a.md', 'A3\n']);
      await use({ ...place, ids: async () => (await place.changes()).map(({ id }) => id) });
    });

  test.for([
    ['age', { days: 0 }, ['1']],
    ['count', { changes: 2 }, ['1', '4']],
    ['size', { bytes: 3200 }, ['1', '2', '3', '4']],
  ])('outlasts routine changes under the bound on %s', ([, bound, expected]) =>
    withLoss(async ({ at, journal, ids, write }) => {
      await prune(journal, { ...BOUNDS, ...bound });
      expect(await ids()).toEqual(expected);
      await write({ op: 'undo', id: '1' });
      expect(read(at('long.md'))).toBe(numbered(220));
    }),
  );

  test('is routine once it is kept', () =>
    withLoss(async ({ journal, look, ids }) => {
      await keep(look(), ['1']);
      await prune(journal, { ...BOUNDS, changes: 2 });
      expect(await ids()).toEqual(['3', '4']);
    }));

  test('leaves its row behind if even it has to go, until that is kept', () =>
    withLoss(async ({ at, journal, look, changes, ids, stored, write }) => {
      await prune(journal, { ...BOUNDS, bytes: 100 });
      const alerts = [expect.stringContaining('dropped the texts'), expect.stringContaining('shrank')];
      expect((await changes())[0]).toMatchObject({ id: '1', new: true, paths: [at('long.md')], alerts });
      expect(stored()).not.toContain('entry 220');
      await expect(write({ op: 'undo', id: '1' })).rejects.toThrow('has dropped the texts');
      await keep(look(), ['1']);
      await prune(journal, { ...BOUNDS, changes: 3 });
      expect(await ids()).toEqual(['2', '3', '4']);
    }));
});

test('the bounds keep the entry of a deleted note for as long as the note', () =>
  withHistory(FILES, async (place) => {
    await writeEach(place, ['a.md', null], ['MEMORY.md', '# Index\n'], ['b.md', 'B1\n']);
    await keep(place.look(), ['1']);
    await prune(place.journal, { ...BOUNDS, days: 0 });
    await place.write({ op: 'undo', id: '1' });
    expect(read(place.at('MEMORY.md'))).toContain('- [A](a.md)');
  }));

test('a note that is restored is as private as it was, and so is its folder', () =>
  withHistory(FILES, async ({ memory, at, changes, write }) => {
    fs.chmodSync(memory, 0o700);
    fs.chmodSync(at('b.md'), 0o600);
    await changes();
    await write({ op: 'rename', note: 'b', name: 'c' });
    fs.rmSync(memory, { recursive: true });
    await write({ op: 'undo', id: (await changes()).at(-1).id });
    expect([memory, at('c.md')].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  }));

describe('a secret', () => {
  test.for([
    ['a note', { 'a.md': `A0\n${SECRET}\n` }, 'line 2 of a.md'],
    ['the name of a note', { 'c.md': `---\nname: ${SECRET}\n---\nC0\n` }, 'line 2 of c.md'],
    [
      'the entry of a new note',
      { 'c.md': 'C0\n', 'MEMORY.md': `- [A](a.md)\n- [${SECRET}](c.md)\n` },
      'line 2 of MEMORY.md',
    ],
    ['a line of the index', { 'MEMORY.md': `- [A](a.md)\n- ${SECRET}\n` }, 'line 2 of MEMORY.md'],
  ])('that is written to %s is called out, and is in no title or alert', ([, files, where]) =>
    withHistory(FILES, async ({ memory, changes, journal }) => {
      writeTree(memory, files);
      expect((await changes()).map(({ alerts }) => alerts)).toEqual([[expect.stringMatching(`secret.*${where}`)]]);
      expect(JSON.stringify(journal.entries('done'))).not.toContain(SECRET.slice(0, 12));
    }),
  );

  test('that was there before is not called out again, nor when its note is renamed', () =>
    withHistory({ 'a.md': `${SECRET}\n` }, async (place) => {
      await writeEach(place, ['a.md', `More.\n${SECRET}\n`]);
      fs.renameSync(place.at('a.md'), place.at('z.md'));
      expect((await place.changes()).map(({ alerts }) => alerts)).toEqual([[], []]);
    }));

  test('that no rule knows is purged from a title that has only its start', () =>
    withHistory(FILES, async (place) => {
      const words = 'correct horse battery staple and then a good many more words than fit in a title';
      await writeEach(place, ['MEMORY.md', `${FILES['MEMORY.md']}- ${words}\n`], ['MEMORY.md', FILES['MEMORY.md']]);
      await purge(place.look(), { secret: words }, true);
      expect(place.stored()).not.toContain('correct horse');
    }));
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
      expect([await titles(), stored().includes('PRIVATE')]).toEqual([['outside: Edited: b.md'], false]);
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
