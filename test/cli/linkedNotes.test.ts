import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { slug } from '../conformance/caseFormat.mjs';
import { runner } from '../support/cli';
import { withScratch, writeTree } from '../support/scratch';

const withMemory = (files, use) =>
  withScratch((home) => {
    const project = join(home, 'shop');
    const memory = join(home, '.claude', 'projects', slug(project), 'memory');
    writeTree(project, { 'README.md': '' });
    writeTree(memory, files);
    return use({ home, memory, ...runner(home, project), read: (name) => readFileSync(join(memory, name), 'utf8') });
  });

test('a relink leaves the files that the new folder only links to', () =>
  withMemory({ 'own.md': 'Own.\n' }, ({ home, memory, run, read }) => {
    const old = join(home, 'old');
    writeTree(old, { 'MEMORY.md': '- [A](a.md)\n', 'a.md': 'The only copy.\n', 'b.md': 'Moves.\n' });
    for (const name of ['MEMORY.md', 'a.md']) symlinkSync(join(old, name), join(memory, name));
    expect(run(['relink', old, '--write']).stdout).toContain('a.md stays, because');
    expect(['MEMORY.md', 'a.md', 'b.md'].map(read)).toEqual(['- [A](a.md)\n', 'The only copy.\n', 'Moves.\n']);
  }));

test('a note is not merged into a link to itself', () =>
  withMemory({ 'MEMORY.md': '- [B](b.md)\n', 'a.md': 'The only copy.\n' }, ({ memory, run, read }) => {
    symlinkSync('a.md', join(memory, 'b.md'));
    expect(run(['note', 'merge', 'a', 'b', '--write']).stderr).toContain('are one file');
    expect(read('b.md')).toBe('The only copy.\n');
  }));
