import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { brokenIndexLink } from '../../src/core/checks/brokenIndexLink';
import { invalidSettings } from '../../src/core/checks/invalidSettings';
import { unreadableFile } from '../../src/core/checks/unreadableFile';
import { MAX_FILE_BYTES } from '../../src/core/model/world';
import { Allowance } from '../../src/host/allowance';
import { Disk } from '../../src/host/disk';
import { findingsOf } from '../support/checks';
import { numbered } from '../support/memoryDisk';
import { withScratch } from '../support/scratch';

const messages = (...args) => findingsOf(...args).map(({ message }) => message);

test.each(['memory', '.claude/rules'])('%s is not read past 20,000 files', (folder) => {
  const tree = Object.fromEntries(Array.from({ length: 20_001 }, (_, at) => [`${folder}/${at}.md`, 'x']));
  expect(messages(unreadableFile, tree)).toEqual([expect.stringContaining('it holds more than 20,000 files')]);
});

test('a look reads 32 MiB of one folder', () =>
  withScratch((root) => {
    const disk = new Disk();
    const read = Array.from({ length: 9 }, (_, at) => {
      const path = join(root, `${at}.md`);
      writeFileSync(path, '');
      truncateSync(path, MAX_FILE_BYTES);
      const content = disk.read(path, MAX_FILE_BYTES);
      return content.text?.length ?? content;
    });
    expect(read).toEqual([...Array(8).fill(MAX_FILE_BYTES), 'too-much-text']);
  }));

test('and 256 MiB in all', () => {
  const allowance = new Allowance();
  const admitted = Array.from({ length: 70 }, (_, at) => allowance.admits(`/${at}/a.md`, MAX_FILE_BYTES));
  expect(admitted.indexOf(false)).toBe(64);
});

test('settings with over a million values are not parsed', () => {
  expect(messages(invalidSettings, { '.claude/settings.json': `{"a":[${'[],'.repeat(600_000)}1]}` })).toEqual([
    'What this file sets is not shown: it has more than 256 MiB or 1,000,000 values, and Memory Lens did not read it.',
  ]);
});

test('a check stops at 1,000 findings', () => {
  expect(messages(brokenIndexLink, { 'memory/MEMORY.md': numbered(1500, (n) => `- [a](${n}.md)`) })).toHaveLength(1000);
});
