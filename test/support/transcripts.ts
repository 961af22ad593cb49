import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { slug } from '../conformance/caseFormat.mjs';

/** Writes the transcript of a conversation that started in `cwd`, row by row, in the shapes that Claude Code uses. */
export function transcriptOf(home, cwd, name = 'talk-1') {
  const path = join(home, '.claude', 'projects', slug(cwd), `${name}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  let calls = 0;
  const row = (fields, time = Date.now()) =>
    appendFileSync(path, `${JSON.stringify({ cwd, version: '2.1.0', timestamp: new Date(time), ...fields })}\n`);
  /** `act` is what the tool does to the disk, between the call and its result. */
  const call = (tool, input, { time, act, failed, outcome } = {}) => {
    const id = `toolu_${++calls}`;
    row({ type: 'assistant', message: { content: [{ type: 'tool_use', id, name: tool, input }] } }, time);
    act?.();
    const content = [{ type: 'tool_result', tool_use_id: id, is_error: failed }];
    row({ type: 'user', message: { content }, toolUseResult: outcome }, time);
  };
  return {
    path,
    row,
    call,
    read: (file_path, time, failed) => call('Read', { file_path }, { time, failed }),
    /** `files` are pairs of a path and the text that was sent. */
    start(files, time) {
      row({ type: 'user', message: { content: 'Tidy the deploy notes' } }, time);
      const listed = files.map(([file, content]) => ({
        path: file,
        type: file.endsWith('MEMORY.md') ? 'AutoMem' : 'Project',
        content,
      }));
      row({ type: 'attachment', attachment: { type: 'instructions', files: listed } }, time);
      row({ type: 'assistant', message: { content: [{ type: 'text', text: 'ok' }] } }, time);
    },
  };
}
