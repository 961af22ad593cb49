import { expect, test } from 'vitest';
import { HOME, PROJECT } from '../../support/memoryDisk';
import { run } from '../../support/plans';

const OLD = `${HOME}/.claude/projects/-home-u-old-p`;
const tree = {
  [`${OLD}/memory/MEMORY.md`]: '- Zebra.\n',
  [`${OLD}/talk.jsonl`]: '',
  '~/.claude.json': JSON.stringify({ projects: { [`${HOME}/old/p`]: {}, [PROJECT]: {} } }),
};

test.for([`${OLD}/memory`, `${HOME}/old/p`, undefined])('the memory of a moved project is found from %s', (from) => {
  expect(run(tree, { op: 'relink', from }).at('memory/MEMORY.md')).toBe('- Zebra.\n');
});

test('without stranded memory, the old path has to be given', () => {
  expect(() => run({}, { op: 'relink' })).toThrow("Give the project's old path");
});
