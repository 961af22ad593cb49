import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withClient } from '../../scripts/mcpClient.mjs';
import { git, stateOf } from '../support/cli';
import { textsIn } from '../support/machines';
import { note } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';
import { PASSPHRASE, withSample } from './thaw';

const DONE = { status: 0, stderr: '' };
const OWN = [
  'memlens: Rename deploys.md to releases.md',
  'memlens: Archive old.md',
  'memlens: Delete cafe.md',
  'memlens: Add the note "Draft"',
  'memlens: Undo "Add the note "Draft""',
];
const RECORDED = [...OWN, 'claude: Add ports.md', 'outside: Edit releases.md'];

describe.each([
  ['0.2.0', OWN, 5, [3, 2, 1]],
  ['0.4.0', RECORDED, 7, [7, 6, 3, 2, 1]],
  // The last is api.md, which was written by hand after the last look.
  ['0.5.0', RECORDED, 21, [9, 7, 6, 3, 2, 1]],
])('the history of %s', (release, titles, count, ids) => {
  test('lists every change, and undoes them back to the first bytes', () =>
    withSample(release, ({ run, json, memory }) => {
      const changes = json('history', '--all').changes.toReversed();
      expect(changes).toHaveLength(count);
      expect(changes.slice(0, titles.length).map(({ author, title }) => `${author}: ${title}`)).toEqual(titles);
      expect(changes.filter(({ undone }) => undone).map(({ id }) => id)).toEqual(['4']);
      for (const id of ids) expect(run(['undo', String(id), '--write'])).toMatchObject(DONE);
      expect(textsIn(memory)).toEqual({
        'MEMORY.md':
          '\uFEFF- [Deploys](deploys.md) — staging first\r\n- [Café](cafe.md) — menu\r\n- [Old](old.md) — unused\r\n',
        'deploys.md': note('deploys', 'project', 'Deploy to staging first.\n'),
        'old.md': note('old', 'project', 'No longer true.\n'),
        'cafe.md': expect.any(String),
      });
      expect(readFileSync(join(memory, 'cafe.md'), 'latin1')).toBe('Café au lait.\n');
    }));

  test.each(['staging', 'pending'])('takes back a change that was left in %s', async (state) => {
    const before = await withSample(release, ({ memory }) => textsIn(memory));
    const takenBack = ({ run, memory, store }) => {
      expect(textsIn(memory)).not.toEqual(before);
      expect(run(['fit', '--write'])).toMatchObject(DONE);
      expect([textsIn(memory), readdirSync(join(store, 'history', state))]).toEqual([before, []]);
    };
    await withSample(release, takenBack, state);
  });
});

test.each(['0.4.0', '0.5.0'])('what %s has seen and reviewed still counts', (release) =>
  withSample(release, ({ json, memory }) => {
    writeTree(memory, { 'ports.md': 'Now 9090.\n', 'fresh.md': 'New.\n' });
    const { changes } = json('history', '--new');
    const outside = changes.filter(({ via, paths }) => !via && paths[0].startsWith(memory));
    expect(outside.map(({ title }) => title).sort()).toEqual([
      'Added: fresh.md',
      'Edit releases.md',
      'Edited: ports.md',
    ]);
    expect(outside.at(-1).alerts).toEqual(['releases.md was emptied.']);
    const { id } = changes.find(({ title }) => title === 'Edited: ports.md');
    expect(json('undo', id).changes[0].after).toContain('listens on 8080');
  }),
);

describe('0.5.0', () => {
  const withLatest = (use) => withSample('0.5.0', use);

  test('approvals, severities and silenced findings hold', () =>
    withLatest(({ json, home }) => {
      expect(json('note', 'new', 'Post', '--project', join(home, 'blog')).changes[0].path).toContain('blog-notes');
      const { findings } = json('check');
      expect(findings).toContainEqual(expect.objectContaining({ id: 'orphan-note', severity: 'error' }));
      expect(findings.filter(({ id }) => ['broken-import', 'invalid-config'].includes(id))).toEqual([]);
    }));

  test('rule lists keep every field, their blocks count as untouched, and unsync leaves what was written by hand', () =>
    withLatest(({ run, json, read, project, home }) => {
      const { rules, tools, targets } = json('rules', 'list');
      expect([rules, tools]).toMatchObject([
        [
          { text: 'Use pnpm, never npm.', confirmed: '2027-01-01' },
          { when: 'editing JavaScript', paths: ['src/**/*.js'], tools: ['claude-code', 'cursor'] },
        ],
        ['claude-code', 'codex', 'cursor'],
      ]);
      expect(targets.map(({ state }) => state)).toEqual(Array(4).fill('in-sync'));
      expect(json('rules', 'list', '--global').rules).toMatchObject([{ proposedBy: 'codex' }, { enabled: true }]);
      for (const scope of [[], ['--global']]) expect(run(['rules', 'unsync', '--write', ...scope])).toMatchObject(DONE);
      const left = Object.keys(stateOf(project)).map((path) => path.slice(project.length + 1));
      expect(left.sort()).toEqual(['.claude', '.claude/rules', '.claude/rules/api.md', 'CLAUDE.md']);
      expect(read('shop/CLAUDE.md')).toBe('# Shop\r\n\r\nWritten by hand.\r\n');
      expect(['.claude/rules', '.codex/AGENTS.md'].filter((name) => existsSync(join(home, name)))).toEqual([]);
    }));

  test('disconnect takes out all that was made', () =>
    withLatest(({ run, read, home }) => {
      expect(run(['disconnect', '--write'])).toMatchObject(DONE);
      expect(read('.codex/config.toml')).toBe('model = "small"\n');
      const made = ['.cursor', '.codex/hooks.json', '.memlens/connections.json'];
      expect(made.filter((name) => existsSync(join(home, name)))).toEqual([]);
    }));

  test('personal notes are served with their fields', () =>
    withLatest(({ home, project }) =>
      withClient({ cwd: project, env: { HOME: home } }, async ({ call }) => {
        const { results } = await call('memory_search', { query: 'tabs', type: 'decision', tags: ['style'] });
        expect(results).toMatchObject([{ scope: 'personal', snippet: 'Prefers tabs.' }]);
      }),
    ));

  test('a sync goes on from where it was, so a deletion travels', () =>
    withLatest(({ json, memory, remote, remove }) => {
      remove(join(memory, 'ports.md'));
      expect(json('sync', '--write')).toMatchObject({
        firstPush: false,
        written: true,
        changes: [],
        folders: [{ outgoing: [] }, { outgoing: [{ name: 'ports.md', action: 'delete' }] }],
      });
      expect(git(remote, 'ls-tree', '-r', 'memlens')).not.toContain('ports.md');
    }));

  test.each([
    ['the remote', ({ remote }) => ['sync', '--remote', remote, '--personal', '--add', '.', '--write']],
    ['the bundle', ({ bundle }) => ['import', bundle, '--write']],
  ])('%s fills an empty machine with every byte', (_, argsIn) =>
    withLatest((place) => {
      const { run, memory, store, remove } = place;
      const folders = [memory, join(store, 'memory')];
      const before = folders.map(textsIn);
      remove(memory, store);
      expect(run(argsIn(place), PASSPHRASE)).toMatchObject(DONE);
      expect(folders.map(textsIn)).toEqual(before);
    }),
  );
});
