// Each actor works until `soak.isOver()`, and writes into `soak.ledger` what it has been told is done.
import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withClient } from '../mcpClient.mjs';
import { cli } from '../programs.mjs';
import { chance } from './chance.mjs';
import { markFor, notesIn, stemOf, USUAL_NOTES } from './notes.mjs';

const KILLED_SHARE = 0.15;

export async function claude({ memory, ledger, over }) {
  const child = fork(new URL('claude.mjs', import.meta.url), [memory]);
  child.on('message', ({ act, written = [], doomed }) => {
    if (act) ledger.count(`Claude: ${act}`);
    if (doomed) ledger.doomed.add(doomed);
    ledger.acknowledge(`Claude's ${act}`, written);
  });
  void over.then(() => child.send('stop'));
  const [status] = await once(child, 'close');
  if (status !== 0) ledger.faults.push('The process that writes as Claude does has failed.');
}

export function memlens({ project, env }, args, started = () => {}) {
  return new Promise((resolve) => {
    const options = { cwd: project, env, maxBuffer: 2 ** 28 };
    started(
      execFile(process.execPath, [cli, ...args], options, (error, stdout, stderr) =>
        resolve({ status: error ? (error.signal ?? error.code) : 0, stdout, stderr }),
      ),
    );
  });
}

export async function command(soak) {
  const { memory, other, ledger } = soak;
  const { share, pick, pause } = chance('command');
  const archive = join(memory, '.archive');
  let [notes, latest] = [0, undefined];
  const add = () => {
    const stem = `k${++notes}`;
    const marks = [markFor(stem), markFor(stem)];
    return { args: ['note', 'new', stem, '--body', marks[0], '--hook', marks[1]], marks };
  };
  const remove = (name) => {
    ledger.doomed.add(stemOf(name));
    return { args: ['note', 'delete', name] };
  };
  const acts = [
    add,
    add,
    (name) => ({ args: ['note', 'rename', name, `${stemOf(name)}-r${++notes}`] }),
    (name) => ({ args: ['note', 'archive', name] }),
    (name) => ({ args: share() < 0.3 ? ['note', 'move', name, other] : ['note', 'reorder', name, 'top'] }),
    () => ({ args: ['note', 'restore', pick(existsSync(archive) ? notesIn(archive) : []) ?? 'none'] }),
    () => ({ args: ['fit'] }),
    () => ({ args: ['sync'] }),
    () => ({ args: [pick(['history', 'check'])], reads: true }),
    () => {
      for (const mark of latest?.marks ?? []) ledger.doomed.add(mark);
      return latest ? { args: ['undo', latest.id] } : add();
    },
  ];
  while (!soak.isOver()) {
    const names = notesIn(memory);
    const {
      args,
      marks = [],
      reads,
    } = pick([...acts, ...(names.length > USUAL_NOTES ? [remove, remove] : [])])(pick(names));
    const name = args.slice(0, args[0] === 'note' ? 2 : 1).join(' ');
    const { status, stdout, stderr } = await memlens(
      soak,
      [...args, '--json', ...(reads ? [] : ['--write'])],
      (child) => {
        if (share() < KILLED_SHARE) void whileWriting(soak, share()).then(() => child.kill('SIGKILL'));
      },
    );
    ledger.count(status === 'SIGKILL' ? 'Kills: the command' : `Command: ${status === 2 ? 'refused' : name}`);
    if (status === 2 && !stderr.startsWith('memlens: ')) ledger.faults.push(`memlens ${args.join(' ')}: ${stderr}`);
    if (status === 0) ledger.acknowledge(`memlens ${name}`, marks);
    const id = status === 0 && !reads && name !== 'undo' && JSON.parse(stdout).id;
    latest = id ? { id, marks } : undefined;
    await pause(100, 1500);
  }
}

