import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withMachines } from '../support/machines';
import { impatient, memlens, runningIn, start } from '../support/processes';
import { writeTree } from '../support/scratch';
import { httpServer, sshServer } from './gitServers';

const [USER, PASSWORD, WRONG] = ['robin', 'plum@Tree/7741', 'pear-Tree-1902'];
const loggedIn = (url, login) => url.replace('://', `://${login}@`);

const SERVERS = {
  async SSH(dir, machines) {
    const server = await sshServer(dir);
    for (const { home } of machines) writeTree(home, server.clientFiles(home));
    return server;
  },
  async HTTP(dir) {
    const server = await httpServer(dir, USER, PASSWORD);
    return {
      ...server,
      bareUrl: server.url,
      url: loggedIn(server.url, `${USER}:${encodeURIComponent(PASSWORD)}`),
      hang: (step = '/') => Object.assign(server, { hangsOn: step }),
      resume: () => Object.assign(server, { hangsOn: undefined }),
    };
  },
};

const withServer = (kind, use) =>
  withMachines(2, async (place) => {
    const server = await SERVERS[kind](place.dir, place.machines);
    const sync = async (machine, args = [], variables = {}) => {
      const result = await start(machine, memlens('sync', '--write', ...args), variables).ended;
      expect(result.stdout + result.stderr).not.toMatch(/Tree\W|Tree%2F/);
      return result.stderr.includes('first push') ? sync(machine, args, variables) : result;
    };
    const joinWith = (machine, url = server.url) => sync(machine, ['--remote', url, '--add', '.']);
    try {
      await use({ ...place, server, sync, joinWith });
    } finally {
      server.close();
    }
  });

const DONE = { status: 0, stderr: '' };
const refused = (pattern) => ({ status: 2, stderr: expect.stringMatching(pattern) });
const NOTES = { 'MEMORY.md': '- [A](a.md)\n', 'a.md': 'A.\n' };

describe.each(['SSH', 'HTTP'])('over %s', (kind) => {
  test('two machines converge, also after a refused push and a server that hangs', () =>
    withServer(kind, async ({ remote, machines: [a, b], server, sync, joinWith, pushed }) => {
      a.write(NOTES);
      b.write({ 'MEMORY.md': '- [B](b.md)\n', 'b.md': 'B.\n' });
      for (const machine of [a, b]) expect(await joinWith(machine)).toMatchObject(DONE);

      a.write({ 'a.md': 'A, edited.\n' });
      const hook = join(remote, 'hooks', 'pre-receive');
      writeTree(remote, { 'hooks/pre-receive': '#!/bin/sh\necho "Pushes are frozen" >&2\nexit 1\n' });
      chmodSync(hook, 0o755);
      expect(await sync(a)).toMatchObject(refused(/git push failed: .*Pushes are frozen.*your own changes wait/));
      expect(a.texts()).toMatchObject({ 'a.md': 'A, edited.\n', 'b.md': 'B.\n' });
      rmSync(hook);

      server.hang('git-receive-pack');
      expect(await sync(a, [], impatient(3000))).toMatchObject(refused(/took more than two minutes, and was stopped/));
      expect([runningIn(a.home), pushed().includes('edited')]).toEqual([[], false]);
      server.resume();

      for (const machine of [a, b]) expect(await sync(machine)).toMatchObject(DONE);
      expect(b.texts()).toEqual(a.texts());
      expect(b.texts()).toMatchObject({ 'a.md': 'A, edited.\n', 'b.md': 'B.\n' });
      expect(pushed()).not.toContain('Tree');
    }));
});

test('a wrong or missing password is named, and is not printed', () =>
  withServer('HTTP', async ({ machines: [a], server: { bareUrl }, joinWith, pushed }) => {
    a.write(NOTES);
    for (const [url, message] of [
      [loggedIn(bareUrl, `${USER}:${WRONG}`), /Authentication failed.*Check the user name.*No note was changed/],
      [loggedIn(bareUrl, WRONG), /wants a password/],
      [bareUrl, /wants a password/],
      [`${bareUrl}?token=${WRONG}`, /git fetch failed/],
      // git takes what stands before the slash for a host and a port, and refuses that port.
      [loggedIn(bareUrl, `127.0.0.1:${PASSWORD.replace('@', '')}`), /git fetch failed/],
    ])
      expect(await joinWith(a, url)).toMatchObject(refused(message));
    expect([a.texts(), pushed()]).toEqual([NOTES, '']);
  }));

test("an unknown or changed host key and a stranger's key are named, and no key is trusted unasked", () =>
  withServer('SSH', async ({ machines: [a], server, joinWith, pushed }) => {
    a.write(NOTES);
    for (const [client, message] of [
      [{ known: null }, /Host key verification failed.*Connect to it once in a terminal/],
      [{ known: 'stranger' }, /not the one that ssh knows/],
      [{ key: 'stranger' }, /Permission denied.*none of your SSH keys/],
    ]) {
      const files = server.clientFiles(a.home, client);
      writeTree(a.home, files);
      expect(await joinWith(a)).toMatchObject(refused(message));
      expect(readFileSync(join(a.home, 'known_hosts'), 'utf8')).toBe(files.known_hosts);
    }
    expect([a.texts(), pushed()]).toEqual([NOTES, '']);
  }));

describe('in a terminal', () => {
  /** Runs a preview, and types each answer at its prompt. */
  async function previewAnswering(machine, url, answers) {
    const command = memlens('sync', '--remote', url, '--add', '.').map((word) => `'${word}'`);
    const { child, output, ended } = start(machine, ['script', '-qec', command.join(' '), '/dev/null']);
    for (const [prompt, answer] of answers) {
      await expect.poll(() => output.stdout, { timeout: 20_000 }).toContain(prompt);
      child.stdin.write(answer);
    }
    return ended;
  }
  const PREVIEWED = { status: 0, stdout: expect.stringContaining('a.md') };

  test('git asks for a password, and Ctrl+C at its question leaves nothing running', () =>
    withServer('HTTP', async ({ machines: [a], server: { bareUrl } }) => {
      a.write(NOTES);
      const name = ['Username for', `${USER}\n`];
      expect(await previewAnswering(a, bareUrl, [name, ['Password for', `${PASSWORD}\n`]])).toMatchObject(PREVIEWED);
      expect(await previewAnswering(a, bareUrl, [name, ['Password for', '\x03']])).toMatchObject({ status: 130 });
      expect(runningIn(a.home)).toEqual([]);
    }));

  test('ssh asks about a new host key', () =>
    withServer('SSH', async ({ machines: [a], server }) => {
      a.write(NOTES);
      writeTree(a.home, server.clientFiles(a.home, { known: null }));
      expect(await previewAnswering(a, server.url, [['continue connecting', 'yes\n']])).toMatchObject(PREVIEWED);
    }));
});
