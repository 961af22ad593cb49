import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/programs.mjs';
import { wireLaunch } from '../conformance/observe.mjs';
import { runRaw } from '../conformance/sandbox.mjs';
import { numbered } from '../support/memoryDisk';
import { lostLines } from '../support/plans';
import { memories } from '../support/randomMemory';
import { withScratch, writeTree } from '../support/scratch';

const SETTINGS = { '.claude/settings.json': '{"autoMemoryDirectory": "~/memory"}' };
const textsIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

/** What the real Claude Code sends of a memory folder, and whether it says that it cut the index. */
async function sent(texts) {
  const files = Object.entries({
    ...SETTINGS,
    ...Object.fromEntries(Object.entries(texts).map(([name, text]) => [`memory/${name}`, text])),
  });
  const { requests } = await runRaw({
    files: Object.fromEntries(files.map(([name, text]) => [`home/${name}`, text])),
    cwd: 'home/proj',
  });
  return {
    text: wireLaunch(requests[0]).at(-1).text,
    cut: JSON.stringify(requests[0].messages).includes('WARNING: MEMORY.md'),
  };
}

const repaired = (tree, args) =>
  withScratch((home) => {
    writeTree(home, { ...SETTINGS, 'proj/x': '', ...tree });
    execFileSync(process.execPath, [cli, ...args, '--write'], { cwd: join(home, 'proj'), env: { HOME: home } });
    return textsIn(join(home, 'memory'));
  });

const SHAPES = [
  ...fc
    .sample(memories({ minLength: 220, maxLength: 300 }), { seed: 11, numRuns: 5 })
    .map(({ tree }, at) => [`random index ${at}`, tree]),
  ['one huge line', { 'memory/MEMORY.md': 'word '.repeat(6000) }],
  ['CJK with CRLF', { 'memory/MEMORY.md': numbered(150, (n) => `- ${n} ${'部署之前先检查连接数。'.repeat(20)}\r`) }],
];

test.concurrent.for(SHAPES)('%s is cut before fit, and loads uncut after it', async ([, tree]) => {
  const index = tree['memory/MEMORY.md'];
  expect((await sent({ 'MEMORY.md': index })).cut).toBe(true);
  const after = await repaired(tree, ['fit']);
  const { text, cut } = await sent(after);
  expect(cut).toBe(false);
  const linked = Object.keys(after).filter((name) => name.startsWith('more-') && text.includes(`](${name})`));
  expect(lostLines([index], [after['MEMORY.md'], ...linked.map((name) => after[name])])).toEqual([]);
});

test.concurrent.for([20, 150])('two indexes of %i lines load uncut after relink', async (count) => {
  const tree = { 'memory/MEMORY.md': numbered(count), 'old/MEMORY.md': numbered(count, (n) => `- old ${n}`) };
  const { text, cut } = await sent(await repaired(tree, ['relink', '../old']));
  expect([cut, text]).toEqual([false, expect.stringMatching(new RegExp(`- old ${count}\n[\\s\\S]*- entry ${count}$`))]);
});
