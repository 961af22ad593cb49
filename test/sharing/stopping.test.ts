import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withMachines } from '../support/machines';
import { impatient, memlens, runningIn, start } from '../support/processes';
import { writeTree } from '../support/scratch';

/** Stands in for ssh: it has a child of its own, and neither ends when it is asked to. */
const STUBBORN = `process.on('SIGTERM', () => {});
setTimeout(() => {}, 30_000);
if (process.argv[2] === 'child') require('node:net').connect(process.env.PORT, '127.0.0.1');
else require('node:child_process').spawn(process.execPath, [__filename, 'child'], { stdio: 'inherit' });
`;

const TRANSPORTS = {
  HTTP: ({ port }) => [`http://127.0.0.1:${port}/memory.git`, {}],
  'a stubborn ssh': ({ port, dir }) => [
    `ssh://127.0.0.1:${port}/memory.git`,
    { GIT_SSH_COMMAND: `"${process.execPath}" "${join(dir, 'ssh.cjs')}"`, GIT_SSH_VARIANT: 'ssh', PORT: port },
  ],
};

/** Starts a sync with a server that takes the connection and never answers. */
const withHangingSync = (transport, variables, use) =>
  withMachines(1, async ({ dir, machines: [a] }) => {
    const server = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    writeTree(dir, { 'ssh.cjs': STUBBORN });
    a.write({ 'a.md': 'A.\n' });
    const [url, own] = TRANSPORTS[transport]({ port: server.address().port, dir });
    try {
      const sync = start(a, memlens('sync', '--remote', url, '--add', '.'), { ...own, ...variables });
      await once(server, 'connection');
      expect(runningIn(a.home).length).toBeGreaterThan(2);
      await use(sync);
      await expect.poll(() => runningIn(a.home)).toEqual([]);
      expect(a.texts()).toEqual({ 'a.md': 'A.\n' });
    } finally {
      server.close();
    }
  });

describe.runIf(process.platform === 'linux')('no program outlives a sync', () => {
  test.each([
    ['HTTP', 'SIGINT'],
    ['HTTP', 'SIGTERM'],
    ['HTTP', 'SIGHUP'],
    ['a stubborn ssh', 'SIGTERM'],
  ])('over %s that gets %s', (transport, signal) =>
    withHangingSync(transport, {}, async ({ child, ended }) => {
      child.kill(signal);
      expect(await ended).toMatchObject({ signal });
    }),
  );

  test('that times out', () =>
    withHangingSync('HTTP', impatient(2500), async ({ ended }) => {
      expect(await ended).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/git fetch took more than two minutes.*No note was changed/),
      });
    }));
});
