import { expect, test } from 'vitest';
import { brokenNoteLink } from '../../../src/core/checks/brokenNoteLink';
import { checkClean, checkFix, checkOne, findingsOf } from '../../support/checks';

const withNote = (text, name = 'a.md') => ({
  [`memory/${name}`]: text,
  'memory/deploy_steps.md': 'Steps.',
  'memory/feedback_no_mocks.md': 'No mocks.',
  'memory/.archive/retries.md': 'Retries.',
  'docs/guide.md': '',
  'setup.md': '',
});

test.for([
  'See [the queue](«queue.md»).\n',
  'See [the queue](<«./job queue.md#limits»>).\n',
  'See [the queue][q].\n\n[q]: «queue.md»\n',
])('reports %j', (text) => {
  expect(checkOne(brokenNoteLink, withNote(text))).toMatch(/queue\.md does not exist, so Claude cannot follow/);
});

test.for([
  ['[D](«deploy-steps.md#a»)\n', '[D](deploy_steps.md#a)\n'],
  ['[D](«memory/deploy_steps.md»)\n', '[D](deploy_steps.md)\n'],
  ['[D](«.archive/deploy_steps.md»)\n', '[D](deploy_steps.md)\n'],
  ['[R](«retries.md»)\n', '[R](.archive/retries.md)\n'],
  ['See [[«no-mocks»]].\n', 'See [[feedback_no_mocks]].\n'],
])('mends %j', ([before, after]) => {
  checkFix(brokenNoteLink, withNote(before), after);
});

test('links to one missing note are one finding, and one fix mends them all', () => {
  const tree = {
    ...withNote('[D](«deploy-steps.md») [D](./deploy-steps.md)\n'),
    'memory/b/c.md': '[D](../deploy-steps.md)\n',
  };
  const fixed = {
    'memory/a.md': '[D](deploy_steps.md) [D](./deploy_steps.md)\n',
    'memory/b/c.md': '[D](../deploy_steps.md)\n',
  };
  expect(checkFix(brokenNoteLink, tree, fixed)).toContain('The link is in b/c.md too.');
});

test('a folder that has lost many notes gets one finding', () => {
  const text = Array.from({ length: 40 }, (_, at) => `- [Topic](topic-${at}.md)\n`).join('');
  expect(findingsOf(brokenNoteLink, withNote(text))).toMatchObject([{ message: expect.stringContaining('40 notes') }]);
});

test.for([
  'Write entries as `[Title](queue.md)`.',
  '```\n[Title](queue.md)\n```\n',
  'An entry reads [Title](file.md), or [Title](<name>.md).',
  'We removed [the queue](queue.md).',
  'Prose [with](brackets) and a [page](/blog/post).',
  'See [the guide](docs/guide.md), [the same](guide.md), [setup](setup.md) and [the code](src/main.ts).',
  'See [the plan](PLAN.md), and [the steps](docs/deploy_steps.md).',
  'See [the other project](../../other/memory/queue.md).',
  'See [[p:deploy-steps]].',
  'See [[a-note-to-come]], [[retries]] and [[user-no-mocks]].',
])('is quiet about %j', (text) => {
  checkClean(brokenNoteLink, withNote(text));
});

test.for(['session_2026-05-21_notes.md', 'logs/monday.md'])(
  'is quiet about a missing note in the record %s',
  (name) => {
    checkClean(brokenNoteLink, withNote('See [the queue](queue.md).\n', name));
  },
);
