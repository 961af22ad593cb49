// The built language server, as an editor would start it, for the tests and the benchmark.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-languageserver-protocol/node';
import { root } from './programs.mjs';

/** `listeners` are by the name of their notification. */
export async function startServer(home, folder, listeners = {}, { execArgv = [], untrusted } = {}) {
  const env = { HOME: home, PATH: process.env.PATH };
  const child = fork(join(root, 'dist', 'server.js'), ['--node-ipc'], { env, execArgv });
  const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
  for (const [name, listener] of Object.entries(listeners)) connection.onNotification(name, listener);
  connection.listen();
  const workspaceFolders = [{ name: 'opened', uri: pathToFileURL(folder).href }];
  const initializationOptions = untrusted && { folders: [{ root: folder, start: folder }], untrusted };
  await connection.sendRequest('initialize', {
    capabilities: {},
    processId: process.pid,
    workspaceFolders,
    initializationOptions,
  });
  await connection.sendNotification('initialized', {});
  return {
    connection,
    pid: child.pid,
    async stop() {
      connection.dispose();
      child.kill();
      await once(child, 'exit');
    },
  };
}
