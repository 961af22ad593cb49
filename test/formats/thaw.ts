import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { slug } from '../conformance/caseFormat.mjs';
import { git, runner } from '../support/cli';
import { withScratch, writeTree } from '../support/scratch';

/** The home folder that every sample was made in. */
const HOME = '/home/you';
export const PASSPHRASE = { MEMLENS_PASSPHRASE: 'correct horse' };

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/**
 * A scratch home with what a release stored. A sample is one JSON file, so that git converts none of its line ends:
 * `files` by name, what a kill left on top of them in `interrupted`, the `remote` as `git fast-export` prints it, and a
 * `bundle` in Base64. Samples are never made again. A release that changes a format adds one.
 */
export const withSample = (release, use, interruption) =>
  withScratch((home) => {
    const sample = JSON.parse(readFileSync(join(import.meta.dirname, 'samples', `${release}.json`), 'utf8'));
    const files = Object.entries({ ...sample.files, ...sample.interrupted[interruption] });
    const moved = mover(home, files);
    const contentOf = (name, content) =>
      content.base64
        ? Buffer.from(content.base64, 'base64')
        : /history\/.*json$/.test(name)
          ? younger(moved(content), Date.now() - sample.time)
          : moved(content);
    writeTree(home, Object.fromEntries(files.map(([name, content]) => [moved(name), contentOf(name, content)])));

    const [project, remote, bundle] = ['shop', 'remote.git', 'bundle.age'].map((name) => join(home, name));
    git(project, 'init');
    git(project, 'remote', 'add', 'origin', 'git@example.com:you/shop.git');
    if (sample.remote) {
      git(home, 'init', '--bare', remote);
      execFileSync('git', ['--git-dir', remote, 'fast-import', '--quiet'], { input: sample.remote });
      writeTree(home, { 'bundle.age': Buffer.from(sample.bundle, 'base64') });
    }
    const [memory, store] = [join(home, '.claude', 'projects', slug(project), 'memory'), join(home, '.memlens')];
    return use({
      home,
      project,
      memory,
      store,
      remote,
      bundle,
      ...runner(home, project),
      read: (name) => readFileSync(join(home, name), 'utf8'),
      remove: (...paths) => paths.map((path) => rmSync(path, { recursive: true })),
    });
  });

/** Puts `home` in the place of the sample's, also in the hashes of whatever names it. */
function mover(home, files) {
  const plainly = (text) => text.replaceAll(HOME, home).replaceAll(slug(HOME), slug(home));
  const hashed = files.flatMap(([name, content]) => {
    if (name.includes('/texts/')) return content;
    if (name.includes('/seen/')) return JSON.parse(content).folder;
    if (!name.endsWith('/state.json')) return [];
    const { remote, folders } = JSON.parse(content);
    return folders.map(({ key, progress }) => JSON.stringify([remote, key, progress.dir]));
  });
  const hashes = new Map(hashed.map((text) => [sha256(text), sha256(plainly(text))]));
  return (text) => plainly(text).replace(/[\da-f]{64}/g, (hash) => hashes.get(hash) ?? hash);
}

/** The history drops old changes, so its times move along with the calendar. */
function younger(json, milliseconds) {
  return json
    .replace(/(?<=")\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => new Date(Date.parse(time) + milliseconds).toISOString())
    .replace(/(?<=": )\d{13}/g, (time) => Number(time) + milliseconds);
}
