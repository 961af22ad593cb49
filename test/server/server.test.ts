import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { git } from '../support/cli';
import { numbered } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';
import { withServer } from '../support/server';

const CUT = { 'MEMORY.md': numbered(201) };

test('sees ~/.claude appear, and the memory folder replaced, emptied and written twice in a row', () =>
  withServer(
    () => {},
    async ({ home, memory, codesOf }) => {
      const index = join(memory, 'MEMORY.md');
      writeTree(memory, CUT);
      await codesOf(index).toEqual(['index-truncated']);

      writeTree(join(home, 'other'), { 'MEMORY.md': numbered(190) });
      rmSync(memory, { recursive: true });
      renameSync(join(home, 'other'), memory);
      await codesOf(index).toEqual(['index-near-limit']);

      writeFileSync(index, '');
      appendFileSync(index, '[Gone](gone.md)\n');
      await codesOf(index).toEqual(['broken-index-link']);

      writeFileSync(join(memory, 'gone.md'), 'x');
      await codesOf(index).toEqual([]);
    },
  ));

test('sees a missing import appear in a new folder, and a change behind a symlink', () =>
  withServer(
    ({ home, project }) => {
      writeTree(home, { 'shared/team.md': `@${project}/new/deep/a.md` });
      symlinkSync(join(home, 'shared', 'team.md'), join(project, 'CLAUDE.md'));
    },
    async ({ home, project, codesOf }) => {
      const instructions = join(project, 'CLAUDE.md');
      await codesOf(instructions).toEqual(['broken-import']);
      writeTree(project, { 'new/deep/a.md': 'x' });
      await codesOf(instructions).toEqual([]);
      writeTree(home, { 'shared/team.md': numbered(300) });
      await codesOf(instructions).toEqual(['long-instructions']);
    },
  ));

test('sees the instructions of a new folder in the project without a word from the editor', () =>
  withServer(
    ({ project }) => writeTree(project, { 'CLAUDE.md': '@gone.md' }),
    async ({ home, project, codesOf }) => {
      await codesOf(join(project, 'CLAUDE.md')).toEqual(['broken-import']);
      writeTree(project, { 'CLAUDE.md': 'Mended.' });
      await codesOf(join(project, 'CLAUDE.md')).toEqual([]);
      writeTree(home, { 'api/CLAUDE.md': '@gone.md' });
      const [outside, inside] = [join(home, 'api'), join(project, 'api')];
      // Nothing shows when a watch has started, and of a folder that comes before that only the editor tells.
      const move = () => (existsSync(inside) ? renameSync(inside, outside) : renameSync(outside, inside));
      const moving = setInterval(move, 1000);
      try {
        await codesOf(join(inside, 'CLAUDE.md')).toEqual(['broken-import']);
      } finally {
        clearInterval(moving);
      }
    },
  ));

test('sees a settings file switch memory off', () =>
  withServer(
    ({ memory }) => writeTree(memory, CUT),
    async ({ project, memory, codesOf }) => {
      await codesOf(join(memory, 'MEMORY.md')).toEqual(['index-truncated']);
      writeTree(project, { '.claude/settings.local.json': '{"autoMemoryEnabled": false}' });
      await codesOf(join(memory, 'MEMORY.md')).toEqual([]);
    },
  ));

test('follows a buffer under the path by which the workspace was opened, and returns to the disk when it closes', () =>
  withServer(
    ({ home, project }) => {
      writeTree(project, { 'CLAUDE.md': '@gone.md' });
      symlinkSync(project, join(home, 'link'));
    },
    async ({ home, connection, codesOf }) => {
      const path = join(home, 'link', 'CLAUDE.md');
      const textDocument = { uri: pathToFileURL(path).href, languageId: 'markdown', version: 1, text: numbered(300) };
      await codesOf(path).toEqual(['broken-import']);
      await connection.sendNotification('textDocument/didOpen', { textDocument });
      await codesOf(path).toEqual(['long-instructions']);
      await connection.sendNotification('textDocument/didClose', { textDocument });
      await codesOf(path).toEqual(['broken-import']);
    },
    { opened: 'link' },
  ));

test("keeps a note's text plain in a hover", () =>
  withServer(
    ({ memory }) =>
      writeTree(memory, { 'MEMORY.md': '[N](n.md)', 'n.md': '---\ndescription: "[x](command:evil) <img>"\n---\n' }),
    async ({ memory, connection }) => {
      const textDocument = { uri: pathToFileURL(join(memory, 'MEMORY.md')).href };
      const { contents } = await connection.sendRequest('textDocument/hover', {
        textDocument,
        position: { line: 0, character: 5 },
      });
      expect(contents).toEqual({ kind: 'plaintext', value: expect.stringContaining('[x](command:evil) <img>') });
    },
  ));

