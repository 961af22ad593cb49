// The server while it reads a gigabyte of one project's transcripts.
import { appendFileSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../server.mjs';
import { megabytesOf, spread, timed } from './measure.mjs';

const TRANSCRIPTS = 100;
const TRANSCRIPT_BYTES = 10_000_000;
const SETTLE_MILLISECONDS = 10_000;

export async function transcripts({ large: { home, project, memoryDir } }) {
  const { connection, pid, stop } = await startServer(home, project);
  const notes = readdirSync(memoryDir).filter((name) => name !== 'MEMORY.md');
  const conversations = async () => {
    const { rows } = await connection.sendRequest('memoryLens/project', { start: project });
    return Number(/ in ([\d,]+) conversation/.exec(JSON.stringify(rows))?.[1].replace(',', '') ?? 0);
  };
  await conversations();
  await sleep(SETTLE_MILLISECONDS);
  const [known, before] = [await conversations(), megabytesOf(pid)];

  const paths = Array.from({ length: TRANSCRIPTS }, (_, at) => join(dirname(memoryDir), `long-${at}.jsonl`));
  const [waits, growth] = [[], []];
  let seconds;
  for (const [from, to] of [
    [0, TRANSCRIPTS / 10],
    [TRANSCRIPTS / 10, TRANSCRIPTS],
  ]) {
    // They arrive while the server is stopped, so that it has all of them before it at once.
    process.kill(pid, 'SIGSTOP');
    for (const path of paths.slice(from, to))
      writeTranscript(
        path,
        project,
        notes.map((name) => join(memoryDir, name)),
      );
    process.kill(pid, 'SIGCONT');
    const start = performance.now();
    for (let read = known; read < known + to; await sleep(200)) {
      waits.push(await timed(async () => (read = await conversations())));
    }
    seconds = (performance.now() - start) / 1000;
    await sleep(2000);
    growth.push(megabytesOf(pid) - before);
  }
  await stop();
  for (const path of paths) rmSync(path);
  return [
    spread('This Project while 1 GB of transcripts is read, median ms', waits, 0.5, 200),
    spread('This Project while 1 GB of transcripts is read, slowest ms', waits, 1, 1000),
    {
      work: 'growth of the server from 0.1 to 1 GB of transcripts, MB',
      value: growth[1] - growth[0],
      target: 50,
      beside: `read in ${seconds.toFixed(1)} s`,
    },
  ];
}

/** Source files are read and edited, and one call in twenty opens a note. */
function writeTranscript(path, cwd, notes) {
  const source = 'export const total = items.reduce((sum, item) => sum + item.price, 0); // "cents"\n'.repeat(50);
  const rows = [];
  for (let call = 0, bytes = 0; bytes < TRANSCRIPT_BYTES; call++) {
    const [id, timestamp] = [`toolu_${call}`, new Date(Date.now() - call).toISOString()];
    const file_path = call % 20 === 0 ? notes[call % notes.length] : join(cwd, 'src', `${call}.ts`);
    const pair = [
      {
        type: 'assistant',
        cwd,
        timestamp,
        message: { content: [{ type: 'tool_use', id, name: 'Read', input: { file_path } }] },
      },
      {
        type: 'user',
        cwd,
        timestamp,
        message: { content: [{ type: 'tool_result', tool_use_id: id, content: source }] },
      },
    ].map((row) => `${JSON.stringify(row)}\n`);
    rows.push(...pair);
    bytes += pair[0].length + pair[1].length;
  }
  appendFileSync(path, rows.join(''));
}