export async function mcp(soak) {
  const { project, memory, env, ledger } = soak;
  const { share, pick, pause } = chance('mcp');
  let notes = 0;
  const save = () => {
    const stem = `m${++notes}`;
    const marks = [markFor(stem), markFor(stem)];
    return ['memory_save', { title: stem, text: marks[0], description: marks[1] }, marks];
  };
  const append = (path) => {
    const mark = markFor(stemOf(path));
    return ['memory_update', { path, append: mark }, [mark]];
  };
  const acts = [save, append, append, (path) => ['memory_forget', { path }], (query) => ['memory_search', { query }]];
  while (!soak.isOver()) {
    await withClient({ cwd: project, env }, async ({ client, call }) => {
      let killing;
      while (!soak.isOver()) {
        const [tool, input, marks = []] = pick(acts)(pick(notesIn(memory)));
        const { pid } = client.transport ?? {};
        if (share() < KILLED_SHARE / 2)
          killing ??= whileWriting(soak, share()).then(() => process.kill(pid, 'SIGKILL'));
        const answer = await call(tool, input).catch((error) => {
          if (!killing) ledger.faults.push(`${tool}: ${error.message}`);
        });
        if (answer) ledger.count(`MCP: ${answer.error ? 'refused' : tool}`);
        if (answer && !answer.error) ledger.acknowledge(tool, marks);
        await pause(100, 1500);
        if (killing || !answer) break;
      }
      if (await killing) ledger.count('Kills: the MCP server');
    });
  }
}

/** A user, who types into `file`, works on rows and keeps what is new. */
export async function user(soak, window, file) {
  const { ledger } = soak;
  const { share, pick, pause } = chance(file);
  const onRow = (name, kind) => () => window.ask('onRow', { name: `memoryLens.${name}`, kind, share: share() });
  const acts = {
    async save() {
      const mark = markFor('typed');
      if (await window.ask('typeAndSave', { path: join(soak.project, file), line: `${mark}\n` }))
        ledger.acknowledge(`a save of ${file}`, [mark]);
    },
    unpin: onRow('unpin', 'entry'),
    pin: onRow('pin', 'entry'),
    archive: onRow('archiveNote', 'entry'),
    keep: () => window.ask('command', { name: 'memoryLens.keepAll' }),
  };
  for (let name = 'pin'; !soak.isOver(); name = pick(Object.keys(acts))) {
    await acts[name]();
    ledger.count(`Windows: ${name}`);
    await pause(1000, 6000);
  }
}

/** Kills a window's language server again and again, and restarts it as its user would once the editor has given up. */
export async function serverKiller(soak, window) {
  const { share, pause } = chance('killer');
  while (!soak.isOver()) {
    await Promise.race([pause(5000, 30_000), soak.over]);
    await whileWriting(soak, share());
    const server = window.server();
    if (server) process.kill(server.pid, 'SIGKILL');
    if (server) soak.ledger.count('Kills: a language server');
    await pause(5000, 5000);
    if (!window.server()) await window.ask('command', { name: 'memoryLens.restart' });
  }
}

/** Counts the changes that wait to be taken back, which shows that kills do meet writes. */
export async function interruptions(soak) {
  const unfinished = () =>
    ['staging', 'pending']
      .flatMap((state) => readdirSync(join(soak.home, '.memlens', 'history', state)))
      .filter((name) => name.endsWith('.json'));
  while (!soak.isOver()) {
    const [name] = unfinished();
    await sleep(name ? 3000 : 500);
    if (name && unfinished().includes(name)) soak.ledger.count('Kills that left a change unfinished');
    if (name) await sleep(3000);
  }
}

/** A write takes a few milliseconds, which a kill at any time would seldom meet. This ends within one, or after a second. */
async function whileWriting({ home }, share) {
  const watcher = watch(join(home, '.memlens', 'history', 'staging'));
  await once(watcher, 'change', { signal: AbortSignal.timeout(1000) }).catch(() => {});
  watcher.close();
  await sleep(150 * share ** 3);
}
