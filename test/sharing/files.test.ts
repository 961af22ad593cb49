import { expect, test } from 'vitest';
import { readFolder } from '../../src/core/sharing/files';
import { HOME, lookAt } from '../support/memoryDisk';

function read(...names: string[]) {
  const { world, personal } = lookAt(
    Object.fromEntries(names.map((name) => [`${HOME}/.memlens/memory/${name}`, name])),
  );
  return readFolder(world, personal);
}

test('an index in a subfolder is read like the notes beside it', () => {
  const names = ['.archive/team/MEMORY.md', 'MEMORY.md', 'team/MEMORY.md', 'team/a.md'];
  const { texts, leftOut, others } = read(...names);
  expect([[...texts.keys()], [...leftOut], others]).toEqual([names, [], []]);
});

test('the files that are no notes are named, but not litter or what git keeps', () => {
  const { texts, others } = read('a.md', 'img/a.png', '.drafts/b.md', 'q.sql', '.DS_Store', '.git/config');
  expect([[...texts.keys()], others]).toEqual([['a.md'], ['.drafts/b.md', 'img/a.png', 'q.sql']]);
});
