import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { comparisonReport } from '../../src/app/transcripts/comparison';
import { withHistory } from '../support/history';
import { writeTree } from '../support/scratch';
import { transcriptOf } from '../support/transcripts';

const TREE = {
  'CLAUDE.md': 'Tabs. @guide.md\n',
  'guide.md': 'Guide.\n',
  'AGENTS.md': 'Agents.\n',
  'api/CLAUDE.md': 'Api.\n',
  'api/x.ts': '',
};
const SENT = { 'CLAUDE.md': 'Tabs. @guide.md', 'guide.md': 'Guide.' };

/** The files that are not the same, after a conversation that was sent `sent`, and then `since`. */
const unlike = (sent, since = () => {}, during = () => {}) =>
  withHistory(
    {},
    async ({ home, project, look }) => {
      const time = Date.now() - 60_000;
      for (const name of Object.keys(TREE)) fs.utimesSync(join(project, name), 1, 1);
      const talk = transcriptOf(home, project);
      talk.start(
        Object.entries(sent).map(([name, text]) => [join(project, name), text]),
        time,
      );
      during(talk, project, time);
      // It has not been answered, so it shows nothing.
      transcriptOf(home, project, 'talk-2').row({ type: 'user', message: { content: 'Hi' } });
      await sleep(20);
      since(project);
      const { files } = await comparisonReport(look(), project);
      return files.filter(({ verdict }) => verdict !== 'same').map(({ label, verdict }) => `${label} ${verdict}`);
    },
    TREE,
  );

test.for([
  ['nothing', SENT, undefined, []],
  ['another text', { ...SENT, 'guide.md': 'Other.' }, undefined, ['guide.md different']],
  ['a file too few', { 'CLAUDE.md': SENT['CLAUDE.md'] }, undefined, ['guide.md different']],
  ['a file too many', { ...SENT, 'AGENTS.md': 'Agents.' }, undefined, ['AGENTS.md different']],
  ['another order', { 'guide.md': 'Guide.', 'CLAUDE.md': SENT['CLAUDE.md'] }, undefined, ['guide.md different']],
  ['an edit', SENT, (dir) => writeTree(dir, { 'guide.md': 'New.' }), ['guide.md edited']],
  [
    'a move that keeps the time',
    SENT,
    (dir) => fs.renameSync(join(dir, 'api/CLAUDE.md'), join(dir, 'guide.md')),
    ['guide.md edited'],
  ],
  ['a new file', SENT, (dir) => writeTree(dir, { '.claude/rules/r.md': 'New.' }), ['.claude/rules/r.md edited']],
  [
    'an import taken out',
    SENT,
    (dir) => writeTree(dir, { 'CLAUDE.md': 'Tabs.' }),
    ['CLAUDE.md edited', 'guide.md edited'],
  ],
  [
    'a deletion that lets AGENTS.md load',
    SENT,
    (dir) => fs.rmSync(join(dir, 'CLAUDE.md')),
    ['CLAUDE.md edited', 'guide.md edited', 'AGENTS.md edited'],
  ],
  [
    'a new exclusion',
    SENT,
    (dir) => writeTree(dir, { '.claude/settings.json': '{"claudeMdExcludes":["**/guide.md"]}' }),
    ['guide.md edited'],
  ],
  [
    'an edit beside a real difference',
    { ...SENT, 'guide.md': 'Other.' },
    (dir) => writeTree(dir, { 'CLAUDE.md': 'Spaces. @guide.md' }),
    ['CLAUDE.md edited', 'guide.md different'],
  ],
])('%s', async ([, sent, since, expected]) => expect(await unlike(sent, since)).toEqual(expected));

test('a Read has to bring its nested file, which may also come without one', async () => {
  const reads = (talk, dir, time) => talk.read(join(dir, 'api/x.ts'), time);
  const brings = (talk, dir, time) =>
    talk.row(
      {
        type: 'attachment',
        attachment: { type: 'nested_memory', path: join(dir, 'api/CLAUDE.md'), content: { content: 'Api.\n' } },
      },
      time,
    );
  expect(await unlike(SENT, undefined, reads)).toEqual(['api/CLAUDE.md different']);
  expect(await unlike(SENT, undefined, (...args) => [reads(...args), brings(...args)])).toEqual([]);
  expect(await unlike(SENT, undefined, brings)).toEqual([]);
});
