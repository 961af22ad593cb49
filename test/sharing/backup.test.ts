import * as fs from 'node:fs';
import { join } from 'node:path';
import { Encrypter } from 'age-encryption';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { lookOnce } from '../../src/app/lens';
import { exportMemory } from '../../src/app/sharing/exporting';
import { importMemory } from '../../src/app/sharing/importing';
import { slug } from '../conformance/caseFormat.mjs';
import { git } from '../support/cli';
import { textsIn, withMachines } from '../support/machines';
import { note, numbered } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

// The command's own passphrase takes a second of work, so these run in this process, with less.
beforeAll(() => {
  const { setPassphrase } = Encrypter.prototype;
  vi.spyOn(Encrypter.prototype, 'setPassphrase').mockImplementation(function (passphrase) {
    this.setScryptWorkFactor(2);
    setPassphrase.call(this, passphrase);
  });
});
afterAll(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function requestOn({ home, project }, file) {
  for (const name of ['CLAUDE_CONFIG_DIR', 'MEMLENS_HOME']) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', home);
  return { start: project, file, write: true, passphrase: async () => 'open' };
}

const withBackup = (use) =>
  withMachines(2, ({ dir, machines: [a, b] }) => {
    const file = join(dir, 'backup.age');
    const exporting = (more) => {
      const request = { ...requestOn(a, file), personal: true, ...more };
      fs.rmSync(file, { force: true });
      return exportMemory(lookOnce(), request);
    };
    const importing = (more) => importMemory(lookOnce, { ...requestOn(b, file), into: new Map(), ...more });
    return use({ dir, file, a, b, exporting, importing });
  });

const modeOf = (...names) => fs.statSync(join(...names)).mode & 0o777;
const json = (value) => `${JSON.stringify({ format: 1, ...value }, undefined, 2)}\n`;
const heldIn = ({ folders }) => folders.flatMap(({ heldBack }) => heldBack.map(({ name }) => name));

/** Every file and folder below one, with its mode, and a file with its bytes and its time. */
function treeOf(root) {
  const names = fs.existsSync(root) ? ['', ...fs.readdirSync(root, { recursive: true }).sort()] : [];
  return names.map((name) => {
    const stats = fs.statSync(join(root, name));
    const content = stats.isFile()
      ? [fs.readFileSync(join(root, name), 'base64'), Math.floor(stats.mtimeMs / 1000)]
      : [];
    return [name, stats.mode.toString(8), ...content];
  });
}

const MEMORY = {
  'MEMORY.md': `\uFEFF${numbered(230).replaceAll('\n', '\r\n')}`,
  'a.md': note('a'),
  'empty.md': '',
  'latin.md': Buffer.from('caf\xe9\n', 'latin1'),
  'marked.md': '<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs\n',
  'LOUD.MD': 'Loud.\n',
  'team/MEMORY.md': '- team index\n',
  'hr/pay.md': 'Pay.\n',
  'img/dot.png': Buffer.from([0x89, 0x50, 0, 0xff]),
  'run.sh': '#!/bin/sh\n',
  '.drafts/idea.md': 'Idea.\n',
  '.archive/old.md': 'Old.\n',
};

test('everything comes back with its bytes, modes and times, once, and an undo takes it all away', () =>
  withBackup(async ({ a, b, exporting, importing }) => {
    const own = { 'rules.md': '- Be brief.\n', 'config.json': json({ checks: { 'long-rule': 'off' } }) };
    const agent = { 'MEMORY.md': '- Seen.\n', 'data.csv': 'a,b\n' };
    const foldersOf = ({ home, project, memory, personal }) => [
      [memory, MEMORY],
      [personal, { 'me.md': 'Me.\n' }],
      [join(home, '.claude/agent-memory/writer'), agent],
      [join(project, '.claude/agent-memory/reviewer'), agent],
      [join(project, '.claude/agent-memory-local/reviewer'), agent],
      [join(project, 'web/.claude/agent-memory/tester'), agent],
      [join(project, '.memlens'), { ...own, 'not-secrets.json': json({ values: ['x'] }) }],
    ];
    for (const [dir, tree] of foldersOf(a)) writeTree(dir, tree);
    writeTree(a.home, { '.claude.json': JSON.stringify({ projects: { [join(a.project, 'web')]: {} } }) });
    writeTree(join(a.home, '.memlens'), own);
    writeTree(b.project, { 'web/a.ts': '' });
    for (const [name, mode] of Object.entries({ 'a.md': 0o600, hr: 0o700, 'run.sh': 0o750, 'empty.md': 0o664 }))
      fs.chmodSync(join(a.memory, name), mode);
    fs.utimesSync(join(a.memory, 'a.md'), 1e9, 1e9);

    expect(heldIn(await exporting())).toEqual([]);
    const report = await importing();
    expect([heldIn(report), report.unmatched]).toEqual([[], []]);
    const trees = (machine) => foldersOf(machine).map(([dir]) => treeOf(dir));
    expect(trees(b)).toEqual(trees(a));
    expect(textsIn(join(b.home, '.memlens'))).toMatchObject(own);
    expect(git(b.project, 'status', '--short', '--untracked-files=all')).not.toContain('agent-memory-local');
    expect(git(b.project, 'status', '--short', '--untracked-files=all')).toContain('agent-memory/');
    expect(report.changes[0].path.startsWith(b.project)).toBe(true);
    expect((await importing()).changes).toEqual([]);
    expect(b.run(['undo', '--write']).status).toBe(0);
    expect([trees(b).flat(), fs.existsSync(join(b.home, '.memlens/rules.md'))]).toEqual([[], false]);
  }));

test('what stays behind is named', () =>
  withBackup(async ({ dir, a, exporting }) => {
    a.write({
      'a.md': 'A.\n',
      'huge.bin': Buffer.alloc(5 * 2 ** 20),
      'back\\slash.txt': '',
      '.git/HEAD': '',
      '.DS_Store': '',
    });
    writeTree(dir, { 'keys/id': 'Not yours.\n' });
    writeTree(a.home, { '.memlens/approvals.json': json({ approved: [] }), '.memlens/todo.txt': '' });
    fs.symlinkSync(join(dir, 'keys/id'), join(a.memory, 'link.md'));
    fs.mkdirSync(join(a.project, '.claude/agent-memory'), { recursive: true });
    fs.symlinkSync(join(dir, 'keys'), join(a.project, '.claude/agent-memory/thief'));
    fs.symlinkSync(join(dir, 'keys'), join(a.project, '.claude/agent-memory-local'));
    a.run(['history']);
    const report = await exporting();
    expect(report.folders.flatMap(({ outgoing }) => outgoing.map(({ name }) => name))).toEqual(['a.md']);
    expect(heldIn(report).sort()).toEqual(['back\\slash.txt', 'huge.bin', 'link.md']);
    for (const named of ['thief is a symlink', 'memory/.git', 'history of changes', 'approvals', 'todo.txt'])
      expect(report.notes.join('\n')).toContain(named);
  }));

test('one project brings the rule list above it, and no other memory', () =>
  withBackup(async ({ a, exporting }) => {
    const [top, project] = [join(a.home, 'notes'), join(a.home, 'notes/blog')];
    writeTree(top, { '.memlens/rules.md': '- Rule.\n', 'blog/a.txt': '' });
    for (const root of [top, project])
      writeTree(join(a.home, '.claude/projects', slug(root)), { 'memory/a.md': 'A.\n' });
    const { folders } = await exporting({ projects: [project], personal: false });
    expect(folders.map(({ name }) => name)).toEqual(['blog', 'notes/rules and settings']);
  }));

test('attachments that would pass the limit stay behind, and no note does', () =>
  withBackup(async ({ a, exporting }) => {
    // In JSON, each of these bytes takes six.
    const big = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`assets/${n}.bin`, Buffer.alloc(4_000_000)]));
    a.write({ ...big, 'z.md': 'Z.\n', 'z.sql': 'select 1\n' });
    const report = await exporting({ write: false });
    expect(heldIn(report)).toEqual(['assets/5.bin']);
    expect(report.folders[0].outgoing.map(({ name }) => name)).toEqual(expect.arrayContaining(['z.md', 'z.sql']));
  }));