test('an untrusted workspace is neither written nor asked of git, until it is trusted', () =>
  withServer(
    ({ project, memory }) => {
      writeTree(memory, CUT);
      writeTree(project, { 'CLAUDE.local.md': 'Mine.' });
      git(project, 'init');
    },
    async ({ home, project, memory, connection, codesOf }) => {
      const applyFit = () =>
        connection.sendRequest('memoryLens/apply', { start: project, operation: { op: 'fit' }, unsaved: [] });
      const local = join(project, 'CLAUDE.local.md');
      await codesOf(join(memory, 'MEMORY.md')).toContain('index-truncated');
      await codesOf(local).toEqual([]);
      expect([await applyFit(), existsSync(join(home, '.memlens'))]).toMatchObject([
        { refused: { code: 'untrusted' } },
        false,
      ]);

      await connection.sendNotification('memoryLens/setup', { folders: [{ root: project, start: project }] });
      expect(await applyFit()).toMatchObject({ id: '1' });
      await codesOf(local).toEqual(['local-file-committed']);
      writeTree(project, { '.gitignore': 'CLAUDE.local.md' });
      await codesOf(local).toEqual([]);
    },
    { untrusted: true },
  ));

test('a file that becomes unsaved or changes after the preview holds the change up', () =>
  withServer(
    ({ memory }) => writeTree(memory, CUT),
    async ({ project, memory, connection }) => {
      const index = join(memory, 'MEMORY.md');
      const request = { start: project, operation: { op: 'fit' }, unsaved: [] };
      const { token } = await connection.sendRequest('memoryLens/preview', request);
      const apply = (unsaved) => connection.sendRequest('memoryLens/apply', { ...request, token, unsaved });
      expect(await apply([index, join(project, 'other.md')])).toMatchObject({ id: null, unsaved: [index] });
      appendFileSync(index, '- saved\n');
      expect(await apply([])).toMatchObject({
        refused: { code: 'stale', message: expect.stringMatching(/^MEMORY\.md changed/) },
      });
      expect(readFileSync(index, 'utf8')).toBe(`${CUT['MEMORY.md']}- saved\n`);
    },
  ));

test('a rule that matches no file is cleared when one is made', () =>
  withServer(
    ({ project }) => writeTree(project, { '.claude/rules/sql.md': '---\npaths: "*.sql"\n---\nRule.' }),
    async ({ project, connection, codesOf }) => {
      const rule = join(project, '.claude', 'rules', 'sql.md');
      await codesOf(rule).toEqual(['unmatched-paths']);
      writeTree(project, { 'db/a.sql': '' });
      await connection.sendNotification('workspace/didChangeWatchedFiles', {
        changes: [{ uri: pathToFileURL(join(project, 'db')).href, type: 1 }],
      });
      await codesOf(rule).toEqual([]);
    },
  ));

test('typing in one instruction file keeps the findings of memory and of other folders', () =>
  withServer(
    ({ project, memory }) => {
      writeTree(memory, CUT);
      writeTree(project, {
        'CLAUDE.md': 'Top.',
        'a/CLAUDE.md': '@../shared.md',
        'shared.md': 'Shared.',
        'b/CLAUDE.md': '@gone.md',
      });
    },
    async ({ project, memory, connection, codesOf }) => {
      const shared = join(project, 'shared.md');
      const textDocument = {
        uri: pathToFileURL(shared).href,
        languageId: 'markdown',
        version: 1,
        text: 'password: hunter2',
      };
      await connection.sendNotification('textDocument/didOpen', { textDocument });
      await codesOf(shared).toEqual(['secret']);
      await codesOf(join(project, 'b', 'CLAUDE.md')).toEqual(['broken-import']);
      await codesOf(join(memory, 'MEMORY.md')).toEqual(['index-truncated']);
    },
  ));

test('says that the system has run out of watches, keeps up without them, and takes them when they are back', () =>
  withServer(
    ({ home, memory }) => {
      writeTree(memory, { 'MEMORY.md': numbered(1) });
      writeFileSync(join(home, 'no-watches'), '');
    },
    async ({ home, project, memory, connection, codesOf }) => {
      const index = join(memory, 'MEMORY.md');
      const top = () =>
        expect.poll(async () => (await connection.sendRequest('memoryLens/project', { start: project })).rows[0], {
          timeout: 20_000,
        });
      await top().toMatchObject({ description: 'the system has run out of file watches', tone: 'warning' });
      writeTree(memory, CUT);
      await codesOf(index).toEqual(['index-truncated']);

      rmSync(join(home, 'no-watches'));
      await top().toMatchObject({ label: 'Loaded at start' });
      writeFileSync(index, numbered(190));
      await codesOf(index).toEqual(['index-near-limit']);
    },
    { execArgv: ['--require', join(import.meta.dirname, 'noWatches.cjs')] },
  ));

test('sends the notes of a closed group only once it is open', () =>
  withServer(
    ({ memory }) => writeTree(memory, { 'MEMORY.md': '- [A](a.md)\n', 'a.md': '---\ntype: user\n---\nx' }),
    async ({ project, connection }) => {
      const group = async (open) => {
        const { rows } = await connection.sendRequest('memoryLens/project', { start: project, open });
        const { folded, children } = rows.at(-1).children.find(({ key }) => key === 'type:user');
        return [folded, children?.map(({ label }) => label)];
      };
      // The first answer to a view comes before any note is read.
      const first = await connection.sendRequest('memoryLens/project', { start: project, open: [] });
      expect(first.rows.at(-1).children.map(({ kind }) => kind)).toEqual(['message']);
      expect(await group([])).toEqual([true, undefined]);
      expect(await group(['type:user'])).toEqual([undefined, ['a.md']]);
      expect(await group(undefined)).toEqual([undefined, ['a.md']]);
    },
  ));
