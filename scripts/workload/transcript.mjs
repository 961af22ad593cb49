import path from 'node:path';
import { between, moment, uuid } from './chance.mjs';
import { paragraph, rule } from './text.mjs';

/** The first line has no cwd, and later lines may name a subfolder. */
export function writeTranscript(out, project, folder) {
  const sessionId = uuid();
  const start = moment().getTime();
  const rows = [{ type: 'queue-operation', operation: 'enqueue', timestamp: new Date(start).toISOString(), sessionId }];
  for (let turn = 0, turns = 2 * between(2, 10), parentUuid = null; turn < turns; turn++) {
    const type = turn % 2 ? 'assistant' : 'user';
    const message = { role: type, content: turn % 2 ? [{ type: 'text', text: paragraph() }] : rule() };
    const cwd = turn > 11 ? path.join(project, 'src') : project;
    rows.push({
      parentUuid,
      type,
      message,
      uuid: uuid(),
      timestamp: new Date(start + turn * 20_000).toISOString(),
      cwd,
      sessionId,
      gitBranch: 'main',
    });
    parentUuid = rows.at(-1).uuid;
  }
  out.write(path.join(folder, `${sessionId}.jsonl`), `${rows.map((row) => JSON.stringify(row)).join('\n')}\n`);
  out.totals.transcripts++;
}
