// `memlens context` and `memlens check`, each beside its baseline, and how they grow from scale 1 to scale 10.
import { spawnSync } from 'node:child_process';
import { cli } from '../programs.mjs';
import { claudelint } from './baselines.mjs';
import { inTurn, ratio } from './measure.mjs';

const PLAIN = `const fs = require('node:fs');
const projects = process.env.HOME + '/.claude/projects';
for (const name of fs.readdirSync(projects)) {
  const memory = projects + '/' + name + '/memory';
  for (const file of fs.readdirSync(memory)) fs.readFileSync(memory + '/' + file, 'utf8');
}`;
const REPORT_PEAK = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

function run({ home, project }, ...args) {
  const env = { HOME: home, PATH: process.env.PATH, NO_UPDATE_NOTIFIER: '1' };
  const result = spawnSync(process.execPath, args, { cwd: project, env, encoding: 'utf8', maxBuffer: 1e8 });
  // Findings give the status 1, and so does a crash.
  if (![0, 1].includes(result.status) || /\n +at /.test(result.stderr))
    throw new Error(`${args.join(' ')} failed.\n${result.stderr}`);
  return result;
}

export async function context({ large }) {
  const [node, text, json, deep] = await inTurn(31, [
    () => run(large, '-e', '0'),
    ...[[], ['--json'], ['--deep']].map((flags) => () => run(large, cli, 'context', ...flags)),
  ]);
  return [
    ratio('context, times node -e 0', text, node, 5),
    ratio('context --json, times node -e 0', json, node, 5),
    ratio('context --deep, times node -e 0', deep, node),
  ];
}

export async function check({ small, large }) {
  const [ours, theirs] = await inTurn(15, [
    () => run(small, cli, 'check'),
    () => run(small, claudelint, 'check-all', '--no-cache'),
  ]);
  const [plain, allSmall, allLarge, oneLarge] = await inTurn(7, [
    () => run(large, '-e', PLAIN),
    () => run(small, cli, 'check', '--all'),
    () => run(large, cli, 'check', '--all'),
    () => run(large, cli, 'check'),
  ]);
  const peaks = (...flags) =>
    [large, small].map(
      (workload) => (run(workload, '--import', REPORT_PEAK, cli, 'check', ...flags).stderr * 1024) / 1e6,
    );
  return [
    ratio('check at scale 1, times claudelint', ours, theirs, 0.5),
    ratio('check --all, times a plain read', allLarge, plain, 20),
    ratio('check, time from scale 1 to 10', oneLarge, ours, 10),
    ratio('check --all, time from scale 1 to 10', allLarge, allSmall, 10),
    ratio('check, memory from scale 1 to 10', ...peaks(), 10, 'MB'),
    ratio('check --all, memory from scale 1 to 10', ...peaks('--all'), 10, 'MB'),
  ];
}
