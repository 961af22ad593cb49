// The labelled public indexes. A .tsv file has a row for each: its repository on GitHub, its commit and folder, the
// lines that its owner would keep in view, and those that could leave first. The lines are model-labelled, and counted
// from 1. `tuning`, `read` and `heldOut` are near or over budget, and `others`, of any size, are only there to learn from.
// The results of `read` have shaped Fit's rules, but no weight is learnt from them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export function indexesIn(set) {
  const rows = readFileSync(join(import.meta.dirname, `${set}.tsv`), 'utf8').trim();
  return rows.split('\n').map((row) => {
    const [repository, commit, folder, keep, go] = row.split('\t');
    return { clone: repository.replace('/', '+'), commit, folder, keep: placesIn(keep), go: placesIn(go) };
  });
}

/** From line numbers such as 1,4-6 to places that count from 0. */
function placesIn(ranges = '') {
  return (ranges.match(/[\d-]+/g) ?? []).flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at - 1);
  });
}

/** The index and its notes, by name. `clones` has each repository as OWNER+NAME. */
export function filesOf(clones, { clone, commit, folder }) {
  const git = (args, input) => execFileSync('git', ['-C', join(clones, clone), ...args], { input, maxBuffer: 2 ** 28 });
  const listing = git(['ls-tree', '-r', '-z', `${commit}:${folder}`]).toString();
  const files = [...listing.matchAll(/100\d+ blob (\w+)\t([^\0]*\.md)\0/g)];
  if (!files.some(([, , name]) => name === 'MEMORY.md')) throw new Error(`${clone} has no index in ${folder}.`);
  const blobs = git(['cat-file', '--batch=%(objectsize)'], files.map(([, hash]) => `${hash}\n`).join(''));
  let end = -1;
  return files.map(([, , name]) => {
    const start = blobs.indexOf('\n', end + 1) + 1;
    end = start + (Number(blobs.toString('utf8', end + 1, start)) || 0);
    return { name, bytes: blobs.subarray(start, end) };
  });
}

/** Only such lines count. A fence or the dashes of a table would seem to stay wherever another one does. */
export function hasWords(line = '') {
  return /[\p{L}\p{N}]/u.test(line) && !line.trim().startsWith('```');
}
