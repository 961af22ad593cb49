import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeTree } from '../support/scratch';
import { withSample } from './thaw';

const LATER = '{ "format": 2, "laidOut": "in another way" }\n';
const REFUSED = { status: 2, stderr: expect.stringContaining('later release') };

test.each([
  ['.memlens/history/done/20.json', ['undo', '--write']],
  ['.memlens/history/pending/21.json', ['note', 'new', 'A', '--write']],
  ['.memlens/history/staging/21.json', ['note', 'new', 'A', '--write']],
  ['.memlens/history/looks.json', ['history']],
  ['.memlens/history/authors.json', ['history']],
  ['.memlens/approvals.json', ['approve', '../blog', '--write']],
  ['.memlens/connections.json', ['disconnect', 'codex', '--write']],
  ['.memlens/connections.json', ['connect', 'opencode', '--write']],
  ['.memlens/config.json', ['severity', 'secret', 'info', '--global', '--write']],
  ['shop/.memlens/sync.json', ['rules', 'unsync', '--write']],
  ['.memlens/machines/state.json', ['sync', '--write']],
])('a later %s is named, and left as it is by %j', (name, args) =>
  withSample('0.5.0', ({ home, run, read }) => {
    writeTree(home, { [name]: LATER });
    expect([run(args), read(name)]).toMatchObject([REFUSED, LATER]);
  }),
);

test('so is a later record of a folder', () =>
  withSample('0.5.0', ({ store, run }) => {
    const seen = join(store, 'history', 'seen');
    const paths = readdirSync(seen).map((name) => join(seen, name));
    for (const path of paths) writeFileSync(path, LATER);
    expect(run(['history'])).toMatchObject(REFUSED);
    expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(paths.map(() => LATER));
  }));

test('a later config.json is a finding', () =>
  withSample('0.5.0', ({ store, json }) => {
    writeTree(store, { 'config.json': LATER });
    expect(json('check').findings.find(({ id }) => id === 'invalid-config').message).toContain('later release');
  }));
