import { basename } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conflictVersions } from '../../src/core/sharing/conflictVersions';
import { effort } from '../support/effort';
import { entry, memoryOf, TOKEN, withMachines, withPair } from '../support/machines';
import { note } from '../support/memoryDisk';
import { linesOf } from '../support/plans';

const deploy = (day, cluster, owner) =>
  note('deploy', 'project', `Day: ${day}.\nCluster: ${cluster}.\n\nOwner: ${owner}.\n`);
const START = { 'MEMORY.md': entry('deploy'), 'deploy.md': deploy('Monday', 'blue', 'ops') };
const messagesOf = (machine) =>
  machine.json('check').findings.flatMap(({ id, message }) => (id === 'sync-conflict' ? message : []));

describe('the two versions of a note', () => {
  test.for([
    [
      'share an edit on the next line',
      ['Day: Mon\nCluster: blue\n', 'Day: Tue\nCluster: blue\n', 'Day: Wed\nCluster: red\n'],
      ['Day: Tue\nCluster: red\n', 'Day: Wed\nCluster: red\n'],
    ],
    [
      'share what was added below the line',
      ['Day: Mon\n', 'Day: Tue\nAsk ops.\n', 'Day: Wed\nRoll back fast.\n'],
      ['Day: Tue\nAsk ops.\nRoll back fast.\n', 'Day: Wed\nAsk ops.\nRoll back fast.\n'],
    ],
    [
      'differ in a line that one has deleted and the other edited',
      ['a\nDay: Mon\nz\n', 'a\nz\nmore\n', 'a\nDay: Wed\nz\n'],
      ['a\nz\nmore\n', 'a\nDay: Wed\nz\nmore\n'],
    ],
    [
      'are one if both made the same edit beside another',
      ['Day: Mon\nCluster: blue\n', 'Day: Tue\nCluster: blue\n', 'Day: Tue\nCluster: red\n'],
      ['Day: Tue\nCluster: red\n', 'Day: Tue\nCluster: red\n'],
    ],
    [
      "have this machine's line ends and BOM",
      ['Day: Mon\nz\n', '\uFEFFDay: Tue\r\nz\r\n', 'Day: Wed\nz\nmore\n'],
      ['\uFEFFDay: Tue\r\nz\r\nmore\r\n', '\uFEFFDay: Wed\r\nz\r\nmore\r\n'],
    ],
  ])('%s', ([, [base, local, incoming], [own, other]]) =>
    expect(conflictVersions({ base, local, incoming })).toEqual({ local: own, incoming: other }),
  );

  test('each have every new line of their own side, and make none up', () => {
    const line = fc.constantFrom('', '---', 'a b', 'a c', 'a d', 'e f', 'e g', 'h', 'i', 'j');
    const text = fc.array(line, { maxLength: 8 }).map((lines) => lines.map((one) => `${one}\n`).join(''));
    const property = fc.property(text, text, text, (base, local, incoming) => {
      const versions = conflictVersions({ base, local, incoming });
      for (const [side, result] of [
        [local, versions.local],
        [incoming, versions.incoming],
      ]) {
        const added = linesOf(side).filter((one) => !linesOf(base).includes(one));
        expect(linesOf(result)).toEqual(expect.arrayContaining(added));
        expect([...linesOf(local), ...linesOf(incoming)]).toEqual(expect.arrayContaining(linesOf(result)));
      }
    });
    fc.assert(property, effort(2000));
  });
});

