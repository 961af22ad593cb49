import { describe, expect, test } from 'vitest';
import { contradiction } from '../../../src/core/checks/contradiction';
import { duplicateLine } from '../../../src/core/checks/duplicateLine';
import { hookCandidate } from '../../../src/core/checks/hookCandidate';
import { ignoredSetting } from '../../../src/core/checks/ignoredSetting';
import { invalidSettings } from '../../../src/core/checks/invalidSettings';
import { loadedTwice } from '../../../src/core/checks/loadedTwice';
import { ruleAlwaysLoads } from '../../../src/core/checks/ruleAlwaysLoads';
import { shadowedAgents } from '../../../src/core/checks/shadowedAgents';
import { skillCandidate } from '../../../src/core/checks/skillCandidate';
import { symlinkStub } from '../../../src/core/checks/symlinkStub';
import { unmatchedPaths } from '../../../src/core/checks/unmatchedPaths';
import { checkClean, checkFix, checkOne, findingsOf } from '../../support/checks';
import { numbered, PROJECT } from '../../support/memoryDisk';

const RULE = '.claude/rules/r.md';
const SETTINGS = '.claude/settings.json';
const LINE = 'Run the whole test suite before each commit.';
const rule = (header) => `---\n${header}\n---\nRule.\n`;

test.for([
  [rule('globs: "*.ts"'), rule('paths: "*.ts"')],
  [rule('paths:\n  - **/*.ts\n  - src/a'), rule('paths:\n  - "**/*.ts"\n  - src/a')],
  [rule('applyTo:\n  - *.ts'), rule('paths:\n  - "*.ts"')],
  [`\n${rule('paths: src/**')}`, rule('paths: src/**')],
  [`# Title\n\n${rule('paths: src/**')}`, '---\npaths: src/**\n---\n# Title\n\nRule.\n'],
])('rule-always-loads mends %j', ([before, after]) => {
  checkFix(ruleAlwaysLoads, { [RULE]: before }, after);
});

describe('unmatched-paths', () => {
  const files = { 'src/a.ts': '' };

  test.for([
    ['paths: ./src/*.ts', 'paths: /src/*.ts'],
    ["paths:\n  - 'src\\a.ts'", "paths:\n  - 'src/a.ts'"],
    ['paths: [**/*.ts, *.js]', 'paths: ["**/*.ts","*.js"]'],
  ])('respells %j', ([before, after]) => {
    checkFix(unmatchedPaths, { ...files, [RULE]: rule(before) }, rule(after));
  });

  test('reports a rule that matches nothing, but not one that matches by some pattern, nor a rule of the user', () => {
    expect(checkOne(unmatchedPaths, { ...files, [RULE]: rule('«paths: lib/**»') })).toContain('never gets this rule');
    checkClean(unmatchedPaths, { [RULE]: rule('paths: dist/**') }, { git: { commitState: () => 'ignored' } });
    checkClean(unmatchedPaths, {
      ...files,
      [RULE]: rule('paths: "SRC/*.{ts,tsx}"'),
      '~/.claude/rules/go.md': rule('paths: "*.go"'),
    });
  });
});

describe('settings', () => {
  test.for([
    ['{«"automemoryEnabled"»: false}', '{"autoMemoryEnabled": false}'],
    ['{"autoMemoryDirectory": «"$HOME/notes"»}', '{"autoMemoryDirectory": "~/notes"}'],
    ['{"claudeMdExcludes": ["**/ok/**", «"vendor/**"»]}', '{"claudeMdExcludes": ["**/ok/**", "**/vendor/**"]}'],
  ])('%s is mended', ([before, after]) => {
    checkFix(ignoredSetting, { [SETTINGS]: before }, after);
  });

  test.for([
    [{ [SETTINGS]: '{"autoMemoryDirectory": "./memory"}' }, 'absolute path'],
    [{ [SETTINGS]: '{"claudeMd": "x"}' }, 'only in managed'],
    [{ [SETTINGS]: '{"claudeMdExcludes": ["!a"]}' }, 'every other'],
    [
      { [SETTINGS]: '{"pluginConfigs": {"agents-md@builtin": {"options": {"instructionFiles": "claude-md"}}}}' },
      'cannot choose',
    ],
    [{ [SETTINGS]: '{"autoMemoryEnabled": true, "env": {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1"}}' }, 'outranks'],
    [{ '~/.claude/settings.local.json': '{"autoMemoryEnabled": false}' }, 'only in a project'],
  ])('%j has no effect', ([tree, cause]) => {
    expect(checkOne(ignoredSetting, tree)).toContain(cause);
  });

  test("the repository's settings have none from a subfolder", () => {
    const tree = { '.git/HEAD': '', 'sub/x': '', [SETTINGS]: '{"autoMemoryEnabled": false}' };
    checkClean(ignoredSetting, tree);
    checkOne(ignoredSetting, tree, { start: `${PROJECT}/sub` });
  });

  test('a stray comma and a quoted boolean are mended, and a comment is not taken out', () => {
    checkFix(invalidSettings, { [SETTINGS]: '{\n"a": 1,\n}' }, '{\n"a": 1\n}');
    checkFix(invalidSettings, { [SETTINGS]: '{"autoMemoryEnabled": "false"}' }, '{"autoMemoryEnabled": false}');
    expect(findingsOf(invalidSettings, { [SETTINGS]: '// mine\n{}' })[0].fix).toBeUndefined();
  });
});

