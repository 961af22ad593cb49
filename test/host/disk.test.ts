import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Disk } from '../../src/host/disk';
import { NestedFolders } from '../../src/host/nestedFolders';
import { TranscriptStarts } from '../../src/host/transcripts/starts';
import { withScratch, writeTree } from '../support/scratch';

const NOBODY = 65_534;

test('a file or folder without permission is denied', () =>
  withScratch((root) => {
    writeTree(root, { 'a.md': 'x', 'rules/r.md': 'x' });
    chmodSync(root, 0o755);
    for (const name of ['a.md', 'rules']) chmodSync(join(root, name), 0);
    const self = process.geteuid();
    try {
      if (self === 0) process.seteuid(NOBODY);
      const disk = new Disk();
      expect([disk.read(join(root, 'a.md'), 100), disk.list(join(root, 'rules')).fault]).toEqual(['denied', 'denied']);
    } finally {
      process.seteuid(self);
      chmodSync(join(root, 'rules'), 0o755);
    }
  }));

test('a file that vanishes after it was seen is missing', () =>
  withScratch((root) => {
    writeTree(root, { 'a.md': 'x' });
    const disk = new Disk();
    expect(disk.stat(join(root, 'a.md')).type).toBe('file');
    rmSync(join(root, 'a.md'));
    expect(disk.read(join(root, 'a.md'), 100)).toBe('missing');
    expect(disk.isOutdated()).toBe(true);
  }));

test('the next look reads a recent file again, and takes over an old one', () =>
  withScratch((root) => {
    const path = join(root, 'a.md');
    writeFileSync(path, 'one');
    const first = Disk.first();
    first.read(path, 100);
    writeFileSync(path, 'two');
    expect(first.next().read(path, 100).text).toBe('two');

    vi.setSystemTime(Date.now() + 60_000);
    const later = Disk.first();
    vi.useRealTimers();
    expect(later.read(path, 100)).toBe(later.next().read(path, 100));
  }));

test('the walk finds each folder with instructions, but not in node_modules, and says when it stops early', () =>
  withScratch((root) => {
    const names = [
      'a/CLAUDE.md',
      'b/c/AGENTS.md',
      'd/.claude/rules/x/r.md',
      'e/README.md',
      'g/.cursor/rules/r.mdc',
      'node_modules/f/CLAUDE.md',
      'CLAUDE.md',
    ];
    writeTree(root, Object.fromEntries(names.map((name) => [name, 'x'])));
    expect(new NestedFolders().below(root)).toEqual({
      folders: ['a', 'b/c', 'd', 'g'].map((name) => join(root, name)),
    });
    expect(new NestedFolders(2).below(root).stoppedAt).toBe(2);
  }));

test("a transcript's start is its first cwd, past other rows, damage and a huge paste", () =>
  withScratch((root) => {
    const rows = [
      '{"type":"summary"}',
      '{"cwd": broken',
      JSON.stringify({ paste: 'x'.repeat(100_000), cwd: '/first' }),
      '{"cwd":"/second"}',
    ];
    writeTree(root, { 'a.jsonl': `\uFEFF${rows.join('\r\n')}`, 'b.jsonl': '{"cwd":"/half' });
    const { startOf } = new TranscriptStarts();
    expect(['a', 'b', 'gone'].map((name) => startOf(join(root, `${name}.jsonl`)))).toEqual([
      '/first',
      undefined,
      undefined,
    ]);
  }));

test('a listing is outdated by an entry, but not by one that came and went, nor by our own lock', () =>
  withScratch((root) => {
    const disk = new Disk();
    disk.list(root);
    writeTree(root, { 'a.md': 'x', 'history.lock/x': '' });
    expect(disk.isOutdated()).toBe(true);
    rmSync(join(root, 'a.md'));
    expect(disk.isOutdated()).toBe(false);
  }));
