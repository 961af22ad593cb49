import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, onPath } from '../../scripts/programs.mjs';
import { completions } from '../../src/cli/completion';
import { createProgram } from '../../src/cli/program';
import { withProject } from '../support/cli';
import { withScratch, writeTree } from '../support/scratch';

async function offered(line) {
  const offer = completions(await createProgram(), line.split(' '));
  return typeof offer === 'string' ? offer : offer.map(([word]) => word);
}

test.for([
  ['', 'context'],
  ['rules ', 'sync'],
  ['help ', 'fit'],
  ['rules sync --', '--discard-edits'],
  ['check --all --format ', 'sarif'],
  ['check --format=s', 'sarif'],
  ['check --format = s', 'sarif'],
  ['silence --project x ', 'broken-import'],
  ['severity secret ', 'off'],
  ['rules add text --tools codex,c', 'codex,cursor'],
  ['connect codex --hook ', 'claude-desktop'],
  ['note reorder 3 ', 'before'],
])('"%s" offers %s', async ([line, word]) => {
  expect(await offered(line)).toContain(word);
});

test.for([
  ['context ', 'folders'],
  ['relink ', 'folders'],
  ['note pin --project ', 'folders'],
  ['context --read ', 'files'],
  ['silence secret ', 'files'],
  ['rules import a.md ', 'files'],
  ['context . ', []],
  ['search ', []],
  ['context -- --', []],
  ['nothing ', []],
  ['context --nothing=', []],
])('"%s" offers only %j', async ([line, offer]) => {
  expect(await offered(line)).toEqual(offer);
});

test("a note is completed from the project's memory, unless its name needs quotes", () =>
  withProject({}, ({ run, memory }) => {
    writeTree(memory, { 'MEMORY.md': '', 'deploys.md': '', '$(id).md': '' });
    expect(run(['completion', 'zsh'], { MEMLENS_COMPLETE: 'memlens\nnote\npin\n' }).stdout).toBe('words\ndeploys.md\n');
  }));

test.skipIf(process.platform === 'win32')('bash gets its words from the script, and runs nothing that is typed', () =>
  withScratch((dir) => {
    writeTree(dir, { memlens: `#!/bin/sh\nexec "${process.execPath}" "${cli}" "$@"\n` });
    chmodSync(join(dir, 'memlens'), 0o755);
    const script = `eval "$(memlens completion bash)"
      COMP_WORDS=(memlens check '$(touch ran)' --format = s) COMP_CWORD=5; _memlens; echo "\${COMPREPLY[@]}"`;
    const env = { HOME: dir, PATH: dir + delimiter + process.env.PATH };
    expect(spawnSync(onPath('bash'), ['-c', script], { cwd: dir, env, encoding: 'utf8' }).stdout).toBe('sarif\n');
    expect(existsSync(join(dir, 'ran'))).toBe(false);
  }),
);
