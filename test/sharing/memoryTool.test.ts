import * as fs from 'node:fs';
import http from 'node:http';
import { join } from 'node:path';
import Anthropic from '@anthropic-ai/sdk';
import { betaMemoryTool } from '@anthropic-ai/sdk/helpers/beta/memory';
import { memoryToolHandlers } from 'memory-lens/memory-tool';
import { afterEach, expect, test, vi } from 'vitest';
import { withProject } from '../support/cli';
import { textsIn } from '../support/machines';
import { numbered } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

afterEach(() => vi.unstubAllEnvs());

/** Has the SDK's tool runner carry out what a mock model asks for, and gives each result as the model gets it. */
async function converse(handlers, commands) {
  const results = [];
  const server = http.createServer(async (request, response) => {
    const { content: last } = JSON.parse(Buffer.concat(await request.toArray())).messages.at(-1);
    if (Array.isArray(last)) results.push(last[0].is_error ? { error: last[0].content } : last[0].content);
    const input = commands[results.length];
    const content = [
      input ? { type: 'tool_use', id: `t${results.length}`, name: 'memory', input } : { type: 'text', text: 'ok' },
    ];
    const message = {
      id: 'm',
      type: 'message',
      role: 'assistant',
      content,
      stop_reason: input ? 'tool_use' : 'end_turn',
      usage: {},
    };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  try {
    const client = new Anthropic({
      apiKey: 'dummy',
      authToken: null,
      baseURL: `http://127.0.0.1:${server.address().port}`,
    });
    const messages = [{ role: 'user', content: 'hi' }];
    await client.beta.messages.toolRunner({ model: 'm', max_tokens: 10, tools: [betaMemoryTool(handlers)], messages });
    return results;
  } finally {
    server.close();
  }
}

const withFolder = (tree, use) =>
  withProject({}, (place) => {
    vi.stubEnv('HOME', place.home);
    vi.stubEnv('MEMLENS_HOME', join(place.home, '.memlens'));
    const dir = join(place.home, 'store');
    writeTree(dir, tree);
    return use({
      ...place,
      dir,
      ask: (...commands) => converse(memoryToolHandlers({ dir, author: 'my app' }), commands),
    });
  });

test('all six commands work, and each change can be undone', () =>
  withFolder({}, async ({ ask, dir, json, run }) => {
    const path = '/memories/a/plan.txt';
    const results = await ask(
      { command: 'view', path: '/memories' },
      { command: 'create', path, file_text: 'one\ntwo\n' },
      { command: 'str_replace', path, old_str: 'two', new_str: '$& 2' },
      { command: 'insert', path, insert_line: 0, insert_text: 'zero' },
      { command: 'view', path, view_range: [2, -1] },
      { command: 'rename', old_path: '/memories/a', new_path: '/memories/b/c' },
      { command: 'view', path: '/memories/' },
      { command: 'delete', path: '/memories/b' },
    );
    expect(results.filter((result) => result.error)).toEqual([]);
    expect(results[4]).toMatch(/:\n {5}2\tone\n {5}3\t\$& 2$/);
    expect(results[6].match(/(?<=\t).*/g)).toEqual(['/memories', '/memories/b', '/memories/b/c']);
    expect(fs.readdirSync(dir)).toEqual([]);
    const { changes } = json('history', '--all', '--new');
    expect(changes.map(({ author }) => author)).toEqual(Array(5).fill('my app'));
    run(['undo', changes[0].id, '--write']);
    expect(textsIn(dir)).toEqual({ 'b/c/plan.txt': 'zero\none\n$& 2\n' });
  }));

test('nothing leaves /memories, and a bad command changes nothing', () =>
  withFolder(
    { 'a.md': 'x\nx\npassword: hunter2hunter2\n', 'b.md': 'b', '../outside/o.md': 'OUTSIDE' },
    async ({ ask, dir, home }) => {
      fs.symlinkSync('../outside', join(dir, 'out'));
      fs.symlinkSync('../outside/new.md', join(dir, 'dangling.md'));
      const before = [textsIn(dir), textsIn(join(home, 'outside'))];
      const outside = [
        '/memories/../outside/o.md',
        '/memoriesX.md',
        '/memories/%2e%2e/outside/o.md',
        '/memories/..%2foutside',
        '/memories/a\\..\\..\\o',
        '/memories/out/o.md',
        '/memories/dangling.md',
        'a.md',
        7,
      ];
      const path = '/memories/a.md';
      const results = await ask(
        ...outside.flatMap((odd) => [
          { command: 'view', path: odd },
          { command: 'create', path: odd, file_text: 'x' },
          { command: 'delete', path: odd },
          { command: 'rename', old_path: path, new_path: odd },
        ]),
        { command: 'create', path, file_text: 'over' },
        { command: 'create', path: `${path}/in.md`, file_text: 'x' },
        { command: 'create', path: '/memories/c.md', file_text: 'password: another1one' },
        { command: 'str_replace', path, old_str: 'x', new_str: 'y' },
        { command: 'str_replace', path, old_str: 'hunter2' },
        { command: 'insert', path, insert_line: 9, insert_text: 'x' },
        { command: 'view', path, view_range: [9, 10] },
        { command: 'rename', old_path: path, new_path: '/memories/b.md' },
        { command: 'delete', path: '/memories' },
      );
      expect(results.filter((result) => !result.error)).toEqual([]);
      expect(JSON.stringify(results)).not.toMatch(new RegExp(`OUTSIDE|TypeError|${home}`));
      expect([textsIn(dir), textsIn(join(home, 'outside'))]).toEqual(before);
    },
  ));

const LINKED = {
  'MEMORY.md': '- [DB](db.md) — ports\n- [Cache](/memories/cache.md) — keys\n',
  'db.md': 'See [the cache](cache.md).\n',
  'cache.md': 'See [DB](db.md), [it](/memories/db.md), [[db]] and /memories/db.md.\n',
};

test('a rename keeps every link true, in the spelling that it had', () =>
  withFolder({ ...LINKED, 'art/p.png': 'PNG', 'art/x.md': '![P](p.png)\n' }, async ({ ask, dir }) => {
    const results = await ask(
      { command: 'rename', old_path: '/memories/db.md', new_path: '/memories/old/pg.md' },
      { command: 'rename', old_path: '/memories/old', new_path: '/memories/data' },
      { command: 'rename', old_path: '/memories/art/p.png', new_path: '/memories/q.png' },
    );
    expect(results[0]).toBe(
      'Successfully renamed /memories/db.md to /memories/old/pg.md\n\nTake note:\n- The links to it have the new name in MEMORY.md and cache.md.',
    );
    expect(textsIn(dir)).toEqual({
      'MEMORY.md': '- [DB](data/pg.md) — ports\n- [Cache](/memories/cache.md) — keys\n',
      'data/pg.md': 'See [the cache](../cache.md).\n',
      'cache.md': 'See [DB](data/pg.md), [it](/memories/data/pg.md), [[pg]] and /memories/data/pg.md.\n',
      'art/x.md': '![P](../q.png)\n',
      'q.png': 'PNG',
    });
  }));

test('a deletion takes the entry along, leaves no dead link, and is undone whole', () =>
  withFolder(LINKED, async ({ ask, dir, json, run }) => {
    const [result] = await ask({ command: 'delete', path: '/memories/cache.md' });
    expect(result).toMatch(/^Successfully deleted \/memories\/cache\.md\n.*MEMORY\.md and db\.md/s);
    expect(textsIn(dir)).toEqual({ 'MEMORY.md': '- [DB](db.md) — ports\n', 'db.md': 'See the cache.\n' });
    run(['undo', json('history', '--all', '--new').changes[0].id, '--write']);
    expect(textsIn(dir)).toEqual(LINKED);
  }));

test("a note that the user's instructions import is neither renamed nor deleted", () =>
  withFolder({ ...LINKED, '../.claude/CLAUDE.md': '@~/store/db.md\n' }, async ({ ask, dir }) => {
    const results = await ask(
      { command: 'rename', old_path: '/memories/db.md', new_path: '/memories/pg.md' },
      { command: 'delete', path: '/memories/db.md' },
    );
    expect(results).toEqual(Array(2).fill({ error: expect.stringContaining('imports this note') }));
    expect(textsIn(dir)).toEqual(LINKED);
  }));

test('the model hears what gets worse, and nothing of the files outside', () =>
  withFolder({ ...LINKED, '../there.md': 'x' }, async ({ ask, home }) => {
    const insert = (path, insert_text) => ({ command: 'insert', path, insert_line: 0, insert_text });
    const [orphan, dead, cut, there, missing] = await ask(
      { command: 'create', path: '/memories/new.md', file_text: 'See [DB](/memories/db.md).' },
      insert('/memories/db.md', '[Queue](/memories/queue.md)'),
      insert('/memories/MEMORY.md', numbered(200)),
      insert('/memories/db.md', '[X](../there.md)'),
      insert('/memories/db.md', '[X](../missing.md)'),
    );
    expect(orphan).toMatch(/^File created successfully at: \/memories\/new\.md\n\n.*\n- new\.md: .*orphan-note.*$/);
    expect(dead).toMatch(/^The file \/memories\/db\.md has been edited\.\n.*db\.md:1: .*queue\.md does not exist/s);
    expect(cut).toContain('over its limit');
    expect(there.replace('there', 'missing')).toBe(missing);
    expect([orphan, dead, cut, there].join()).not.toContain(home);
  }));

test('a model that keeps no index gets the plain answers', () =>
  withFolder({ 'a.md': 'A.' }, async ({ ask }) => {
    expect(
      await ask(
        { command: 'create', path: '/memories/b.md', file_text: 'B.' },
        { command: 'rename', old_path: '/memories/b.md', new_path: '/memories/c.md' },
        { command: 'delete', path: '/memories/c.md' },
      ),
    ).toEqual([
      'File created successfully at: /memories/b.md',
      'Successfully renamed /memories/b.md to /memories/c.md',
      'Successfully deleted /memories/c.md',
    ]);
  }));

test('a view masks secrets, shows images, and stops at 16,000 characters', () =>
  withFolder(
    { 'a.md': `password: hunter2hunter2\n${numbered(3000)}`, 'p.png': Buffer.from([0x89, 0x50]) },
    async ({ ask }) => {
      const [text, image] = await ask(
        { command: 'view', path: '/memories/a.md' },
        { command: 'view', path: '/memories/p.png' },
      );
      expect([text.length < 16_200, text]).toEqual([
        true,
        expect.stringMatching(/password: \*{8}\(1\)\n[\s\S]*view_range/),
      ]);
      expect(image).toEqual([{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'iVA=' } }]);
    },
  ));
