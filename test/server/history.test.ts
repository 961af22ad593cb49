import { appendFileSync, existsSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startServer } from '../../scripts/server.mjs';
import { slug } from '../conformance/caseFormat.mjs';
import { git } from '../support/cli';
import { numbered } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';
import { withServer } from '../support/server';
import { transcriptOf } from '../support/transcripts';

const poll = (ask) => expect.poll(ask, { timeout: 20_000 });
const flat = (rows) => rows.flatMap((row) => [row, ...flat(row.children ?? [])]);
const otherOf = (home) => join(home, '.claude', 'projects', slug(join(home, 'other')), 'memory');
const prepare = ({ home, memory }) => {
  writeTree(memory, { 'MEMORY.md': '- [A](a.md)\n', 'a.md': 'Apples.\n' });
  writeTree(otherOf(home), { 'MEMORY.md': '- [B](b.md)\n', 'b.md': 'Bananas.\n' });
  writeTree(home, {
    'other/CLAUDE.md': 'Cherries.\n',
    '.claude.json': JSON.stringify({ projects: { [join(home, 'other')]: {} } }),
  });
};

test('two windows record each write once, in any project, and share what is kept', () =>
  withServer(prepare, async ({ home, project, memory, connection }) => {
    const second = await startServer(home, project);
    const news = async (from = connection) =>
      flat((await from.sendRequest('memoryLens/changes', {})).rows).map(
        ({ label, description }) => `${label} ${description.split(' · ')[0]}`,
      );
    try {
      for (const window of [connection, second.connection]) await window.sendRequest('memoryLens/history', {});
      const talk = transcriptOf(home, project);
      // As an editor saves: the file is away for a moment.
      renameSync(join(memory, 'a.md'), join(memory, 'a.md~'));
      writeFileSync(join(memory, 'a.md'), 'Apricots.\n');
      await poll(news).toEqual(['Edited: A Unknown author']);
      talk.call('Write', { file_path: join(memory, 'a.md'), content: 'Apricots.\n' });
      appendFileSync(join(otherOf(home), 'b.md'), 'Berries.\n');
      await poll(news).toEqual(['Edited: A Claude', '~/other 1 change', 'Edited: B Unknown author']);
      await connection.sendRequest('memoryLens/keep', { ids: ['1', '2'] });
      await poll(() => news(second.connection)).toEqual([]);
      expect((await second.connection.sendRequest('memoryLens/history', {})).changes.length).toBe(2);
    } finally {
      await second.stop();
    }
  }));

test('a conversation is found to be the author also where it wrote to the memory of another project', () =>
  withServer(prepare, async ({ home, connection }) => {
    const authors = async () =>
      (await connection.sendRequest('memoryLens/history', {})).changes.map(({ author }) => author);
    await authors();
    const path = join(otherOf(home), 'b.md');
    writeFileSync(path, 'Berries.\n');
    await poll(authors).toEqual(['outside']);
    transcriptOf(home, join(home, 'third')).call('Write', { file_path: path, content: 'Berries.\n' });
    const rows = async () => flat((await connection.sendRequest('memoryLens/changes', {})).rows);
    await poll(rows).toContainEqual(expect.objectContaining({ description: expect.stringMatching(/^Claude/) }));
  }));

test("the user's own save is recorded, but is not news", () =>
  withServer(prepare, async ({ memory, connection }) => {
    const history = async () => (await connection.sendRequest('memoryLens/history', {})).changes;
    await history();
    const textDocument = {
      uri: pathToFileURL(join(memory, 'a.md')).href,
      languageId: 'markdown',
      version: 1,
      text: 'Mine.\n',
    };
    await connection.sendNotification('textDocument/didOpen', { textDocument });
    writeFileSync(join(memory, 'a.md'), 'Mine.\n');
    await connection.sendNotification('textDocument/didSave', { textDocument });
    await poll(history).toMatchObject([{ title: 'Edited: A', author: 'user', new: false }]);
  }));

test('saving what someone else has written, unchanged, does not make it the user’s', () =>
  withServer(prepare, async ({ memory, connection }) => {
    const history = async () => (await connection.sendRequest('memoryLens/history', {})).changes;
    await history();
    const path = join(memory, 'a.md');
    writeFileSync(path, 'Theirs.\n');
    await poll(history).toHaveLength(1);
    const textDocument = { uri: pathToFileURL(path).href, languageId: 'markdown', version: 1, text: 'Theirs.\n' };
    await connection.sendNotification('textDocument/didOpen', { textDocument });
    utimesSync(path, new Date(), new Date(Date.now() + 1000));
    await connection.sendNotification('textDocument/didSave', { textDocument });
    expect(await history()).toMatchObject([{ author: 'outside', new: true }]);
  }));

