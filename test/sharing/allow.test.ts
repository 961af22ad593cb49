// One detector guards every way out, and one word of the user's opens each of them to one value.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withClient } from '../../scripts/mcpClient.mjs';
import { git, withProject } from '../support/cli';
import { madeUp } from '../support/madeUp';
import { writeTree } from '../support/scratch';

const { key, password } = madeUp(3);
const [HARMLESS, SECRET, CELL] = [key(32), `sk_live_${key(24)}`, password()];
const NAMED = `ghp_${key(36)}`;
const TABLE = `| User | Password |\n|---|---|\n| zebra | ${CELL} |\n`;

const withNotes = (use) =>
  withProject({ '.git/HEAD': '' }, (place) => {
    const personal = join(place.home, '.memlens', 'memory');
    writeTree(personal, {
      'MEMORY.md': `- [Seed](seed.md) — zebra ${HARMLESS}\n- [Keys](keys.md) — zebra keys\n`,
      'seed.md': `The zebra fixture is ${HARMLESS}.\n`,
      [`${NAMED}.md`]: 'A zebra whose name is a token.\n',
      'keys.md': `Zebra billing runs on ${SECRET}.\n\n${TABLE}`,
    });
    return use({ ...place, personal });
  });

test('a value leaves by no way until it is allowed, and then it alone does', () =>
  withNotes(async ({ home, project, personal, run }) => {
    const remote = join(home, 'remote.git');
    git(home, 'init', '--bare', remote);
    const waysOut = () =>
      withClient({ cwd: project, env: { HOME: home } }, async ({ call }) => {
        for (const more of [[], ['--write']]) run(['sync', '--remote', remote, '--personal', ...more]);
        const read = (path) => call('memory_read', { path });
        const answers = {
          sync: git(remote, 'log', '-p', '--all'),
          hook: run(['hook', 'codex']).stdout,
          read: [await read('seed.md'), await read('keys.md')],
          search: await call('memory_search', { query: 'zebra' }),
          recent: await call('memory_recent'),
        };
        const leaves = (value) => Object.keys(answers).filter((way) => JSON.stringify(answers[way]).includes(value));
        expect(leaves(NAMED)).toEqual([]);
        return [HARMLESS, SECRET, CELL].map(leaves);
      });

    expect(await waysOut()).toEqual([[], [], []]);
    const preview = run(['allow', `${personal}/seed.md:1`]);
    expect([preview.status, preview.stdout.includes(HARMLESS)]).toEqual([0, false]);
    expect(await waysOut()).toEqual([[], [], []]);
    run(['allow', `${personal}/seed.md:1`, '--write']);
    expect(await waysOut()).toEqual([['sync', 'hook', 'read', 'search', 'recent'], [], []]);
    expect(fs.statSync(join(home, '.memlens', 'not-secrets.json')).mode & 0o077).toBe(0);
  }));

test('check names the place to allow, prints no value in any format, and is quiet about one that is allowed', () =>
  withNotes(({ personal, run, json }) => {
    const places = () =>
      json('check').findings.flatMap(({ id, path, line, column }) =>
        id === 'secret' ? `${path}:${line}:${column}` : [],
      );
    for (const format of ['text', 'json', 'github', 'sarif'])
      expect(run(['check', '--format', format]).stdout).not.toMatch(new RegExp([HARMLESS, SECRET, CELL].join('|')));
    expect(places()).toHaveLength(4);
    expect(run(['allow', `${personal}/keys.md`]).stderr).toContain('several such values, at 1:23 and 5:11');
    expect(run(['allow', `${personal}/keys.md:2`]).stderr).toContain('Nothing is taken for a secret');

    const { id } = json(
      'allow',
      places().find((place) => place.includes('seed.md')),
      '--write',
    );
    expect(places()).toEqual([`${personal}/keys.md:1:23`, `${personal}/keys.md:5:11`]);
    json('allow', `${personal}/keys.md:5`, '--write');
    json('undo', id, '--write');
    expect(
      places()
        .map((place) => place.replace(/.*\//, ''))
        .sort(),
    ).toEqual(['MEMORY.md:1:27', 'keys.md:1:23', 'seed.md:1:22']);
  }));

test("a project's list releases a value in its rules for all who clone it, and nothing of anyone's memory", () =>
  withNotes(({ home, project, run }) => {
    writeTree(project, { '.memlens/rules.md': `- Use tabs.\n- Seed the fixture with\n  ${HARMLESS}\n` });
    const synced = () => {
      run(['rules', 'sync', '--tools', 'codex', '--write']);
      return fs.readFileSync(join(project, 'AGENTS.md'), 'utf8');
    };
    expect(synced()).not.toContain(HARMLESS);
    run(['allow', '.memlens/rules.md:3', '--write']);
    fs.rmSync(join(home, '.memlens', 'not-secrets.json'));
    expect(synced()).toContain(HARMLESS);
    expect(run(['check', '--in-repo']).stdout).not.toContain('secret');
    expect(run(['hook', 'codex']).stdout).not.toContain(HARMLESS);
  }));

test('a damaged list allows nothing, and is not replaced', () =>
  withNotes(({ home, personal, run }) => {
    const list = join(home, '.memlens', 'not-secrets.json');
    fs.writeFileSync(list, `{"format": 1, "values": ["${HARMLESS}"`);
    expect(run(['hook', 'codex']).stdout).not.toContain(HARMLESS);
    expect(run(['allow', `${personal}/seed.md`, '--write']).stderr).toContain(`${list} cannot be read`);
    expect(run(['check']).stdout).toMatch(
      /not-secrets\.json.* invalid-config\n.*cannot be read, because .*lets no value travel/,
    );
  }));
