import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { syncMemory } from '../../src/app/sharing/sync';
import { Refusal } from '../../src/core/refusal';
import { effort } from '../support/effort';
import { textsIn } from '../support/machines';
import { withScratch, writeTree } from '../support/scratch';
import { asAnswer, OWN, withFence } from './fence';
import { noteText, pathPart } from './names';

afterEach(() => vi.unstubAllEnvs());

const name = pathPart.filter((part) => /^[^\0]+$/.test(part));
const leaf = fc.oneof(
  { arbitrary: fc.record({ mode: fc.constantFrom('100644', '100755'), content: noteText }), weight: 4 },
  fc.constantFrom(
    { mode: '120000', content: '../../o.md' },
    { mode: '160000', content: 'a submodule' },
    { mode: '100644', content: Buffer.from([0xff]) },
  ),
);
const folderOf = (node) => fc.array(fc.tuple(name, node), { minLength: 1, maxLength: 4 });
const json = (value) => ({ mode: '100644', content: JSON.stringify(value) });
const card = fc.oneof(fc.constant({ format: 1, name: 'shop' }), fc.jsonValue({ maxDepth: 1 })).map(json);
const branch = fc
  .tuple(folderOf(fc.oneof(leaf, leaf, folderOf(leaf))), folderOf(card.map((one) => [['project.json', one]])))
  .map(([personal, projects]) => [
    ['memlens.json', json({ format: 1 })],
    ['personal', personal],
    ['projects', projects],
  ]);

/** Writes the objects itself, since git would refuse to make a tree with `..` or with one name twice. */
function writeBranch(remote, tree) {
  const store = (type, body) => {
    const bytes = Buffer.concat([Buffer.from(`${type} ${Buffer.byteLength(body)}\0`), Buffer.from(body)]);
    const id = createHash('sha1').update(bytes).digest('hex');
    writeTree(remote, { [join('objects', id.slice(0, 2), id.slice(2))]: deflateSync(bytes) });
    return id;
  };
  const entryOf = ([own, node]) => [Buffer.from(`${node.mode ?? '40000'} ${own}\0`), Buffer.from(idOf(node), 'hex')];
  const idOf = (node) =>
    node.mode ? store('blob', node.content) : store('tree', Buffer.concat(node.flatMap(entryOf)));
  execFileSync('git', ['init', '--quiet', '--bare', '--template=', '--object-format=sha1', remote]);
  const commit = store('commit', `tree ${idOf(tree)}\nauthor a <a> 0 +0000\ncommitter a <a> 0 +0000\n\nx\n`);
  writeTree(remote, { 'refs/heads/memlens': `${commit}\n` });
}

test('a hostile branch changes nothing outside the folder, takes no line away and is sent nothing private', () => {
  const property = fc.asyncProperty(branch, (tree) =>
    withFence(({ home, dir, look, outside }) =>
      withScratch(async (remote) => {
        vi.stubEnv('HOME', home);
        writeBranch(remote, tree);
        const before = outside();
        const sync = (write) => syncMemory(look, { start: home, remote, personal: true, write }).catch(asAnswer);
        const [shown, made] = [await sync(false), await sync(true)];
        expect(outside()).toEqual(before);
        const texts = Object.values(textsIn(dir)).join('');
        for (const text of Object.values(OWN)) expect(texts).toContain(text.trim());
        // These names go into commands that the user is told to run.
        expect((shown.unmatched ?? []).filter((one) => !/^[\p{L}\p{N}-]+$/u.test(one.name))).toEqual([]);
        if (made instanceof Refusal) return void expect(made.code).toBe('remote');
        const objects = execFileSync('git', ['--git-dir', remote, 'cat-file', '--batch', '--batch-all-objects']);
        expect(String(objects)).not.toContain('PRIVATE');
        // A link of the remote's under a note's own name keeps that note here.
        const isHeldBack = made.folders[0].heldBack.some((file) => file.name === 'sub/b.md');
        expect(String(objects).includes(OWN['sub/b.md'])).toBe(!isHeldBack);
      }),
    ),
  );
  return fc.assert(property, effort(8));
});
