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
