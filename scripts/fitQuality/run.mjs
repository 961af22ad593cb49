// npm run bench:fit -- CLONES [MEMLENS] [OUT]: how much of what its owner wants in view Fit to Budget leaves there.
//
// CLONES has the repository of each labelled index as OWNER+NAME. MEMLENS is the path of a build's memlens.js. The fitted
// files are copied to OUT, to be read.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { slug } from '../../test/conformance/caseFormat.mjs';
import { cli } from '../programs.mjs';
import { filesOf, hasWords, indexesIn } from './indexes.mjs';

const [, , clones, memlens = cli, out] = process.argv;
if (!clones) throw new Error('Give the folder that has the clones.');
const LINK_TARGET = /\]\(([^()]+)\)/;

for (const set of ['tuning', 'read', 'heldOut']) {
  const cases = indexesIn(set).map((index, at) => ({ ...index, name: `${at + 1} ${index.clone}` }));
  const results = cases.map(measure);
  const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
  console.table({
    ...Object.fromEntries(results.map((result, at) => [cases[at].name, rowOf(result)])),
    [set]: rowOf(Object.fromEntries(['keep', 'kept', 'go', 'gone', 'files'].map((key) => [key, total(key)]))),
  });
}

function rowOf({ keep, kept, go, gone, files, before = '', after = '' }) {
  const share = (part, whole) => `${part}/${whole} ${whole === 0 ? '' : ((100 * part) / whole).toFixed(1)}%`;
  return { kept: share(kept, keep), 'go moved': share(gone, go), files, before, after };
}

function measure({ name, ...labelled }) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
  const project = join(home, 'project');
  const memory = join(home, '.claude', 'projects', slug(project), 'memory');
  mkdirSync(project);
  const now = new Date();
  for (const file of filesOf(clones, labelled)) {
    const path = join(memory, file.name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, file.bytes);
    // A clone gives every file the same time.
    utimesSync(path, now, now);
  }

  const index = () => readFileSync(join(memory, 'MEMORY.md'), 'utf8');
  const before = index();
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };
  const run = spawnSync(process.execPath, [resolve(memlens), 'fit', '--write', '--json'], {
    cwd: project,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (run.status !== 0) throw new Error(`${name}: ${run.stderr}${run.stdout}`);
  const { changes, notes } = JSON.parse(run.stdout);
  if (changes.length === 0) console.log(`${name} is unchanged: ${notes.join(' ')}`);
  const after = index();

  const stays = inViewOf(before, after);
  const lines = linesOf(before);
  const [keep, go] = [labelled.keep, labelled.go].map((places) => places.filter((at) => hasWords(lines[at])));
  const lost = keep.filter((at) => !stays(at)).map((at) => lines[at]);
  if (out) {
    for (const { path } of changes) cpSync(path, join(out, name, path.slice(memory.length)));
    mkdirSync(join(out, name), { recursive: true });
    writeFileSync(join(out, name, 'lost.txt'), lost.map((line) => `${line}\n`).join(''));
  }
  rmSync(home, { recursive: true });
  return {
    keep: keep.length,
    kept: keep.length - lost.length,
    go: go.length,
    gone: go.filter((at) => !stays(at)).length,
    files: changes.filter((change) => change.before === null).length,
    before: sizeOf(before),
    after: sizeOf(after),
  };
}

/** A line is in view word for word, or as part of a shortened entry that still has its link. */
function inViewOf(before, after) {
  const old = before.split('\n');
  const unchanged = new Set(linesOf(before));
  const inView = new Set(linesOf(after));
  const targetIn = (line) => LINK_TARGET.exec(line)?.[1] ?? [];
  const shortened = new Set([...inView].filter((line) => !unchanged.has(line)).flatMap(targetIn));
  return (at) => {
    const entry = old.findLast((line, other) => other <= at && !/^\s+[^-\s]/.test(line));
    return inView.has(old[at].trim()) || shortened.has(targetIn(entry));
  };
}

function linesOf(text) {
  return text.split('\n').map((line) => line.trim());
}

function sizeOf(text) {
  return `${linesOf(text.trim()).length} lines ${(text.trim().length / 1000).toFixed(1)} KB`;
}