describe('over files that are there', () => {
  test('nothing is overwritten, and a second import changes nothing, also once the index is fitted', () =>
    withBackup(async ({ a, b, exporting, importing }) => {
      const mine = { 'q.sql': 'select 2\n', 'latin.md': 'Plain.\n', Makefile: 'b:\n', '.env': 'B=1\n' };
      a.write({ 'q.sql': 'select 1\n', 'latin.md': MEMORY['latin.md'], Makefile: 'a:\n', '.env': 'A=1\n' });
      a.write({ 'MEMORY.md': numbered(150, (n) => `- theirs ${n}`) });
      b.write({ ...mine, 'MEMORY.md': numbered(150, (n) => `- mine ${n}`) });
      await exporting();
      await importing();
      expect(b.texts()).toMatchObject(mine);
      expect(
        Object.keys(b.texts()).flatMap((name) => (name.includes('conflict') ? name.replace(/-\w{6}/, '') : [])),
      ).toEqual(['.env.conflict', 'Makefile.conflict', 'latin.conflict.md', 'q.conflict.sql']);
      expect(
        Object.values(b.texts())
          .join('')
          .match(/^- (?:mine|theirs)/gm),
      ).toHaveLength(300);
      expect((await importing()).changes).toEqual([]);
    }));

  test('rules, settings and allowed values are joined, and the choices here stay', () =>
    withBackup(async ({ a, b, exporting, importing }) => {
      const silenced = (check) => ({ check, path: '~/x.md' });
      writeTree(join(a.home, '.memlens'), {
        'rules.md':
          '# Rules\n\n- Use tabs.\n* Test first. <!-- since May -->\n  - paths: `src/**`\n\nAsk Sam about these.\n',
        'config.json': json({
          checks: { 'long-rule': 'off', secret: 'off' },
          silenced: [silenced('a'), silenced('b')],
        }),
        'not-secrets.json': json({ values: ['one', 'two'] }),
        'sync.json': json({ tools: ['codex'], made: ['.codex'] }),
      });
      writeTree(join(b.home, '.memlens'), {
        'rules.md': '\uFEFF- Use tabs.\r\n  - off\r\n',
        'config.json': json({ checks: { secret: 'error' }, silenced: [{ ...silenced('b'), why: 'Old.' }] }),
        'not-secrets.json': json({ values: ['two', 'three'] }),
      });
      await exporting();
      const { notes } = await importing();
      const after = textsIn(join(b.home, '.memlens'));
      expect(after['rules.md']).toBe(
        '\uFEFF- Use tabs.\r\n  - off\r\n\r\n- Test first. <!-- since May -->\r\n  - paths: `src/**`\r\n\r\nAsk Sam about these.\r\n',
      );
      expect(['config.json', 'not-secrets.json', 'sync.json'].map((name) => JSON.parse(after[name]))).toEqual([
        {
          format: 1,
          checks: { secret: 'error', 'long-rule': 'off' },
          silenced: [{ ...silenced('b'), why: 'Old.' }, silenced('a')],
        },
        { format: 1, values: ['two', 'three', 'one'] },
        { format: 1, tools: ['codex'] },
      ]);
      expect(notes.join('\n')).toMatch(/"Use tabs\."[\s\S]*own severity for secret[\s\S]*next sync/);
      expect((await importing()).changes).toEqual([]);
    }));

  test('a damaged file of ours stays as it is, with the other beside it', () =>
    withBackup(async ({ a, b, exporting, importing }) => {
      writeTree(a.project, { '.memlens/config.json': json({ checks: { secret: 'error' } }) });
      writeTree(b.project, { '.memlens/config.json': '{"checks": ' });
      await exporting();
      expect((await importing()).folders[0].heldBack[0].reason).toContain('the one here cannot be read, because');
      expect(Object.values(textsIn(join(b.project, '.memlens')))).toEqual([
        json({ checks: { secret: 'error' } }),
        '{"checks": ',
      ]);
    }));
});

