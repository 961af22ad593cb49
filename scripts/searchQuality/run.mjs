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

const table = {};
for (const set of ['tuning', 'heldOut']) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
  const blocks = readFileSync(join(import.meta.dirname, `${set}.tsv`), 'utf8')
    .trim()
    .split('\n\n');
  const folders = blocks.map((block, at) => checkOut(home, join(home, `project-${at}`), block));
  writeFileSync(
    join(home, '.claude.json'),
    JSON.stringify({ projects: Object.fromEntries(folders.map(({ project }) => [project, {}])) }),
  );
  mkdirSync(join(home, 'elsewhere'));
  const { connection, stop } = await startServer(home, join(home, 'elsewhere'));
  const everything = baseline(folders.flatMap(({ files }) => files));
  for (const narrowed of [true, false]) {
    const ranks = { MiniSearch: [], 'Memory Lens': [] };
    for (const { project, files, questions } of folders) {
      const theirs = narrowed ? baseline(files) : everything;
      for (const { query, answers } of questions) {
        const request = { query, limit: LIMIT, project: narrowed ? project : undefined };
        const { results } = await connection.sendRequest('memoryLens/search', request);
        ranks['Memory Lens'].push(
          rankIn(
            results.map(({ path }) => path),
            answers,
          ),
        );
        ranks.MiniSearch.push(
          rankIn(
            theirs.search(query).map(({ id }) => id),
            answers,
          ),
        );
      }
    }
    for (const [engine, list] of Object.entries(ranks)) {
      const mean = (measure) =>
        Number(((100 * list.reduce((sum, rank) => sum + measure(rank), 0)) / list.length).toFixed(1));
      table[`${set}, ${narrowed ? 'one folder' : 'all folders'}: ${engine}`] = {
        queries: list.length,
        'Recall@1': mean((rank) => rank <= 1),
        'Recall@5': mean((rank) => rank <= 5),
        'MRR@10': mean((rank) => (rank <= 10 ? 1 / rank : 0)),
      };
    }
  }
  await stop();
  rmSync(home, { recursive: true });
}
console.table(table);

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
