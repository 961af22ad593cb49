// npm run bench: measures each speed target on the workload at scale 10, and exits with 1 if one is missed.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { openEditor, runCommand } from '../../test/editor/browser.mjs';
import { runInHost } from '../../test/editor/inHost.mjs';
import { cli, root, vsix } from '../programs.mjs';
import { timeAgents } from './agents.mjs';
import { timeRuleSync, writeRules } from './rules.mjs';
import { timeSearch } from './search.mjs';
import { timeTranscripts } from './transcripts.mjs';

const COMMAND_RUNS = 31;
const ACTIVATIONS = 5;

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
const median = (values) => percentile(values, 0.5);

const dir = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
process.on('exit', () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
const workload = join(dir, 'w');
execFileSync(process.execPath, [join(root, 'scripts', 'make-workload.mjs'), workload, '--scale', '10'], {
  stdio: 'inherit',
});
const { largest } = JSON.parse(readFileSync(join(workload, 'planted.json'), 'utf8'));
const setup = {
  home: join(workload, 'home'),
  project: join(workload, largest.project),
  memoryDir: join(workload, largest.memory),
};

const [node, text, json, deep] = timeCommands([
  ['-e', '0'],
  [cli, 'context'],
  [cli, 'context', '--json'],
  [cli, 'context', '--deep'],
]);
const [sync, generate] = timeRuleSync(dir).map(median);
const search = await timeSearch(workload, setup);
const transcripts = await timeTranscripts(setup);
// The editor is measured on a project that has synced rules, whose state it keeps up too.
writeRules(setup.project);
execFileSync(process.execPath, [cli, 'rules', 'sync', '--write'], { cwd: setup.project, env: { HOME: setup.home } });
const activations = await timeActivations();
const idle = await timeStalls();
const stalls = idle.map(({ stall }) => stall);
const host = await runInHost(join(root, 'scripts', 'bench', 'inHost.cjs'), dir, setup);

// Last, since it leaves a host's files in the home folder.
const agents = await timeAgents(setup, join(dir, 'data'));
const timesNode = (times) => median(times) / median(agents.node);

const results = [
  ['memlens context, times node -e 0', text / node, 5],
  ['memlens context --json, times node -e 0', json / node, 5],
  ['memlens context --deep, times node -e 0', deep / node, Infinity],
  ['session-start hook, times node -e 0', timesNode(agents.hook), 8],
  ['MCP server until its first answer, times node -e 0', timesNode(agents.first), 8],
  ['MCP server until its first search is answered, times node -e 0', timesNode(agents.searched), Infinity],
  ['sync of 50 rules to five hosts, % of rulesync generate', (100 * sync) / generate, 25],
  ['memlens search, times a plain read', median(search.cold) / median(search.plain), 6],
  ['warm query of two new words, p95 ms', percentile(search.warm, 0.95), 30],
  ['warm keystroke of a question, p95 ms', percentile(search.typed, 0.95), 30],
  ['warm question that is pasted whole, p95 ms', percentile(search.pasted, 0.95), Infinity],
  ['This Project while 1 GB of transcripts is read, median ms', median(transcripts.waits), 200],
  ['This Project while 1 GB of transcripts is read, slowest ms', Math.max(...transcripts.waits), 1000],
  ['growth of the server from 0.1 to 1 GB of transcripts, MB', transcripts.growth[1] - transcripts.growth[0], 50],
  ['activation holds the host, slowest ms', Math.max(...idle.map(({ held }) => held)), 50],
  ['activation in Running Extensions, median ms', median(activations), Infinity],
  ['longest stall from activation to first rows, median ms', median(stalls), 50],
  ['keystroke to diagnostics in MEMORY.md, p95 ms', percentile(host.index, 0.95), 50],
  ['keystroke to diagnostics in CLAUDE.md, p95 ms', percentile(host.instructions, 0.95), 50],
  ['outside write to its row, slowest ms', Math.max(...host.write), 1000],
  ['new project to its row, slowest ms', Math.max(...host.project), 1000],
  ['new nested CLAUDE.md to its row, slowest ms', Math.max(...host.nested), 1000],
];
console.log(
  `\n${cpus().length} × ${cpus()[0].model}, Node.js ${process.version}; node -e 0 takes ${node.toFixed(0)} ms`,
);
console.log(`rules sync: ${sync.toFixed(0)} ms; rulesync generate: ${generate.toFixed(0)} ms`);
console.log(`search: ${median(search.cold).toFixed(0)} ms; plain read: ${median(search.plain).toFixed(0)} ms`);
console.log(
  `transcripts: 0.9 GB in ${transcripts.seconds.toFixed(1)} s; growth ${transcripts.growth.map(Math.round).join(', ')} MB`,
);
console.log(`Running Extensions: ${activations.join(', ')} ms; stalls: ${stalls.map(Math.round).join(', ')} ms`);
console.table(
  Object.fromEntries(
    results.map(([name, value, target]) => [
      name,
      { measured: Number(value.toFixed(1)), target, met: value <= target },
    ]),
  ),
);
process.exitCode = results.every(([, value, target]) => value <= target) ? 0 : 1;

/** The median of each, run in turn so that they share whatever else the machine is doing. */
function timeCommands(commands) {
  const rounds = Array.from({ length: COMMAND_RUNS }, () =>
    commands.map((args) => {
      const start = performance.now();
      execFileSync(process.execPath, args, { cwd: setup.project, env: { HOME: setup.home } });
      return performance.now() - start;
    }),
  );
  return commands.map((_, at) => median(rounds.map((round) => round[at])));
}

/** The figure that users see. Its clock runs on while the other extensions that start with the window take their turns. */
async function timeActivations() {
  const editor = await openEditor({
    dir: join(dir, 'editor'),
    home: setup.home,
    install: vsix,
    args: ['--disable-workspace-trust'],
  });
  const { page } = editor;
  const times = [];
  for (let run = 0; run < ACTIVATIONS; run++) {
    await editor.visit({ folder: setup.project });
    await page.locator('[id$="memoryLens.status"]').waitFor();
    await runCommand(page, 'Developer: Show Running Extensions');
    const figure = page.locator('.monaco-list-row', { hasText: 'Memory Lens' }).locator('.activation-time');
    times.push(Number(/(\d+)\s*ms/.exec(await figure.innerText())[1]));
  }
  await editor.close();
  return times;
}

/** Our own share, and what is loaded after `activate` returns, in a copy that waits for an idle host. */
async function timeStalls() {
  const copy = join(dir, 'extension');
  for (const name of ['dist', 'media', 'syntaxes']) cpSync(join(root, name), join(copy, name), { recursive: true });
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, activationEvents: [] }));
  const times = [];
  for (let run = 0; run < ACTIVATIONS; run++) {
    times.push(
      await runInHost(join(root, 'scripts', 'bench', 'stalls.cjs'), mkdtempSync(join(dir, 'run-')), setup, copy),
    );
  }
  return times;
}
