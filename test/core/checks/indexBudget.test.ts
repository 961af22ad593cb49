import { expect, test } from 'vitest';
import { indexNearLimit } from '../../../src/core/checks/indexNearLimit';
import { indexTruncated } from '../../../src/core/checks/indexTruncated';
import { checkClean, checkOne, findingsOf } from '../../support/checks';
import { numbered } from '../../support/memoryDisk';

const index = (text) => ({ 'memory/MEMORY.md': text });

test('names the line limit, and the first lost line', () => {
  expect(checkOne(indexTruncated, index(`${numbered(200)}«- lost one»\n- lost two\n`))).toBe(
    'MEMORY.md has 202 lines, over the limit of 200 lines. Claude never sees the last 2 lines, from line 201: "- lost one"',
  );
});

test('names the size limit, also when both are passed', () => {
  const wide = (count) => index(numbered(count, () => 'x'.repeat(299)));
  expect(checkOne(indexTruncated, wide(100))).toMatch(
    /29,999 characters, over the limit of 25 KB \(25,000 characters\)\. .* 17 lines, from line 84/,
  );
  expect(checkOne(indexTruncated, wide(300))).toMatch(/25 KB .*before the 200-line limit does/);
});

test('points past front matter and comments, which cost nothing', () => {
  checkOne(
    indexTruncated,
    index(`---\na: 1\n---\n\n${numbered(100)}<!--\nfree\n-->\n${numbered(100)}<!-- free -->\n«- lost»\n`),
  );
});

test('points into one huge line', () => {
  expect(checkOne(indexTruncated, index(`${'x'.repeat(25_000)}«tail»\n`))).toMatch(
    /last 4 characters, from the middle of line 1: "tail"/,
  );
});

test('says so when CRLF is what tips it over', () => {
  const text = numbered(199, () => 'x'.repeat(124));
  expect(findingsOf(indexTruncated, index(text))).toEqual([]);
  expect(findingsOf(indexTruncated, index(text.replaceAll('\n', '\r\n')))[0].message).toMatch(
    /CRLF line ends cost 198 characters/,
  );
});

test('counts characters, not bytes', () => {
  checkClean(indexTruncated, index(numbered(100, () => '漢'.repeat(200))));
});

test("counts front matter and comments in a subagent's index", () => {
  const text = `<!-- one -->\n${numbered(200)}`;
  expect(findingsOf(indexTruncated, { ...index(text), '.claude/agent-memory/a/MEMORY.md': text })).toMatchObject([
    { path: expect.stringContaining('agent-memory') },
  ]);
});

test('is silent while auto memory is off', () => {
  checkClean(indexTruncated, { ...index(numbered(300)), '.claude/settings.json': '{"autoMemoryEnabled": false}' });
});

test('warns from 90% of either limit, and not once the index is cut', () => {
  checkClean(indexNearLimit, index(numbered(179)));
  expect(checkOne(indexNearLimit, index(`${numbered(179)}«- last»\n`))).toContain('20 lines left of 200');
  checkClean(indexNearLimit, index('x'.repeat(22_499)));
  expect(checkOne(indexNearLimit, index('x'.repeat(22_500)))).toContain(
    '2,500 characters left of 25 KB (25,000 characters)',
  );
  checkClean(indexNearLimit, index(numbered(201)));
});

test('is silent on an index that a CLAUDE.md imports, which loads whole', () => {
  checkClean(indexTruncated, {
    ...index(numbered(300)),
    '~/.claude/CLAUDE.md': '@projects/-home-u-p/memory/MEMORY.md',
  });
});
