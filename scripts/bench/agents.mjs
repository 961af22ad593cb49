// The hook and the MCP server on the workload, started as a host starts them: through the registered launcher.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { cli } from '../programs.mjs';
import { median, ratio, timed } from './measure.mjs';

const RUNS = 21;
const CLIENT = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };

export async function agents({ dir, large: { home, project } }) {
  const data = join(dir, 'data');
  const projects = join(home, '.claude', 'projects');
  const other = readdirSync(projects).find((name) => !name.endsWith(project.replace(/.*\//, '')));
  cpSync(join(projects, other, 'memory'), join(data, 'memory'), { recursive: true });
  const options = { cwd: project, env: { HOME: home, MEMLENS_HOME: data } };
  execFileSync(process.execPath, [cli, 'connect', 'codex', '--hook', '--write'], options);
  const launcher = join(data, 'bin', 'memlens');

  const serve = async () => {
    const start = performance.now();
    const server = spawn(launcher, ['mcp'], options);
    const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    send({ id: 1, method: 'initialize', params: CLIENT });
    await lines.next();
    const first = performance.now() - start;
    send({ method: 'notifications/initialized' });
    send({ id: 2, method: 'tools/call', params: { name: 'memory_search', arguments: { query: 'cache retries' } } });
    const { results } = JSON.parse((await lines.next()).value).result.structuredContent;
    const searched = performance.now() - start;
    if (results.length === 0) throw new Error('The search found nothing.');
    server.stdin.end();
    await once(server, 'exit');
    return [first, searched];
  };
  const hook = () => timed(() => execFileSync(launcher, ['hook', 'codex'], { ...options, input: '{}' }));

  // The first start of each leaves the code cache.
  const rounds = [];
  for (let run = 0; run <= RUNS; run++)
    rounds.push([
      await timed(() => execFileSync(process.execPath, ['-e', '0'], options)),
      await hook(),
      ...(await serve()),
    ]);
  const column = (at) => median(rounds.slice(1).map((round) => round[at]));
  return [
    ratio('session-start hook, times node -e 0', column(1), column(0), 8),
    ratio('MCP server until its first answer, times node -e 0', column(2), column(0), 8),
    ratio('MCP server until a first search is answered, times node -e 0', column(3), column(0)),
  ];
}
