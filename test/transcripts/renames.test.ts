import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { withMachines } from '../support/machines';
import { note, numbered } from '../support/memoryDisk';
import { transcriptOf } from '../support/transcripts';

const HOUR = 3_600_000;
const DEPLOY = note('deploy', 'project', 'Releases go to the blue cluster first, and never on a Friday.\n');
const NOTES = { 'MEMORY.md': '- [Deploy](deploy.md)\n- [Tax](tax.md)\n', 'deploy.md': DEPLOY, 'tax.md': note('tax') };

/** Machines of which the first has opened deploy.md twice. */
const withOpens = (count, use) =>
  withMachines(count, ({ machines: [a, b] }) => {
    a.write(NOTES);
    const at = (name) => join(a.memory, name);
    const talk = transcriptOf(a.home, a.project);
    for (const hours of [3, 2]) talk.read(at('deploy.md'), Date.now() - hours * HOUR);
    const change = (...args) => expect(a.run([...args, '--write']).status).toBe(0);
    const opens = () =>
      Object.fromEntries(
        a
          .json('usage')
          .notes.flatMap(({ path, opened }) => (opened.length > 0 ? [[basename(path), opened.length]] : [])),
      );
    return use({ a, b, at, talk, change, opens });
  });

test('opens follow two renames, the archive and an undo, and not the old name', () =>
  withOpens(1, ({ a, at, talk, change, opens }) => {
    change('note', 'rename', 'deploy', 'release');
    talk.read(at('release.md'));
    change('note', 'rename', 'release', 'ops/rollout');
    a.write({ 'deploy.md': note('deploy') });
    talk.read(at('deploy.md'));
    expect(opens()).toEqual({ 'rollout.md': 3, 'deploy.md': 1 });
    change('note', 'archive', 'ops/rollout');
    a.write({ 'ops/rollout.md': 'Another note.\n' });
    change('note', 'restore', 'ops/rollout');
    expect(opens()).toEqual({ 'rollout-2.md': 3, 'deploy.md': 1 });
    change('note', 'rename', 'ops/rollout-2', 'last');
    change('undo');
    expect(opens()).toEqual({ 'rollout-2.md': 3, 'deploy.md': 1 });
  }));

test.each([
  ['as it is', DEPLOY],
  ['with a new header', DEPLOY.replaceAll('deploy', 'release')],
  ['with one more line', `${DEPLOY}\nRollback takes five minutes, from the dashboard of the old cluster.\n`],
])('opens follow a note that is renamed from outside %s, before that is recorded and after', (_, text) =>
  withOpens(1, ({ a, opens }) => {
    a.run(['history']);
    a.remove('deploy.md');
    a.write({ 'release.md': text, 'queues.md': note('queues') });
    expect(opens()).toEqual({ 'release.md': 2 });
    a.run(['history']);
    expect(opens()).toEqual({ 'release.md': 2 });
  }),
);

test('a new note does not get the opens of a deleted one, nor does a copy', () =>
  withOpens(1, ({ a, change, opens }) => {
    a.run(['history']);
    a.write({ 'copy.md': DEPLOY });
    a.run(['history']);
    expect(opens()).toEqual({ 'deploy.md': 2 });
    a.remove('copy.md');
    a.run(['history']);
    change('note', 'delete', 'deploy');
    change('note', 'new', 'Queues');
    expect(opens()).toEqual({});
  }));

test("opens follow another machine's rename", () =>
  withOpens(2, ({ a, b, opens }) => {
    for (const machine of [a, b]) machine.join();
    b.run(['note', 'rename', 'deploy', 'release', '--write']);
    for (const machine of [b, a]) machine.sync();
    expect(opens()).toEqual({ 'release.md': 2 });
  }));

test('a fit keeps the entry of a renamed note in view, and the table counts its opens', () =>
  withOpens(1, ({ a, at, change }) => {
    const names = numbered(220, (n) => `n${n}`).split('\n', 220);
    a.write(Object.fromEntries(names.map((name) => [`${name}.md`, note(name)])));
    const entries = names.map((name) => `- [${name}](${name}.md)\n`);
    fs.writeFileSync(at('MEMORY.md'), entries.toSpliced(110, 0, a.texts()['MEMORY.md']).join(''));
    for (const name of ['deploy.md', 'tax.md']) fs.utimesSync(at(name), 1000, 1000);
    change('note', 'rename', 'deploy', 'release');
    change('fit');
    expect(a.texts()['MEMORY.md'].match(/\((?:release|tax)\.md/g)).toEqual(['(release.md']);
    expect(a.run(['usage']).stdout).toMatch(/release\.md.*2|2.*release\.md/);
  }));
