// npm run bench:search -- CLONES: how often search finds the note that answers a question, beside plain MiniSearch.
//
// A .tsv file has a line "# OWNER/NAME COMMIT FOLDER" for each public memory folder on GitHub, and under it the
// model-labelled queries, each with the notes that answer it. CLONES has each repository as OWNER+NAME.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { eng } from 'stopword';
import { slug } from '../../test/conformance/caseFormat.mjs';
import { startServer } from '../server.mjs';

const [, , clones] = process.argv;
if (!clones) throw new Error('Give the folder that has the clones.');
const STOP_WORDS = new Set(eng);
const LIMIT = 30;

const ENGINES = ['MiniSearch', 'Memory Lens'];

console.table({ ...(await measure('tuning')), ...(await measure('heldOut')) });

/** The rows of one set of queries. */
async function measure(set) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
  const folders = fillHome(home, set);
  const { connection, stop } = await startServer(home, join(home, 'elsewhere'));
  const rows = {};
  for (const narrowed of [true, false]) {
    const ranks = await ranksOf(connection, folders, narrowed);
    for (const engine of ENGINES)
      rows[`${set}, ${narrowed ? 'one folder' : 'all folders'}: ${engine}`] = scoresOf(
        ranks.map((rank) => rank[engine]),
      );
  }
  await stop();
  rmSync(home, { recursive: true });
  return rows;
}

function fillHome(home, set) {
  const blocks = readFileSync(join(import.meta.dirname, `${set}.tsv`), 'utf8')
    .trim()
    .split('\n\n');
  const folders = blocks.map((block, at) => checkOut(home, join(home, `project-${at}`), block));
  const projects = Object.fromEntries(folders.map(({ project }) => [project, {}]));
  writeFileSync(join(home, '.claude.json'), JSON.stringify({ projects }));
  mkdirSync(join(home, 'elsewhere'));
  return folders;
}

/** For each query, where each engine has the answer. A narrowed search is in that query's folder alone. */
async function ranksOf(connection, folders, narrowed) {
  const everything = narrowed ? undefined : baseline(folders.flatMap(({ files }) => files));
  const ranks = [];
  for (const { project, files, questions } of folders) {
    const index = everything ?? baseline(files);
    for (const { query, answers } of questions) {
      const request = { query, limit: LIMIT, project: narrowed ? project : undefined };
      const { results } = await connection.sendRequest('memoryLens/search', request);
      const [theirs, ours] = [index.search(query).map(({ id }) => id), results.map(({ path }) => path)];
      ranks.push({ MiniSearch: rankIn(theirs, answers), 'Memory Lens': rankIn(ours, answers) });
    }
  }
  return ranks;
}

function scoresOf(ranks) {
  const mean = (score) => Number(((100 * ranks.reduce((sum, rank) => sum + score(rank), 0)) / ranks.length).toFixed(1));
  return {
    queries: ranks.length,
    'Recall@1': mean((rank) => rank <= 1),
    'Recall@5': mean((rank) => rank <= 5),
    'MRR@10': mean((rank) => (rank <= 10 ? 1 / rank : 0)),
  };
}

/** Makes a repository's folder the memory of `project`. */
function checkOut(home, project, block) {
  const [heading, ...lines] = block.split('\n');
  const [, repository, commit, folder] = heading.split(' ');
  const git = (...args) =>
    execFileSync('git', ['-C', join(clones, repository.replace('/', '+')), ...args], { encoding: 'utf8' });
  const memory = join(home, '.claude', 'projects', slug(project), 'memory');
  const names = git('ls-tree', '-rz', '--name-only', `${commit}:${folder}`).split('\0');
  const files = names
    .filter((name) => name.endsWith('.md'))
    .map((name) => ({ id: join(memory, name), text: git('show', `${commit}:${folder}/${name}`) }));
  for (const { id, text } of files) {
    mkdirSync(dirname(id), { recursive: true });
    writeFileSync(id, text);
  }
  mkdirSync(project);
  const questions = lines
    .map((line) => line.split('\t'))
    .map(([query, ...answers]) => ({ query, answers: answers.map((name) => join(memory, name)) }));
  return { project, files, questions };
}

function baseline(files) {
  const processTerm = (term) => (STOP_WORDS.has(term.toLowerCase()) ? null : stemmer(term.toLowerCase()));
  const index = new MiniSearch({ fields: ['text'], processTerm });
  index.addAll(files);
  return index;
}

/** From 1. No index is labelled as an answer, so its hits are left out on both sides. */
function rankIn(paths, answers) {
  const at = paths.filter((path) => basename(path) !== 'MEMORY.md').findIndex((path) => answers.includes(path));
  return at < 0 ? Infinity : at + 1;
}
