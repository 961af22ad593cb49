import { expect, test } from 'vitest';
import { Paths } from '../../src/core/text/paths';
import { Activity } from '../../src/core/transcripts/activity';
import { compare } from '../../src/core/transcripts/comparison';
import { Loaded } from '../../src/core/transcripts/loaded';
import { parseRow } from '../../src/core/transcripts/rows';
import { hashOf } from '../../src/host/hash';
import { withHistory } from '../support/history';
import { lookAt, PROJECT } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

function deedsOf(name, toolUseResult) {
  const activity = new Activity('talk', { paths: new Paths('linux'), home: '/h', hash: hashOf });
  const call = { type: 'tool_use', id: 't', name, input: { file_path: '/a.md' } };
  const rows = [
    { type: 'assistant', message: { content: [call] } },
    { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 't' }] }, toolUseResult },
  ];
  activity.take(rows.map((row) => JSON.stringify(row)));
  return [...activity.deeds];
}

function loadedWith(attachment) {
  const loaded = new Loaded();
  loaded.take([JSON.stringify({ attachment })]);
  return loaded;
}

const comparing = (count) => {
  const files = Array.from({ length: count }, (_, at) => ({ path: `other${at}/CLAUDE.md`, content: '@../CLAUDE.md' }));
  return compare(lookAt({}).context(PROJECT), loadedWith({ type: 'instructions', files }), () => 0);
};

test('a tool that is named like a part of every object is no deed', () => expect(deedsOf('constructor')).toEqual([]));

test('an edit that would make gigabytes of text is not played through', () => {
  const edit = { originalFile: 'a'.repeat(100_000), oldString: 'a', newString: 'b'.repeat(100_000), replaceAll: true };
  expect(deedsOf('Edit', edit)).toMatchObject([{ action: 'write', to: undefined }]);
});

test('a row of over a million values is passed over, and commas in a text do not count', () => {
  expect(parseRow(`{"cwd":"/p","x":[${'0,'.repeat(1_000_000)}0]}`)).toBeUndefined();
  expect(parseRow(`{"cwd":"/p","x":"\\"${'0,'.repeat(1_000_000)}"}`).cwd).toBe('/p');
});

test('a file that repeats the words of the notice after a cut is read as it is', () => {
  const content = `A\n\n> ${' Read on offset=1'.repeat(20_000)}\nB`;
  const { onDemand } = loadedWith({ type: 'nested_memory', path: '/a.md', content: { content } });
  expect(onDemand.get('/a.md')).toMatchObject({ text: content, truncated: false });
});

test('files that all mention each other are compared, up to 2,000', () => {
  expect(comparing(200).map(({ verdict }) => verdict)).toEqual(Array(200).fill('different'));
  expect(() => comparing(2001)).toThrow('more than 2,000 files');
});

test('a change to a note whose stamp has a year of five digits stays in the history', () =>
  withHistory({}, async ({ memory, titles }) => {
    writeTree(memory, { 'a.md': '---\nmetadata:\n  originSessionId: s1\n  modified: "20260-05-01"\n---\nA.\n' });
    expect(await titles()).toEqual(['claude: Added: a.md']);
  }));
