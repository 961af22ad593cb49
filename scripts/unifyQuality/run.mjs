// npm run bench:unify -- REPOSITORIES [--memlens FILE] [--agents] [--only import|pick|unify] [--verbose]
//
// Runs `import --all`, an import that picks every choice, and Unify, each on a fresh copy of every repository with a scratch home.
// REPOSITORIES is a folder of checkouts or of .tar files. --agents also asks the real Claude Code, Codex and Gemini CLI,
// through a mock of their APIs, how often they get each paragraph of AGENTS.md. --verbose prints the paragraphs.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { sentBy } from '../../test/agents/hosts/sent.mjs';
import { cli } from '../programs.mjs';
import { disarm } from './disarm.mjs';
import { compareRequest, compareStart, paragraphsOf } from './paragraphs.mjs';
import { startsIn } from './starts.mjs';

/** Each gives its words after `memlens rules`, and may ask `memlens` first. */
const COMMANDS = {
  import: () => ['import', '--all'],
  pick(memlens) {
    const choices = JSON.parse(memlens('rules', 'import', '--json').stdout || '{}').candidates?.length;
    return choices ? ['import', '--pick', `1-${choices}`] : ['import', '--all'];
  },
  unify: () => ['unify'],
};
const SEVERITIES = ['error', 'warning', 'info', 'hint'];
const REAL_AGENTS = ['claude-code', 'codex', 'gemini-cli'];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    memlens: { type: 'string', default: cli },
    only: { type: 'string' },
    agents: { type: 'boolean' },
    verbose: { type: 'boolean' },
  },
});
const [folder] = positionals;
if (!folder) throw new Error('Give the folder that has the repositories.');
const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() || entry.name.endsWith('.tar') ? entry.name : [],
);

for (const [operation, command] of Object.entries(COMMANDS).filter(([name]) => (options.only ?? name) === name)) {
  const results = [];
  for (const name of names) {
    const result = await measure(resolve(folder, name), command);
    results.push(result);
    print(`${operation}: ${name.replace(/\.tar$/, '')}`, result);
  }
  printTotals(operation, results);
}

async function measure(source, command) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
  const cwd = join(home, 'repository');
  const env = { HOME: home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...words) =>
    execFileSync(
      'git',
      ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', '-c', 'gc.auto=0', ...words],
      { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 },
    );
  const commit = () => {
    git('add', '--all', '--force');
    git('commit', '--quiet', '--allow-empty', '--message', 'State');
  };
  const memlens = (...words) =>
    spawnSync(process.execPath, [resolve(options.memlens), ...words], {
      cwd,
      env,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
  const findings = () => JSON.parse(memlens('check', '--json').stdout).findings;
  try {
    mkdirSync(cwd);
    // A stranger's .git can name programs for git to run.
    if (source.endsWith('.tar')) execFileSync('tar', ['-xf', source, '-C', cwd, '--no-same-owner', '--exclude=.git']);
    else cpSync(source, cwd, { recursive: true, verbatimSymlinks: true, filter: (path) => !path.endsWith('/.git') });
    git('init', '--quiet');
    commit();
    const [oldFindings, before] = [findings(), startsIn(cwd)];
    const earlier = startsIn(cwd, REAL_AGENTS);
    const { status, stderr } = memlens('rules', ...command(memlens), '--write');
    commit();
    const after = startsIn(cwd, Object.keys(before));
    const [shared, geminis] = ['AGENTS.md', 'GEMINI.md'].map((name) =>
      existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), 'utf8') : '',
    );
    const known = Object.values(earlier)
      .flat()
      .map((text) => paragraphsOf([text]));
    const added = addedFindings(oldFindings, findings());
    if (options.agents) disarm(cwd);
    return {
      refusal: status === 0 ? undefined : stderr.trim().split('\n')[0] || `exit status ${status}`,
      files: git('diff', '--name-only', 'HEAD~', 'HEAD').split('\n').filter(Boolean).length,
      added,
      starts: Object.entries(after).map(([id, texts]) => ({
        id,
        sizes: [earlier[id] ?? [], texts].map((all) => all.join('').length),
        ...compareStart(id, earlier[id] ?? [], texts, known, shared + geminis),
      })),
      requests: options.agents ? await askAgents(home, cwd, after, shared) : [],
    };
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** A finding that has moved to another file with its text is not new, so they are counted by check and severity. */
function addedFindings(before, after) {
  const keyOf = ({ severity, id }) => `${severity} ${id}`;
  const left = before.map(keyOf);
  return after.filter((finding) => {
    const at = left.indexOf(keyOf(finding));
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

/** Only an agent that is meant to get AGENTS.md is asked about it. */
async function askAgents(home, cwd, starts, shared) {
  const requests = [];
  for (const id of REAL_AGENTS.filter((one) => shared !== '' && starts[one])) {
    const expected = compareRequest(starts[id].join('\n'), shared);
    if (id === 'codex' || (expected.all > 0 && expected.missing === 0))
      requests.push({ id, ...compareRequest(await sentBy(id, { home, cwd }), shared) });
  }
  return requests;
}

function bySeverity(findings) {
  return SEVERITIES.map((level) => `${findings.filter(({ severity }) => severity === level).length} ${level}`).join(
    ', ',
  );
}

function print(title, { refusal, files, added, starts, requests }) {
  console.log(`${title}: ${files} files changed; findings added: ${bySeverity(added)}${refusal ? `; ${refusal}` : ''}`);
  for (const id of new Set(added.map((finding) => finding.id))) console.log(`  finding: ${id}`);
  for (const { id, sizes, beyond, frame, others, lost, twice, extra } of files > 0 ? starts : []) {
    console.log(
      `  ${id}: ${sizes.join(' -> ')} characters, ${beyond} beyond what it lacked, ${frame} frame, ${others} in others' lines, ${lost.length} lost, ${twice.length} twice`,
    );
    for (const [kind, texts] of options.verbose ? Object.entries({ lost, twice, beyond: beyond > 0 ? extra : [] }) : [])
      for (const text of texts) console.log(`    ${kind}: ${JSON.stringify(text.slice(0, 120))}`);
  }
  for (const { id, all, missing, twice } of requests)
    console.log(`  real ${id}: of ${all} paragraphs in AGENTS.md, ${missing} missing, ${twice} twice`);
}

function printTotals(operation, results) {
  const [starts, requests] = ['starts', 'requests'].map((key) => results.flatMap((result) => result[key]));
  const sum = (items, countOf) => items.reduce((total, item) => total + countOf(item), 0);
  const most = (key) => Math.max(0, ...starts.map((start) => start[key]));
  console.table({
    [operation]: {
      repositories: results.length,
      changed: results.filter(({ files }) => files > 0).length,
      'findings added': bySeverity(results.flatMap(({ added }) => added)),
      'most growth beyond': most('beyond'),
      'most frame': most('frame'),
      "most in others' lines": most('others'),
      lost: sum(starts, ({ lost }) => lost.length),
      twice: sum(starts, ({ twice }) => twice.length),
      ...(options.agents && {
        requests: requests.length,
        'missing in requests': sum(requests, ({ missing }) => missing),
        'twice in requests': sum(requests, ({ twice }) => twice),
      }),
    },
  });
}