describe('shadowed-agents-md', () => {
  test('is a warning where Claude is meant to get the file', () => {
    const tree = { 'CLAUDE.md': 'See AGENTS.md.\n', 'AGENTS.md': LINE };
    checkFix(shadowedAgents, tree, { 'CLAUDE.md': 'See AGENTS.md.\n\n@AGENTS.md\n' });
    checkFix(
      shadowedAgents,
      { 'CLAUDE.local.md': 'Mine.\n', 'AGENTS.md': LINE },
      { 'CLAUDE.local.md': 'Mine.\n\n@AGENTS.md\n' },
    );
    expect(findingsOf(shadowedAgents, tree)[0].severity).toBe('warning');
  });

  test('leaves a separate text to the user, and is silent on a mirror or a pointer', () => {
    expect(findingsOf(shadowedAgents, { 'CLAUDE.md': 'Other.', 'AGENTS.md': LINE })).toMatchObject([
      { severity: 'info', fix: { manual: true } },
    ]);
    for (const text of [`# Agents\n${LINE}`, 'Read CLAUDE.md.'])
      checkClean(shadowedAgents, { 'CLAUDE.md': LINE, 'AGENTS.md': text });
  });
});

test('symlink-stub becomes an import, by itself only if git does not have it as a link', () => {
  const tree = { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': LINE };
  checkFix(symlinkStub, tree, '@AGENTS.md');
  expect(findingsOf(symlinkStub, tree, { git: { commitState: () => 'link' } })[0].fix.manual).toBe(true);
  checkClean(symlinkStub, { 'CLAUDE.md': 'missing.md' });
});

test('a copy is loaded twice, and a shared line is a duplicate, but not between sibling packages', () => {
  const copy = { 'CLAUDE.md': LINE, '.claude/CLAUDE.md': LINE };
  expect(checkOne(loadedTwice, copy)).toContain('same text as CLAUDE.md');
  checkClean(duplicateLine, copy);
  expect(
    checkOne(duplicateLine, { '~/.claude/CLAUDE.md': `# Mine\n- ${LINE}\n`, 'a/CLAUDE.md': `1. «**${LINE}**»\n` }),
  ).toContain('~/.claude/CLAUDE.md:2');
  for (const check of [loadedTwice, duplicateLine]) {
    checkClean(check, {
      'a/CLAUDE.md': LINE,
      'b/CLAUDE.md': LINE,
      'CLAUDE.md': '@AGENTS.md',
      'c/CLAUDE.md': '@AGENTS.md',
    });
  }
});

describe('contradiction', () => {
  test.for([
    ['Use pnpm for all installs.', 'Always use `npm`, not yarn.'],
    ['**Package manager:** bun', 'Never use bun.'],
    ['Always squash commits.', 'NEVER squash commits!'],
    ['Use pnpm for this project.', 'Install dependencies with `npm install`.'],
    ['**Package manager**: pnpm (v9)', 'Use `yarn` to install dependencies.'],
    ['Always use default exports.', 'Don’t use default exports, they break refactoring.'],
    ['Indent with tabs.', 'Use 2 spaces for indentation.'],
  ])('%s / %s', ([first, second]) => {
    expect(checkOne(contradiction, { 'CLAUDE.md': `- ${first}\n`, [RULE]: `- «${second}»\n` })).toContain(first);
  });

  test.for([
    ['Use pnpm.', 'Use npm for the docs site.'],
    ['Use pnpm, never npm.', 'Never use npm.'],
    ['Always squash commits.', 'Never squash commits on main.'],
    ['Use pnpm.', '```\nUse npm.\n```'],
  ])('is not %s / %s', ([first, second]) => {
    checkClean(contradiction, { 'CLAUDE.md': first, [RULE]: second });
  });

  test('is only info where a line that leads in may be the condition', () => {
    const text = 'In feature branches:\n- Always rebase.\n\nOn main:\n- Never rebase.\n';
    expect(findingsOf(contradiction, { 'CLAUDE.md': text })).toMatchObject([{ severity: 'info' }]);
  });

  test('is not a nested file that overrules the top one', () => {
    checkClean(contradiction, { 'CLAUDE.md': 'Use pnpm.', 'docs/CLAUDE.md': 'Use npm.' });
  });
});

test('a ban that a program could enforce hints at a hook, and a long procedure at a skill', () => {
  checkOne(hookCandidate, { 'CLAUDE.md': '- «NEVER push to main.»\n- Never be vague.\n' });
  const steps = numbered(9, (n) => `${n}. Step ${n}`);
  checkOne(skillCandidate, { 'CLAUDE.md': `«## Releasing»\n\n${steps}` });
  checkClean(skillCandidate, { 'CLAUDE.md': numbered(9, (n) => `${n}. Principle ${n}`), 'sub/CLAUDE.md': steps });
});
