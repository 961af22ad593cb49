import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { withHistory } from '../support/history';
import { transcriptOf } from '../support/transcripts';

const stamped = (id, time, body = 'Text.\n') =>
  `---\nname: a\nmetadata:\n  originSessionId: ${id}\n  modified: ${new Date(time).toISOString()}\n---\n\n${body}`;
const OLD = stamped('earlier', Date.UTC(2026, 0, 1));
const CLAUDE = { author: 'claude', conversation: 'talk-1', shownBy: 'transcript', alerts: [] };
const OUTSIDE = { author: 'outside', conversation: null, shownBy: null };

const put = (path, text) => () => fs.writeFileSync(path, text);
const edit = (talk, path, from, to) => {
  const originalFile = fs.readFileSync(path, 'utf8');
  const outcome = { originalFile, oldString: from, newString: to };
  talk.call('Edit', { file_path: path }, { act: put(path, originalFile.replace(from, to)), outcome });
};
const later = (path) => fs.utimesSync(path, new Date(), new Date(Date.now() + 1000));

test.for([
  [
    'a Write',
    CLAUDE,
    (talk, path) => talk.call('Write', { file_path: path, content: 'New.\n' }, { act: put(path, 'New.\n') }),
  ],
  ['an Edit', CLAUDE, (talk, path) => edit(talk, path, 'Text', 'Words')],
  [
    'an rm',
    CLAUDE,
    (talk, path) => talk.call('Bash', { command: `cd "${path}/.." && rm -f a.md` }, { act: () => fs.rmSync(path) }),
  ],
  [
    'an append by the shell',
    { ...CLAUDE, alerts: [expect.stringContaining('Not all')] },
    (talk, path) => talk.call('Bash', { command: `echo x >> ${path}` }, { act: put(path, `${OLD}x\n`) }),
  ],
  [
    'an mv',
    CLAUDE,
    (talk, path) =>
      talk.call('Bash', { command: `mv ${path} ${path}.md` }, { act: () => fs.renameSync(path, `${path}.md`) }),
  ],
  ['an edit by hand that keeps the stamp', OUTSIDE, (_, path) => put(path, `${OLD}More.\n`)()],
  ['an older stamp that comes back', OUTSIDE, (_, path) => put(path, stamped('earlier', Date.UTC(2025, 0, 1)))()],
  [
    'a Write that failed',
    OUTSIDE,
    (talk, path) =>
      talk.call('Write', { file_path: path, content: `${OLD}x` }, { act: put(path, `${OLD}x`), failed: true }),
  ],
  [
    'a deletion after a Read',
    OUTSIDE,
    (talk, path) => [talk.call('Bash', { command: `cat ${path}; rm other.md` }), fs.rmSync(path)],
  ],
  [
    'an edit by hand after an Edit',
    OUTSIDE,
    (talk, path) => [edit(talk, path, 'Text', 'Words'), put(path, `${OLD}Mine.\n`)(), later(path)],
  ],
  [
    'an Edit after an edit by hand',
    { ...CLAUDE, alerts: [expect.stringContaining('Not all')] },
    (talk, path) => [put(path, `${OLD}Mine.\n`)(), edit(talk, path, 'Text', 'Words')],
  ],
  [
    'a new stamp with a new conversation',
    { author: 'claude', conversation: 'other', shownBy: 'front matter' },
    (_, path) => put(path, stamped('other', Date.now()))(),
  ],
  [
    'a new stamp with the old conversation',
    { author: 'claude', conversation: null, shownBy: 'front matter' },
    (_, path) => put(path, stamped('earlier', Date.now()))(),
  ],
])('the author of %s', ([, expected, act]) =>
  withHistory({ 'a.md': OLD }, async ({ home, project, at, changes }) => {
    act(transcriptOf(home, project), at('a.md'));
    expect(await changes()).toMatchObject([expected]);
  }),
);

test('a transcript that is written after the change was recorded still names its author', () =>
  withHistory({ 'a.md': 'Old.\n' }, async ({ home, project, at, changes }) => {
    fs.writeFileSync(at('a.md'), 'New.\r\n');
    expect(await changes()).toMatchObject([OUTSIDE]);
    transcriptOf(home, project).call('Write', { file_path: at('a.md'), content: 'New.\n' });
    expect(await changes()).toMatchObject([CLAUDE]);
  }));
