import { posix } from 'node:path';
import { chance } from './chance';
import { randomEncoding, randomHeader, randomIndex, randomMarkdown } from './randomText';

const REPO = 'home/proj';
const AGENTS_PLUGIN = 'cc-plugin-agents-md@builtin';

/** A conformance case, less its `expect`, that mixes every feature of the model. */
export function randomTree(seed) {
  const dice = chance(seed);
  const { pick, some, maybe } = dice;
  const { git, cwd, root } = randomCheckout(dice);
  const movedConfig = maybe(0.12);
  const config = movedConfig ? 'cfg' : 'home/.claude';
  const nested = ['a', 'a/b', 'c'].map((name) => `${cwd}/${name}`);
  const documents = [
    ...['one.md', 'docs/two.md', 'docs/data.json', 'docs/page.mdx', 'a/three.md', 'Makefile'].map(
      (name) => `${cwd}/${name}`,
    ),
    `${REPO}/top.md`,
    'home/notes/mine.md',
    'shared/team.md',
    'shared/rules/shared.md',
  ];
  const claudeOdds = pick([0, 0.1, 0.4, 0.4]);
  const instructions = [
    ...['managed/CLAUDE.md', 'managed/.claude/rules/m.md'].filter(() => maybe(0.2)),
    ...[...new Set([config, 'home/.claude'])]
      .flatMap((dir) => ['CLAUDE.md', 'rules/u.md', 'rules/v.md'].map((name) => `${dir}/${name}`))
      .filter(() => maybe(0.3)),
    ...[...new Set(['home', REPO, cwd, ...nested, 'lib'])].flatMap((dir) =>
      [
        ...['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'].filter(() =>
          maybe(nested.includes(dir) ? 0.25 : claudeOdds),
        ),
        ...[
          'AGENTS.md',
          '.claude/AGENTS.md',
          '.claude/rules/r.md',
          '.claude/rules/s.md',
          '.claude/rules/d/t.md',
        ].filter(() => maybe(0.25)),
      ].map((name) => `${dir}/${name}`),
    ),
  ];

  const files = {};
  const symlinks = {};
  const all = [...documents, ...instructions];
  // The real program sees `managed/` mounted at another place, so no relative path or link crosses its edge.
  const targets = all.filter((path) => !path.startsWith('managed/'));
  for (const path of all) {
    if (path in files || path in symlinks) continue;
    const target = () => {
      const other = pick(maybe(0.65) ? documents : targets);
      if (!targets.includes(path)) return `{{root}}/${other}`;
      const relative = posix.relative(posix.dirname(path), other);
      return pick([
        relative,
        relative,
        `./${relative}`,
        `{{root}}/${other}`,
        other.replace(/^home\//, '~/'),
        'missing.md',
      ]);
    };
    const header = maybe(path.includes('rules/') ? 0.6 : 0.15) ? randomHeader(dice) : '';
    const body = pick([
      () => randomMarkdown(dice, target),
      () => randomMarkdown(dice, target),
      () => `${path} @${target()}\n@${target()}\n`,
    ])();
    if (instructions.includes(path) && maybe(0.1)) symlinks[path] = pick(targets.filter((other) => other !== path));
    else files[path] = maybe(0.1) ? pick(['', 'same\n', 'same', '<!-- c -->\n']) : randomEncoding(dice, header + body);
  }
  if (maybe(0.15)) symlinks[`${pick([cwd, nested[0]])}/.claude/rules/linked`] = pick(['shared/rules', `${cwd}/docs`]);

  const sources = [`${cwd}/x.ts`, ...nested.flatMap((dir) => [`${dir}/x.ts`, `${dir}/y.js`])];
  for (const path of sources) files[path] = 'source\n';
  const readable = Object.keys(files).filter((path) => path.startsWith(`${cwd}/`) && files[path] !== '');
  const touch = [...new Set(some(1, 4, () => pick(maybe(0.85) ? sources : readable)))];

  const settingsFiles = [
    `${config}/settings.json`,
    'managed/managed-settings.json',
    ...[REPO, cwd].flatMap((dir) => [`${dir}/.claude/settings.json`, `${dir}/.claude/settings.local.json`]),
  ];
  for (const path of settingsFiles) if (maybe(0.25)) files[path] = { json: randomSettings(dice, all) };
  if (maybe(0.35)) {
    const projects = { [`{{root}}/${maybe(0.85) ? root : cwd}`]: { hasClaudeMdExternalIncludesApproved: true } };
    files[`${movedConfig ? 'cfg' : 'home'}/.claude.json`] = { json: { projects } };
  }

  const mtimes = {};
  for (const dir of [`${config}/projects/{{slug:${root}}}/memory`, 'home/elsewhere']) {
    if (maybe(0.7)) files[`${dir}/MEMORY.md`] = randomIndex(dice);
    for (const name of some(0, 3, (at) => `${pick(['', 'sub/'])}note${at}.md`)) {
      files[`${dir}/${name}`] = randomEncoding(
        dice,
        `---\nname: n\ndescription: ${pick(['Plain', 'Rule: a', 'x #1', 'y'.repeat(200)])}\n---\nBody\n`,
      );
      mtimes[`${dir}/${name}`] = `2026-01-0${dice.between(1, 3)}T00:00:00Z`;
    }
  }

  const addsDir = maybe(0.15);
  if (addsDir) files['lib/keep'] = 'x';
  const env = {
    ...(movedConfig && { CLAUDE_CONFIG_DIR: '{{root}}/cfg' }),
    ...(addsDir && maybe(0.8) && { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1' }),
    ...(maybe(0.08) && { CLAUDE_CODE_DISABLE_AUTO_MEMORY: pick(['1', '0', 'TRUE', 'off', 'perhaps']) }),
    ...(maybe(0.02) && { [pick(['CLAUDE_CODE_DISABLE_CLAUDE_MDS', 'CLAUDE_CODE_SAFE_MODE'])]: '1' }),
  };
  const args = [
    ...(maybe(0.1) ? ['--setting-sources', pick(['user', 'project', 'user,local', 'project,local'])] : []),
    ...(maybe(0.06) ? ['--settings', JSON.stringify(validSettings(dice, all))] : []),
    ...(addsDir ? ['--add-dir', '{{root}}/lib'] : []),
  ];
  if (maybe(0.15)) {
    const copy = (path) => path.replace(`${cwd}/`, `${cwd}/.claude/worktrees/copy/`);
    for (const path of readable) files[copy(path)] = maybe(0.7) ? files[path] : 'other\n';
    // With a fifth Read, Claude Code adds a reminder that would be taken for part of a file.
    touch.splice(3);
    touch.splice(dice.between(0, touch.length), 0, copy(pick(sources)));
  }
  return { name: `random-${seed}`, git, files, symlinks, mtimes, env, args, cwd, touch };
}

function randomCheckout({ pick }) {
  const repos = [REPO];
  const worktree = (path) => ({ git: { repos, worktrees: [{ repo: REPO, path }] }, cwd: path, root: REPO });
  return pick([
    { cwd: REPO, root: REPO },
    { cwd: `${REPO}/app`, root: `${REPO}/app` },
    { git: { repos }, cwd: REPO, root: REPO },
    { git: { repos }, cwd: REPO, root: REPO },
    { git: { repos }, cwd: `${REPO}/app`, root: REPO },
    worktree('home/wt'),
    worktree(`${REPO}/.claude/worktrees/w`),
  ]);
}

function validSettings({ pick, some, maybe }, paths) {
  const mode = pick(['claude-md-and-agents-md', 'claude-md-and-agents-md', 'claude-md', 'managed-only', 'other']);
  const exclude = () =>
    pick([`{{root}}/${pick(paths)}`, `**/${posix.basename(pick(paths))}`, '**/a/**', '**/{r,s}.md', 'CLAUDE.md']);
  return {
    ...(maybe(0.4) && { claudeMdExcludes: some(1, 2, exclude) }),
    ...(maybe(0.2) && { autoMemoryEnabled: maybe(0.5) }),
    ...(maybe(0.2) && { autoMemoryDirectory: pick(['~/elsewhere', '{{root}}/home/elsewhere/', 'elsewhere']) }),
    ...(maybe(0.4) && { pluginConfigs: { [AGENTS_PLUGIN]: { options: { instructionFiles: mode } } } }),
    ...(maybe(0.05) && { enabledPlugins: { [AGENTS_PLUGIN]: maybe(0.5) } }),
    ...(maybe(0.15) && { claudeMd: ' Policy. \n' }),
    ...(maybe(0.08) && { env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: pick(['1', '0']) } }),
  };
}

function randomSettings(dice, paths) {
  const wrong = dice.pick([{ autoMemoryEnabled: 'no' }, { model: 5 }, { cleanupPeriodDays: 'x' }]);
  return { ...validSettings(dice, paths), ...(dice.maybe(0.1) && wrong) };
}

/** Many documents as the rules of one project, each importing files of its own, so that one run checks them all. */
export function randomDocuments(seed, count) {
  const dice = chance(seed);
  const files = {};
  for (let at = 0; at < count; at++) {
    let targets = 0;
    const target = () => {
      const name = `${at}-${targets++}${dice.pick(['.md', '.md', '.txt'])}`;
      files[`${REPO}/.claude/i/${name}`] = name;
      return `../i/${name}`;
    };
    files[`${REPO}/.claude/rules/${at}.md`] = randomEncoding(dice, randomMarkdown(dice, target));
  }
  return { name: `documents-${seed}`, files, cwd: REPO };
}
