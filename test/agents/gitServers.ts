// Servers on loopback for the bare repositories of a scratch folder. Each gives the `url` of `remote.git`.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { writeTree } from '../support/scratch';

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** `git http-backend` behind Basic authentication. While `hangsOn` is set, a request whose address has it gets no answer. */
export async function httpServer(dir, user, password) {
  const served = { hangsOn: undefined };
  const server = createHttpServer(async (request, response) => {
    const { method, headers, url } = request;
    if (served.hangsOn && url.includes(served.hangsOn)) return;
    if (headers.authorization !== `Basic ${btoa(`${user}:${password}`)}`)
      return response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="memory"' }).end();
    const [path, query = ''] = url.split('?');
    const env = {
      PATH: process.env.PATH,
      HOME: dir,
      GIT_PROJECT_ROOT: dir,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'],
      REMOTE_USER: user,
      REQUEST_METHOD: method,
      PATH_INFO: path,
      QUERY_STRING: query,
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
    };
    const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    request.pipe(backend.stdin.on('error', () => {}));
    const answer = await buffer(backend.stdout);
    const end = answer.indexOf('\r\n\r\n');
    const lines = answer.toString('latin1', 0, end).split('\r\n');
    const { Status = '200', ...fields } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(Number.parseInt(Status, 10), fields).end(answer.subarray(end + 4));
  });
  const url = `http://127.0.0.1:${await listening(server)}/remote.git`;
  return Object.assign(served, { url, close: () => server.close().closeAllConnections() });
}

/** OpenSSH's server with keys and a configuration of its own. `clientFiles` go into a home, and keep ssh out of the real one. */
export async function sshServer(dir) {
  const at = (name) => join(dir, name);
  for (const name of ['host', 'user', 'stranger'])
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', name, '-f', at(name)]);
  const probe = createServer();
  const port = await listening(probe);
  await once(probe.close(), 'close');
  const settings = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${at('host')}`,
    `AuthorizedKeysFile ${at('user.pub')}`,
    `SetEnv HOME=${dir}`,
    'PidFile none',
    'AuthenticationMethods publickey',
    ...['StrictModes', 'UsePAM', 'PermitUserRC'].map((name) => `${name} no`),
  ];
  writeTree(dir, { sshd_config: `${settings.join('\n')}\n` });
  const sshd = ['/usr/sbin/sshd', '-D', '-e', '-f', at('sshd_config')];
  // For the superuser, sshd insists on /run/sshd. A mount of its own has one, and leaves the machine as it is.
  const withOwnRun = [
    'unshare',
    '--mount',
    'sh',
    '-c',
    'mount -t tmpfs -o mode=755 run /run && mkdir /run/sshd && exec "$@"',
    'sh',
  ];
  const [program, ...args] = process.getuid() === 0 ? [...withOwnRun, ...sshd] : sshd;
  const server = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const said = String(await once(server.stderr, 'data'));
  if (!said.includes('Server listening')) throw new Error(`sshd did not start: ${said}`);
  server.stderr.resume();

  /** `key` is the client's, and `known` the one that it takes for the server's. */
  const clientFiles = (home, { key = 'user', known = 'host' } = {}) => ({
    '.gitconfig': `[core]\nsshCommand = ssh -F ${join(home, 'ssh_config')}\n`,
    ssh_config: [
      `IdentityFile ${at(key)}`,
      'IdentitiesOnly yes',
      'IdentityAgent none',
      `UserKnownHostsFile ${join(home, 'known_hosts')}`,
      'GlobalKnownHostsFile /dev/null',
    ].join('\n'),
    known_hosts: known ? `[127.0.0.1]:${port} ${readFileSync(at(`${known}.pub`), 'utf8')}` : '',
  });
  return {
    url: `ssh://${userInfo().username}@127.0.0.1:${port}${at('remote.git')}`,
    clientFiles,
    /** A stopped server still takes connections, and answers none. */
    hang: () => server.kill('SIGSTOP'),
    resume: () => server.kill('SIGCONT'),
    close: () => server.kill('SIGKILL'),
  };
}
