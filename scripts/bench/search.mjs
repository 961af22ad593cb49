// Search on the workload: the command beside a plain read of the same files, and the server once its index is built.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fdir } from 'fdir';
import { cli } from '../programs.mjs';
import { startServer } from '../server.mjs';
import { median, ratio, spread, timed } from './measure.mjs';

const COLD_RUNS = 11;
const WARM_QUERIES = 200;
/** The watcher and the history's first look belong to start-up. */
const START_MILLISECONDS = 10_000;
const INDEXING_MILLISECONDS = 10_000;
const PLAIN = `const fs = require('node:fs');
for (const path of JSON.parse(fs.readFileSync(process.argv[1], 'utf8'))) fs.readFileSync(path, 'utf8');`;

export async function search({ large: { folder: workload, home, project } }) {
  const files = new fdir()
    .withFullPaths()
    .exclude((name) => ['node_modules', '.git', '.memlens'].includes(name))
    .filter((path) => path.endsWith('.md') && !path.endsWith('README.md'))
    .crawl(workload)
    .sync();
  const list = join(dirname(workload), 'searched.json');
  writeFileSync(list, JSON.stringify(files));
  // Words of the notes themselves, so that every query has thousands of files to rank.
  const sentences = files
    .filter((path, at) => at % 17 === 0 && path.includes('/memory/') && !path.endsWith('MEMORY.md'))
    .map(
      (path) =>
        readFileSync(path, 'utf8')
          .split('\n---\n')[1]
          ?.match(/[a-z]+/gi) ?? [],
    )
    .filter((words) => words.length > 8);
  const pairs = sentences.map((words) => words.filter((word) => word.length > 3).slice(0, 2));

  const run = (args) => timed(() => execFileSync(process.execPath, args, { cwd: project, env: { HOME: home } }));
  const [plain, cold] = [[], []];
  for (const pair of pairs.slice(0, COLD_RUNS)) {
    plain.push(await run(['-e', PLAIN, list]));
    cold.push(await run([cli, 'search', ...pair]));
  }

  const { connection, stop } = await startServer(home, project);
  await sleep(START_MILLISECONDS);
  await connection.sendRequest('memoryLens/prepareSearch', {});
  await sleep(INDEXING_MILLISECONDS);
  const ask = async (queries) => {
    const times = [];
    for (const query of queries.slice(0, WARM_QUERIES)) {
      times.push(await timed(() => connection.sendRequest('memoryLens/search', { query, limit: 20 })));
      await sleep(50);
    }
    return times;
  };
  const questions = sentences.map((words) => `why ${words.slice(0, 8).join(' ')}?`);
  const typed = await ask(questions.flatMap((question) => [...question].map((_, at) => question.slice(0, at + 1))));
  const warm = await ask(pairs.map((pair) => pair.join(' ')));
  const pasted = await ask(questions.toReversed());
  await stop();
  return [
    ratio('search, times a plain read', median(cold), median(plain), 6),
    spread('warm query of two new words, p95 ms', warm, 0.95, 30),
    spread('warm keystroke of a question, p95 ms', typed, 0.95, 30),
    spread('warm question that is pasted whole, p95 ms', pasted, 0.95),
  ];
}
