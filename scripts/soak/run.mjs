// npm run soak: two editor windows, the command, the MCP server and a stand-in for Claude Code work on one memory folder
// for MINUTES, while processes are killed by SEED. It exits with 1 if text is lost, a view is wrong or memory grows.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { slug } from '../../test/conformance/caseFormat.mjs';
import { claude, command, interruptions, mcp, memlens, serverKiller, user } from './actors.mjs';
import { Ledger } from './ledger.mjs';
import { entryText, MARK, markFor, noteText, USUAL_NOTES } from './notes.mjs';
import { startEditor } from './windows.mjs';

process.env.SEED ||= String(Date.now());
const MINUTES = Number(process.env.MINUTES || 10);
const SAMPLE_MILLISECONDS = 10_000;
const SETTLING_MILLISECONDS = 60_000;
/** From the median of the first third to that of the last. A shorter run measures only the warming up. */
const MAX_GROWTH = 0.2;
const MIN_MINUTES_FOR_GROWTH = 10;

const ledger = new Ledger();
const dir = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
console.log(`SEED=${process.env.SEED} MINUTES=${MINUTES}, in ${dir}`);
const place = await prepare();
const editor = await startEditor(place, ledger);
const [spared, struck] = [await editor.open(), await editor.open()];

const end = Date.now() + MINUTES * 60_000;
const soak = { ...place, ledger, over: sleep(MINUTES * 60_000), isOver: () => Date.now() >= end };
const [growth] = await Promise.all([
  watchMemory(),
  claude(soak),
  command(soak),
  mcp(soak),
  user(soak, spared, 'CLAUDE.md'),
  user(soak, struck, 'CLAUDE.local.md'),
  serverKiller(soak, struck),
  interruptions(soak),
]);

// The first write after a kill takes back what that has interrupted.
await memlens(place, ['note', 'new', 'last', '--write']);
const rows = await compareViews();
await editor.close();
const audit = ledger.audit(place.home);

console.table(Object.fromEntries([...ledger.counts].sort()));
console.table(growth);
console.log(`${audit}\n${rows} rows and problems of each window were compared with a new window's.`);
if (ledger.faults.length > 0) console.error(`\n${ledger.faults.join('\n')}\nThe files stay in ${dir}.`);
else rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
process.exit(ledger.faults.length > 0 ? 1 : 0);

/** A project whose index is near its limit, a second one that notes move to, and a remote. */
async function prepare() {
  const home = join(dir, 'home');
  const [project, other, remote] = [join(home, 'shop'), join(home, 'blog'), join(dir, 'remote.git')];
  const memory = join(home, '.claude', 'projects', slug(project), 'memory');
  for (const folder of [project, other, memory]) mkdirSync(folder, { recursive: true });
  const write = (path, text) => {
    writeFileSync(path, text);
    ledger.acknowledge('the set-up', text.match(MARK));
  };
  const stems = Array.from({ length: USUAL_NOTES }, (_, at) => `s${at}`);
  for (const stem of stems) write(join(memory, `${stem}.md`), noteText(stem, markFor(stem)));
  const facts = Array.from({ length: 120 }, () => `- A fact, ${markFor('fact')}\n`);
  write(join(memory, 'MEMORY.md'), [...stems.map((stem) => entryText(stem, markFor(stem))), ...facts].join(''));
  for (const name of ['CLAUDE.md', 'CLAUDE.local.md']) write(join(project, name), `${markFor('typed')}\n`);
  writeFileSync(join(home, '.claude.json'), JSON.stringify({ projects: { [project]: {}, [other]: {} } }));

  const made = { dir, home, project, other, memory, env: { HOME: home, PATH: process.env.PATH } };
  execFileSync('git', ['init', '--quiet', '--bare', remote], { env: made.env });
  const sync = ['sync', '--remote', remote, '--add', '.', '--as', 'shop'];
  for (const args of [['history'], sync, [...sync, '--write']]) {
    const { status, stderr } = await memlens(made, args);
    if (status !== 0) throw new Error(stderr);
  }
  return made;
}

async function watchMemory() {
  const server = spared.server();
  const samples = [];
  while (!soak.isOver()) {
    const now = spared.server();
    if (now?.pid !== server.pid) throw new Error('The server that is never killed has ended.');
    samples.push({
      'Language server, resident': now.megabytes,
      'First host, live heap': await spared.ask('liveMegabytes'),
      'Second host, live heap': await struck.ask('liveMegabytes'),
    });
    await sleep(SAMPLE_MILLISECONDS);
  }
  const third = Math.floor(samples.length / 3);
  const median = (values) => Math.round(values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]);
  return Object.keys(samples[0]).map((name) => {
    const [first, middle, last] = [0, third, samples.length - third].map((from) =>
      median(samples.slice(from, from + third).map((sample) => sample[name])),
    );
    if (MINUTES >= MIN_MINUTES_FOR_GROWTH && last > first * (1 + MAX_GROWTH))
      ledger.faults.push(`${name} has grown from ${first} to ${last} MB.`);
    return { MB: name, 'first third': first, 'middle third': middle, 'last third': last };
  });
}

/** No file changes meanwhile, so a window that has missed an event stays wrong. */
async function compareViews() {
  const fresh = await editor.open();
  for (const deadline = Date.now() + SETTLING_MILLISECONDS; ; await sleep(2000)) {
    const [wanted, ...shown] = await Promise.all([fresh, spared, struck].map((window) => window.reading()));
    const differences = shown.flatMap((lines, at) => {
      const line = [...lines, ''].findIndex((text, index) => text !== (wanted[index] ?? ''));
      return line < 0 ? [] : `Window ${at + 1} has\n  ${lines[line]}\nwhere a new one has\n  ${wanted[line]}`;
    });
    if (differences.length > 0 && Date.now() < deadline) continue;
    ledger.faults.push(...differences);
    return wanted.length;
  }
}