test('every machine hears of a conflict, is told truly whose lines are where, and one resolution serves all', () =>
  withMachines(3, ({ machines }) => {
    const [a, b, c] = machines;
    a.write(START);
    for (const machine of machines) machine.join();
    a.write({ 'deploy.md': deploy('Wednesday', 'green', 'ops') });
    b.write({ 'deploy.md': deploy('Thursday', 'blue', 'web') });
    a.sync();
    const runs = [b, a, c].map((machine) => machine.run(['sync', '--write', '--json']));
    const conflicts = runs.map(({ stdout }) => JSON.parse(stdout).folders[0].conflicts);
    expect(runs.map(({ status }) => status)).toEqual([1, 1, 1]);
    expect(conflicts).toMatchObject([[{ ownLinesIn: 'note' }], [{ ownLinesIn: 'copy' }], [{ ownLinesIn: null }]]);
    const copy = basename(conflicts[0][0].copy);
    expect(a.texts()).toEqual({
      ...START,
      'deploy.md': deploy('Thursday', 'green', 'web'),
      [copy]: deploy('Wednesday', 'green', 'web'),
    });
    expect(a.json('history', '--new').changes[0].alerts[0]).toContain(`this machine's are in ${copy}`);
    expect(a.run(['sync', '--write']).status).toBe(0);
    expect(machines.flatMap(messagesOf)).toEqual([
      expect.stringContaining('This has the lines that this machine had'),
      expect.stringContaining("This has another machine's lines"),
      expect.stringContaining("two machines' versions"),
    ]);
    expect(machines.flatMap(messagesOf).join()).not.toMatch(/delete/i);

    expect(a.run(['note', 'merge', copy, 'deploy', '--write'])).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/note \(another machine\):\s+Day: Thursday\.\s+copy \(this machine\):\s+Day: Wed/),
    });
    a.change('note', 'merge', copy, 'deploy', '--keep', 'copy');
    expect([a, b].map((machine) => machine.run(['sync', '--write']).status)).toEqual([0, 0]);
    expect(b.texts()).toEqual({ ...START, 'deploy.md': deploy('Wednesday', 'green', 'web') });
  }));

test('a copy from an earlier release is resolved difference by difference', () =>
  withMachines(1, ({ machines: [a] }) => {
    const copy = 'deploy.conflict-3fa91c.md';
    a.write({ ...START, [copy]: deploy('Friday', 'blue', `web ${TOKEN}`).replaceAll('\n', '\r\n') });
    expect(a.json('sync', '--status').conflicts).toMatchObject([{ ownLinesIn: null }]);
    const merge = (...args) => a.run(['note', 'merge', ...args, '--write']);
    expect(merge(copy, 'deploy').stdout).toMatch(/2\. At line \d+[\s\S]*Owner: web \*{8}/);
    const refused = [merge(copy, 'deploy', '--keep', 'note,copy,both'), merge('deploy', copy)];
    expect(refused.map(({ status }) => status)).toEqual([2, 2]);
    a.change('note', 'merge', copy, 'deploy', '--keep', 'both,note');
    expect(a.texts()).toEqual({ ...START, 'deploy.md': deploy('Monday.\nDay: Friday', 'blue', 'ops') });
  }));

test('a copy stays on the other machine while the note that was resolved with it is held back', () => {
  const copy = 'deploy.conflict-3fa91c.md';
  return withPair({ ...START, [copy]: deploy('Friday', 'blue', 'ops') }, {}, ({ a }) => {
    a.write({ 'deploy.md': deploy('Friday', 'blue', TOKEN) });
    a.change('note', 'merge', copy, 'deploy', '--keep', 'note');
    expect(a.sync().folders).toMatchObject([{ outgoing: [], heldBack: [{ name: 'deploy.md' }, { name: copy }] }]);
  });
});

test('both machines hear once of a line of the index that both rewrote, and of a deleted note that stays', () =>
  withPair(memoryOf(['x', 'y']), {}, ({ a, b }) => {
    a.edit('MEMORY.md', 'about x', 'from a');
    a.change('note', 'delete', 'y');
    b.edit('MEMORY.md', 'about x', 'from b');
    b.edit('y.md', 'The fact', 'A new fact');
    a.sync();
    for (const machine of [b, a])
      expect(machine.sync()).toMatchObject({
        folders: [{ conflicts: [{ path: `${machine.memory}/MEMORY.md`, copy: null }] }],
        notes: [expect.stringContaining('y.md was removed on one machine')],
      });
    expect([a, b].map((machine) => machine.run(['sync', '--write']).status)).toEqual([0, 0]);
    expect(linesOf(a.texts()['MEMORY.md']).sort()).toEqual([
      '- [x](x.md) — from a',
      '- [x](x.md) — from b',
      '- [y](y.md) — about y',
    ]);
  }));