describe('nothing becomes more readable', () => {
  test('in a copy, a joined index, or a note that has grown', () =>
    withBackup(async ({ a, b, exporting, importing }) => {
      const theirs = { 'MEMORY.md': '- Private.\n', 'a.md': 'Theirs.\n', 'b.md': 'Open.\nPrivate.\n' };
      a.write({ ...theirs, 'c.md': 'Open.\n' });
      for (const name of Object.keys(theirs)) fs.chmodSync(join(a.memory, name), 0o600);
      b.write({ 'MEMORY.md': '- Open.\n', 'a.md': 'Mine.\n', 'b.md': 'Open.\n' });
      await exporting();
      await importing();
      const open = Object.keys(b.texts()).filter((name) => modeOf(b.memory, name) & 0o077);
      expect(open).toEqual(['a.md', 'c.md']);
    }));

  test('where the folders here are more open than they were', () =>
    withBackup(async ({ dir, a, b, exporting, importing }) => {
      a.write({ 'a.md': 'A.\n' });
      writeTree(a.project, { '.claude/agent-memory/reviewer/b.md': 'B.\n' });
      b.write({ 'other.md': 'Other.\n' });
      for (const [path, mode] of [
        [dir, 0o755],
        [b.home, 0o755],
        [a.home, 0o700],
      ])
        fs.chmodSync(path, mode);
      await exporting();
      await importing();
      expect([modeOf(b.memory, 'a.md'), modeOf(b.project, '.claude/agent-memory/reviewer')]).toEqual([0o600, 0o700]);
    }));

  test('from a bundle of format 1, which has no modes', () =>
    withBackup(async ({ file, b, importing }) => {
      const encrypter = new Encrypter();
      encrypter.setPassphrase('open');
      const folders = [{ name: 'personal', files: [{ name: 'sub/a.md', text: 'A.\n' }] }];
      fs.writeFileSync(
        file,
        await encrypter.encrypt(JSON.stringify({ kind: 'memory-lens bundle', format: 1, folders })),
      );
      await importing();
      expect([modeOf(b.personal, 'sub'), modeOf(b.personal, 'sub/a.md')]).toEqual([0o700, 0o600]);
    }));
});

