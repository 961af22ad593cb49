import * as fs from 'node:fs';
import { join } from 'node:path';
import { Encrypter } from 'age-encryption';
import { expect, test } from 'vitest';
import { stateOf } from '../support/cli';
import { textsIn, withMachines } from '../support/machines';
import { note } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

const PASS = { MEMLENS_PASSPHRASE: 'correct horse' };
const NOTES = {
  'MEMORY.md': '- [A](a.md)\r\n',
  'a.md': `\uFEFF${note('a')}`,
  'key.md': 'password: s3cr3t-value\n',
  '.archive/old.md': 'Old.\n',
};

async function encrypted(value) {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(PASS.MEMLENS_PASSPHRASE);
  encrypter.setScryptWorkFactor(2);
  return encrypter.encrypt(JSON.stringify(value));
}
const bundleOf = (...folders) => encrypted({ kind: 'memory-lens bundle', format: 1, folders });

test('an export is merged into the same project at another path, after a preview, and can be undone', () =>
  withMachines(2, ({ dir, machines: [a, b] }) => {
    const file = join(dir, 'memory.age');
    a.write(NOTES);
    writeTree(a.personal, { 'me.md': 'Me.\n' });
    const own = { 'MEMORY.md': '- [B](b.md)\n', 'a.md': 'Another a.\n', 'b.md': 'B.\n' };
    b.write(own);
    expect([a.run(['export', file]).stdout, fs.existsSync(file)]).toEqual([
      expect.stringContaining('out + key.md'),
      false,
    ]);
    expect(a.run(['export', file, '--write'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('passphrase'),
    });
    expect(a.run(['export', file, '--write'], PASS).status).toBe(0);
    expect(fs.readFileSync(file, 'latin1')).not.toContain('About a');
    expect(a.run(['export', file, '--write'], PASS).stderr).toContain('already exists');

    expect(b.run(['import', file], PASS).stdout).toMatch(/\+password: \*{8}[\s\S]*Matched by its origin/);
    expect(b.texts()).toEqual(own);
    expect(b.run(['import', file, '--write'], PASS)).toMatchObject({ status: 1, stderr: '' });
    const copy = Object.keys(b.texts()).find((name) => name.includes('.conflict-'));
    expect(b.texts()).toEqual({ ...NOTES, ...own, 'MEMORY.md': '- [B](b.md)\n- [A](a.md)\n', [copy]: NOTES['a.md'] });
    expect(textsIn(b.personal)).toEqual({ 'me.md': 'Me.\n' });
    expect(JSON.parse(b.run(['import', file, '--json'], PASS).stdout).changes).toEqual([]);
    b.run(['undo', '--write']);
    expect([b.texts(), textsIn(b.personal)]).toEqual([own, {}]);
  }));

test('a project that is not found waits for --into', () =>
  withMachines(1, async ({ dir, machines: [a] }) => {
    const file = join(dir, 'b.age');
    fs.writeFileSync(
      file,
      await bundleOf({
        name: 'blog',
        root: '/gone/blog',
        origin: 'example.invalid/blog',
        files: [{ name: 'a.md', text: 'A.' }],
      }),
    );
    expect([a.run(['import', file, '--write'], PASS).stdout, a.texts()]).toEqual([
      expect.stringContaining('--into blog=DIR'),
      {},
    ]);
    a.run(['import', file, '--into', 'blog=.', '--write'], PASS);
    expect(a.texts()).toEqual({ 'a.md': 'A.' });
  }));

test('a bad bundle changes nothing, and says why', () =>
  withMachines(1, async ({ dir, machines: [a] }) => {
    const file = join(dir, 'b.age');
    const fine = { name: 'fine.md', text: 'x'.repeat(200_000) };
    const good = await bundleOf({ name: 'personal', files: [fine] });
    const escaping = (name) => bundleOf({ name: 'personal', files: [fine, { name, text: 'x' }] });
    const refuses = (cause, variables = PASS) => {
      const before = stateOf(a.home);
      const { status, stderr } = a.run(['import', file, '--write'], variables);
      expect([status, stderr, stateOf(a.home), textsIn(a.personal)]).toEqual([
        2,
        expect.stringContaining(cause),
        before,
        {},
      ]);
    };
    refuses('does not exist');
    for (const [bytes, cause, variables] of [
      [good, 'does not open with this passphrase', { MEMLENS_PASSPHRASE: 'wrong' }],
      ...[0, 30, 100, 170, 182 + 65_552, good.length - 1].map((length) => [good.subarray(0, length), 'cut off']),
      ['plain text', 'age format'],
      [await encrypted({ other: 1 }), 'no bundle'],
      [await encrypted({ kind: 'memory-lens bundle', format: 3 }), 'later release'],
      [await encrypted({ kind: 'memory-lens bundle', format: { toString: null } }), 'format'],
      [await escaping('../../.claude/CLAUDE.md'), 'leaves its folder'],
      [await escaping(join(a.home, 'x.md')), 'leaves its folder'],
      [await escaping('.git/hooks/pre-commit'), 'leaves its folder'],
      [await escaping('fine.md/x.md'), 'as a file and as a folder'],
      [await bundleOf({ name: 'personal', files: [{ name: 'a.png', base64: 'AB=C' }] }), 'damaged file'],
      [await bundleOf({ name: 'personal', files: [{ ...fine, mode: 0o4755 }] }), 'mode is not as expected'],
      [
        await bundleOf({ name: 'personal', files: [], own: { files: [{ name: 'bin/run', text: '' }] } }),
        "is no note's",
      ],
      [
        await bundleOf({ name: 'personal', files: [], subagents: [{ name: '..', scope: 'user', files: [fine] }] }),
        'leaves',
      ],
      [
        await bundleOf({ name: 'x', files: [], subagents: [{ name: 'a', scope: 'user', files: [fine] }] }),
        'wrong part',
      ],
      [await bundleOf({ name: 'x', slug: '..', files: [fine] }), 'no bundle'],
    ]) {
      fs.writeFileSync(file, bytes);
      refuses(cause, variables);
    }
    fs.truncateSync(file, 2 ** 32);
    refuses('past the limit of 100 MiB');
  }));
