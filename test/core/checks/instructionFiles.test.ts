import { expect, test } from 'vitest';
import { instructionsTruncated } from '../../../src/core/checks/instructionsTruncated';
import { longInstructions } from '../../../src/core/checks/longInstructions';
import { misnamedFile } from '../../../src/core/checks/misnamedFile';
import { ruleAlwaysLoads } from '../../../src/core/checks/ruleAlwaysLoads';
import { checkClean, checkOne } from '../../support/checks';
import { numbered } from '../../support/memoryDisk';

test('advises on a long CLAUDE.md, and says that it is not cut', () => {
  expect(checkOne(longInstructions, { 'CLAUDE.md': numbered(201) })).toMatch(/201 lines .* It is not cut/);
});

test('gives no advice on 200 lines, a long note or imported data', () => {
  checkClean(longInstructions, {
    'CLAUDE.md': `@a.json\n${numbered(199)}`,
    'a.json': numbered(300),
    'memory/n.md': numbered(300),
  });
});

test('reports a file that is too long to load on demand, but not at start', () => {
  const text = numbered(1600, () => 'x'.repeat(99));
  expect(checkOne(instructionsTruncated, { 'CLAUDE.md': text, 'a/CLAUDE.md': text })).toContain('the first 149,999');
});

test.for([
  ['---\n«globs: "*.ts"»\n---\nx', /reads "paths", not "globs"/],
  ['---\n«Paths: src/**»\n---\nx', /not "Paths"/],
  ['---\npaths:\n  - **/*.ts\n---\nx', /not valid YAML.*starts with \* needs quotes/],
  ['«# Title»\n\n---\npaths: src/**\n---\nx', /very first line/],
  ['\n---\npaths: src/**\n---\nx', /very first line/],
  ['«---yaml»\npaths: src/**\n---\nx', /alone on its line/],
  ['«---»\npaths: src/**\nx', /no closing/],
  ['---\rpaths: src/**\r---\rx', /CR alone/],
])('says why %j loads always', ([text, cause]) => {
  expect(checkOne(ruleAlwaysLoads, { '.claude/rules/r.md': text })).toMatch(cause);
});

test.for([
  'No header.',
  '---\npaths: **/*.ts\n---\nx',
  '---\npaths: "**"\n---\nx',
  '---\nglobs: "**/*"\n---\nx',
  '---\nglobs: "*.ts"\nalwaysApply: true\n---\nx',
  'Write rules like this:\n\n```\n---\npaths: src/**\n---\n```',
])('is silent on the rule %j', (text) => checkClean(ruleAlwaysLoads, { '.claude/rules/r.md': text }));

test.for([
  'claude.md',
  'Agents.md',
  '.claude/CLAUDE.local.md',
  '.claude/rules/r.mdc',
  '.claude/rules/r.MD',
  '.claude/rule/r.md',
  '.claude/Rules/r.md',
  'memory/memory.md',
])('says that %s is not looked for', (name) => {
  expect(checkOne(misnamedFile, { [name]: 'text' })).toContain('Claude Code looks only for');
});

test('leaves alone what may be meant for another reader', () => {
  checkClean(misnamedFile, { 'docs/claude.md': 'x', 'AGENTS.override.md': 'x', '.claude/rules/notes.txt': 'x' });
});