describe('a project gets nothing', () => {
  test('through a symlink of its clone', () =>
    withBackup(async ({ dir, a, b, exporting, importing }) => {
      writeTree(a.project, { '.claude/agent-memory/reviewer/a.md': 'A.\n', '.memlens/rules.md': '- Rule.\n' });
      fs.mkdirSync(join(dir, 'elsewhere'));
      for (const name of ['.claude', '.memlens']) fs.symlinkSync(join(dir, 'elsewhere'), join(b.project, name));
      await exporting();
      const report = await importing();
      expect([fs.readdirSync(join(dir, 'elsewhere')), heldIn(report)]).toEqual([[], ['rules.md']]);
      expect(report.notes).toEqual([expect.stringContaining('agent-memory/reviewer is left out')]);
    }));

  test.each(['at another path', 'at the same path'])(
    "for sharing a starter's first commit %s, until the user says so",
    (where) =>
      withBackup(async ({ a, b, exporting, importing }) => {
        git(a.project, 'commit', '--allow-empty', '-m', 'starter');
        git(b.project, 'pull', a.project);
        a.write({ 'a.md': 'A.\n' });
        writeTree(a.project, { '.memlens/rules.md': '- Rule.\n' });
        await exporting();
        fs.rmSync(join(a.project, '.memlens'), { recursive: true });
        git(a.project, 'remote', 'remove', 'origin');
        git(b.project, 'remote', 'remove', 'origin');
        const start = where === 'at another path' ? b.project : a.project;
        expect(await importing({ start })).toMatchObject({
          changes: [],
          unmatched: [{ name: 'shop', project: start, isGuess: true }],
        });
        expect((await importing({ into: new Map([['shop', start]]) })).changes).toHaveLength(2);
      }),
  );
});
