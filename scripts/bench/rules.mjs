// Times a first sync of 50 rules to five hosts, against rulesync's `generate` for the same rules and hosts.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cli, node22 } from '../programs.mjs';
import { rulesync } from './baselines.mjs';
import { median, ratio } from './measure.mjs';

const RUNS = 15;
const HOSTS = {
  'claude-code': 'claudecode',
  opencode: 'opencode',
  codex: 'codexcli',
  cursor: 'cursor',
  copilot: 'copilot',
};
/** Every fifth rule has a glob, of which there are five. */
const RULES = Array.from({ length: 50 }, (_, at) => ({
  text: `Rule ${at}: keep the functions of module ${at} short, and test each of them.`,
  glob: at % 5 === 4 ? `src/part${at % 25}/**/*.ts` : undefined,
}));

const ours = {
  '.memlens/rules.md': RULES.map(({ text, glob }) => `- ${text}\n${glob ? `  - paths: \`${glob}\`\n` : ''}`).join(''),
};
// Rules with one scope share a file, which is the least work for rulesync.
const theirs = Object.fromEntries(
  [...new Set(RULES.map(({ glob }) => glob))].map((scope, at) => [
    `.rulesync/rules/${at}.md`,
    `---\nroot: ${!scope}\ntargets: ["*"]\nglobs: ["${scope ?? '**/*'}"]\n---\n${RULES.filter(
      ({ glob }) => glob === scope,
    )
      .map(({ text }) => `- ${text}\n`)
      .join('')}`,
  ]),
);

/** Each in a new repository. */
export function rules({ dir }) {
  const contenders = [
    [ours, [process.execPath, cli, 'rules', 'sync', '--write', '--tools', Object.keys(HOSTS).join()]],
    [theirs, [node22(), rulesync, 'generate', '--features', 'rules', '--targets', Object.values(HOSTS).join()]],
  ];
  const rounds = Array.from({ length: RUNS }, () => contenders.map(([tree, args]) => timeOnce(dir, tree, args)));
  const times = contenders.map((_, at) => median(rounds.map((round) => round[at])));
  return [ratio('sync of 50 rules to five hosts, times rulesync generate', ...times, 0.25)];
}

export function writeRules(project, tree = ours) {
  for (const [name, text] of Object.entries(tree)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text);
  }
}

function timeOnce(dir, tree, [program, ...args]) {
  const home = mkdtempSync(join(dir, 'rules-'));
  const cwd = join(home, 'project');
  writeRules(cwd, tree);
  const options = { cwd, env: { HOME: home, PATH: process.env.PATH } };
  execFileSync('git', ['init', '-q'], options);
  const start = performance.now();
  execFileSync(program, args, options);
  const time = performance.now() - start;
  const written = readdirSync(cwd, { recursive: true }).filter((name) => /\.mdc?$/.test(name) && !(name in tree));
  const all = written.map((name) => readFileSync(join(cwd, name), 'utf8')).join();
  if (!RULES.every(({ text }) => all.includes(text))) throw new Error(`${args[0]} left a rule out.`);
  return time;
}