test('an open window makes one row of a note and the entry that follows it, and none of a checkout', () =>
  withServer(
    (place) => {
      prepare(place);
      git(place.project, 'init', '-b', 'main');
      for (const text of ['One.\n', 'Two.\n']) {
        writeTree(place.project, { 'CLAUDE.md': text, '.claude/rules/a.md': text });
        git(place.project, 'add', '-A');
        git(place.project, 'commit', '-m', text);
      }
    },
    async ({ project, memory, connection }) => {
      const history = async () => (await connection.sendRequest('memoryLens/history', {})).changes;
      const labels = async () =>
        (await connection.sendRequest('memoryLens/changes', {})).rows.map(({ label }) => label);
      await history();
      git(project, 'checkout', 'HEAD^');
      await poll(history).toMatchObject([{ author: 'git', title: 'Checkout: 2 files' }]);
      writeFileSync(join(memory, 'q.md'), 'Three retries.\n');
      await poll(labels).toEqual(['Added: q.md']);
      appendFileSync(join(memory, 'MEMORY.md'), '- [Queues](q.md)\n');
      await poll(labels).toEqual(['Added: Queues']);
    },
  ));

test('a history that cannot be written says so in the view, until it can', () =>
  withServer(
    ({ home }) => writeTree(home, { '.memlens': 'A file in the way.' }),
    async ({ home, connection }) => {
      const labels = async () => {
        await connection.sendRequest('memoryLens/history', {});
        return (await connection.sendRequest('memoryLens/changes', {})).rows.map(({ label }) => label);
      };
      expect(await labels()).toEqual(['Changes are not being recorded']);
      rmSync(join(home, '.memlens'));
      expect(await labels()).toEqual([]);
    },
  ));

test('Restricted Mode records nothing', () =>
  withServer(prepare, async ({ home, project, connection }) => {
    await connection.sendNotification('memoryLens/setup', {
      folders: [{ root: project, start: project }],
      untrusted: true,
    });
    await connection.sendRequest('memoryLens/history', {});
    const purge = await connection.sendRequest('memoryLens/purge', { request: { recognised: true }, write: true });
    expect([purge.refused.code, existsSync(join(home, '.memlens'))]).toEqual(['untrusted', false]);
  }));

test('search sees a write to any note, and to the instructions of a project that is not open', () =>
  withServer(prepare, async ({ home, project, connection }) => {
    const found = (query) => async () =>
      (await connection.sendRequest('memoryLens/search', { query, limit: 5 })).results.map(({ name }) => name);
    expect(await found('bananas cherries')()).toHaveLength(2);
    writeFileSync(join(home, 'other', 'CLAUDE.md'), 'Dates.\n');
    expect(await found('cherries')()).toEqual([]);
    writeFileSync(join(otherOf(home), 'b.md'), 'Dates.\n');
    await poll(async () => (await found('dates')()).sort()).toEqual(['CLAUDE.md', 'b.md']);
    expect(await found('bananas')()).toEqual([]);
    writeTree(project, { 'api/CLAUDE.md': 'Figs.\n' });
    const changes = [{ uri: pathToFileURL(join(project, 'api')).href, type: 1 }];
    await connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
    await poll(found('figs')).toEqual(['api/CLAUDE.md']);
  }));

test('rows and the Context page follow a transcript as it grows, and the index as it is cut', () =>
  withServer(prepare, async ({ home, project, memory, connection }) => {
    const talk = transcriptOf(home, project);
    talk.start([[join(memory, 'MEMORY.md'), '']]);
    const rows = async () =>
      flat((await connection.sendRequest('memoryLens/project', { start: project })).rows).map(
        ({ label, description }) => `${label}: ${description}`,
      );
    await poll(rows).toContainEqual(expect.stringMatching(/^Never opened: 1 note in 1 conversation on/));
    talk.read(join(memory, 'a.md'));
    await poll(rows).toContainEqual(expect.stringMatching(/^a\.md: opened 1×/));

    await connection.sendRequest('memoryLens/history', {});
    writeTree(memory, {
      'a.md': '[[b]]',
      'b.md': 'B',
      'c.md': 'C',
      'd.md': 'D',
      'MEMORY.md': `- [A](a.md)\n${numbered(248)}- [C](c.md)\n`,
    });
    await poll(() => connection.sendRequest('memoryLens/contextPage', { start: project })).toMatchObject({
      sources: [{ source: 'auto' }],
      budgets: { gauges: [{ share: 1.25, kept: 1 }, {}], target: { line: 200 } },
      memory: [{ part: 'loaded' }, { part: 'cut' }, { part: 'notes', units: 8 }],
      growth: [{ lines: 0.005 }, { lines: 1.25, change: expect.any(String) }],
      notes: [{ state: 'listed', links: [1] }, { state: 'linked' }, { state: 'cut' }, { state: 'orphan' }],
    });
  }));
