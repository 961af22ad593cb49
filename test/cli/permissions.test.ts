import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withProject } from '../support/cli';
import { textsIn } from '../support/machines';
import { note, numbered } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

const WORD = 'marzipan';
const modeOf = (path) => fs.statSync(path).mode & 0o777;
const PRIVATE_NOTE = { 'a.md': note('a', 'project', `About ${WORD}.\n`).replace('About a', `On ${WORD}`) };
const PRIVATE_INDEX = { 'MEMORY.md': `- [A](a.md) — ${WORD}\n${numbered(250, (n) => `- ${WORD} ${n}`)}` };
const OPEN = { 'MEMORY.md': '- [A](a.md)\n- [B](b.md)\n', 'a.md': note('a'), 'b.md': note('b') };

/** The files with the private word that somebody else may read. */
function exposed(home) {
  return Object.entries(textsIn(home))
    .filter(([name, text]) => text.includes(WORD) && !name.startsWith('.memlens/history'))
    .flatMap(([name]) => ((modeOf(join(home, name)) & 0o077) === 0 ? [] : name));
}

test.each([
  ['a fit', PRIVATE_INDEX, ['fit']],
  ['an archived entry', PRIVATE_INDEX, ['note', 'archive', 'a']],
  ['an entry that moves to another project', PRIVATE_INDEX, ['note', 'move', 'a', '../other']],
  ['an archived note', PRIVATE_NOTE, ['note', 'archive', 'a']],
  ['a rename', PRIVATE_NOTE, ['note', 'rename', 'a', 'sub/c']],
  ['a merge into an open note', PRIVATE_NOTE, ['note', 'merge', 'a', 'b']],
  ['a copy', PRIVATE_NOTE, ['note', 'copy', 'a', '../other']],
  ['a promotion to a rule', PRIVATE_NOTE, ['note', 'promote', 'a', 'rule']],
  ['a promotion to an open CLAUDE.md', PRIVATE_NOTE, ['note', 'promote', 'a', 'project']],
  ['a promotion to personal memory', PRIVATE_NOTE, ['note', 'promote', 'a', 'personal']],
  ['the entry for an orphan', { 'c.md': PRIVATE_NOTE['a.md'] }, ['check', '--fix']],
  ['an index that is rebuilt', PRIVATE_NOTE, ['note', 'new', 'Queues'], 'MEMORY.md'],
])('private text stays private after %s', (_, secret, args, missing) =>
  withProject({ 'CLAUDE.md': 'Use tabs.\n', '../other/a.ts': '' }, ({ home, memory, run }) => {
    writeTree(memory, { ...OPEN, ...secret });
    for (const name of Object.keys(secret)) fs.chmodSync(join(memory, name), 0o600);
    if (missing) fs.rmSync(join(memory, missing));
    expect(run([...args, '--write'])).toMatchObject({ stderr: '', stdout: expect.stringContaining('undo') });
    expect(exposed(home)).toEqual([]);
  }),
);

test('the preview says which file becomes private, and open text changes no mode', () =>
  withProject({}, ({ memory, run }) => {
    writeTree(memory, { ...OPEN, 'c.md': note('c') });
    for (const name of ['b.md', 'c.md']) fs.chmodSync(join(memory, name), 0o664);
    expect(run(['note', 'merge', 'c', 'b', '--write']).stdout).not.toContain('private');
    expect(modeOf(join(memory, 'b.md'))).toBe(0o664);
    fs.chmodSync(join(memory, 'a.md'), 0o640);
    expect(run(['note', 'merge', 'a', 'b']).stdout).toContain('b.md takes text from a private file');
    run(['note', 'merge', 'a', 'b', '--write']);
    expect(modeOf(join(memory, 'b.md'))).toBe(0o660);
  }));

test('a note that leaves a private folder for an open one becomes private itself', () =>
  withProject({}, ({ home, memory, run }) => {
    fs.chmodSync(home, 0o755);
    writeTree(memory, { ...OPEN, 'hr/pay.md': note('pay'), 'hr/leave.md': note('leave') });
    fs.chmodSync(join(memory, 'hr'), 0o700);
    const usual = modeOf(join(memory, 'hr/leave.md'));
    run(['note', 'archive', 'hr/pay', '--write']);
    run(['note', 'rename', 'hr/leave', 'hr/holidays', '--write']);
    expect(['.archive/hr/pay.md', 'hr/holidays.md'].map((name) => modeOf(join(memory, name)))).toEqual([0o600, usual]);
  }));
