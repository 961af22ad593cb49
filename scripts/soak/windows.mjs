import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createMessageConnection, SocketMessageReader, SocketMessageWriter } from 'vscode-languageserver-protocol/node';
import { openEditor } from '../../test/editor/browser.mjs';
import { root, vsix } from '../programs.mjs';

const ANSWER_MILLISECONDS = 200_000;
const SILENCE = Symbol();

/** code-server with the installed extension. Each window that `open` adds has its own extension host and server. */
export async function startEditor({ dir, home, project, memory }, ledger) {
  const probes = createServer().listen(0, '127.0.0.1');
  await once(probes, 'listening');
  const editor = await openEditor({
    dir: join(dir, 'editor'),
    home,
    install: vsix,
    variables: { SOAK_PORT: String(probes.address().port) },
    settings: { 'git.enabled': false },
    args: ['--disable-workspace-trust'],
  });
  const probe = `vscode-remote://${new URL(editor.origin).host}${join(root, 'scripts', 'soak', 'probe')}`;
  const query = new URLSearchParams({
    folder: project,
    payload: JSON.stringify([['extensionDevelopmentPath', probe]]),
  });

  async function open() {
    const browser = editor.page.context().browser();
    const page = await browser.newPage({ viewport: editor.page.viewportSize() });
    const connecting = once(probes, 'connection', { signal: AbortSignal.timeout(ANSWER_MILLISECONDS) });
    await page.goto(`${editor.origin}/?${query}`, { timeout: ANSWER_MILLISECONDS });
    const [socket] = await connecting;
    const connection = createMessageConnection(new SocketMessageReader(socket), new SocketMessageWriter(socket));
    connection.listen();
    const ask = async (name, params = {}) => {
      const answer = await Promise.race([connection.sendRequest(name, params), sleep(ANSWER_MILLISECONDS, SILENCE)]);
      if (answer !== SILENCE) return answer;
      const path = join(dir, `silent-${Date.now()}.png`);
      ledger.faults.push(`A window gave no answer to ${name} ${JSON.stringify(params)}. See ${path}.`);
      await page.screenshot({ path, timeout: ANSWER_MILLISECONDS });
    };
    const pid = await ask('pid');
    await ask('views');
    await ask('show', { path: join(memory, 'MEMORY.md') });
    for (const view of ['allProjects', 'changes', 'thisProject'])
      await ask('command', { name: `memoryLens.${view}.focus` });
    return {
      ask,
      server: () => serverOf(pid),
      /** What the extension has, and the outermost rows as they are drawn. Which are unfolded depends on a window's past. */
      async reading() {
        const rows = page.locator('.sidebar [role=treeitem][aria-level="1"]');
        const drawn = await rows.evaluateAll((all) =>
          all.filter((row) => row.dataset.index === '0' || row.ariaExpanded === null).map((row) => row.ariaLabel),
        );
        return [...(await ask('views')), ...drawn.sort().map((label) => `drawn: ${label}`)];
      },
    };
  }
  return {
    open,
    async close() {
      await editor.close();
      probes.close();
    },
  };
}

/** The language server that is the child of an extension host. */
function serverOf(hostPid) {
  const all = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, rss, ...args]) => ({
      pid: +pid,
      parent: +parent,
      megabytes: rss / 1024,
      args: args.join(' '),
    }));
  return all.find(({ parent, args }) => parent === hostPid && /memory-lens.*dist\/server\.js/.test(args));
}
