import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryOf, withMachines, withPair } from '../support/machines';

const DEAD = expect.stringMatching(/^db\.md:\d+: .*queue\.md does not exist/);

test('a sync that is written without a preview says what got worse', () =>
  withPair(memoryOf(['db', 'queue']), {}, ({ a, b, joined }) => {
    expect(joined.summary.worse).toEqual([]);
    // Each edit is sound on its own machine.
    a.edit('db.md', 'The fact of db.', 'See [the queue](queue.md).');
    a.sync();
    b.change('note', 'delete', 'queue');
    const { status, stdout } = b.run(['sync', '--write']);
    expect([status, /What got worse:\n- (.*)/.exec(stdout)?.[1]]).toEqual([0, DEAD]);
    expect(a.sync().summary.worse).toEqual([DEAD]);
    expect(a.sync().summary).toEqual({ worse: [], settles: '', figures: [] });
  }));

test('so does an import', () =>
  withMachines(2, ({ dir, machines: [a, b] }) => {
    const [file, env] = [join(dir, 'memory.age'), { MEMLENS_PASSPHRASE: 'correct horse battery staple' }];
    a.write({ ...memoryOf(['db']), 'db.md': 'See [the queue](queue.md).\n' });
    expect(a.run(['export', file, '--write'], env).stderr).toBe('');
    const { written, summary } = JSON.parse(b.run(['import', file, '--write', '--json'], env).stdout);
    expect([written, summary.worse]).toEqual([true, [DEAD]]);
  }));
