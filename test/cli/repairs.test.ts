import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { slug } from '../conformance/caseFormat.mjs';
import { git, stateOf, withDemo, withProject } from '../support/cli';
import { note } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

const read = (path) => fs.readFileSync(path, 'utf8');
const idsOf = ({ findings }) => findings.map(({ id }) => id);

test('each command only previews without --write, and undoing them all restores every byte', () =>
  withDemo(({ home, run, json }) => {
    const commands = [
      'fit',
      'note new Release --type feedback --hook Tag',
      'note hook release Sign',
      'note pin tax-owner',
      'note reorder release before tax-owner',
      'note unpin tax-owner',
      'note rename release shipping/release.md',
      'note merge tax-cache tax-owner',
      'note archive tax-owner',
      'note restore tax-owner',
      'note copy tax-owner ../blog',
      'note move tax-limits ../dotfiles',
      'note delete tax-logging',
      'note promote tax-owner rule --paths tax/**',
      'extract CLAUDE.md:5 Tests --paths *.test.ts',
      'extract CLAUDE.local.md:1 Port',
      'create project docs',
      'check --fix',
      'auto-memory off --scope project',
    ].map((command) => command.split(' '));
    const states = commands.map((args) => {
      const before = stateOf(home);
      expect(run(args).stdout, args.join(' ')).toMatch(/^--- .*\n\+\+\+ [\s\S]*Nothing is written yet/m);
      expect(stateOf(home)).toEqual(before);
      expect(run([...args, '--write']).stdout).toContain('To take it back');
      return before;
    });
    expect(json('history', '--all').changes.map(({ id }) => Number(id))).toEqual(
      commands.map((_, at) => commands.length - at),
    );
    for (const before of states.toReversed()) {
      expect(run(['undo', '--write']).status).toBe(0);
      expect(stateOf(home)).toEqual(before);
    }
    expect(run(['undo'])).toMatchObject({ status: 2, stderr: expect.stringContaining('There is no change to undo.') });
  }));

test('the preview is a unified diff that patch would apply', () =>
  withDemo(({ run, project }) => {
    const { stdout } = run(['extract', 'CLAUDE.md:5-6', 'Tests', '--paths', '*.ts']);
    expect(spawnSync('git', ['apply', '-p0', '--check'], { cwd: project, input: stdout }).status).toBe(0);
    expect(stdout).toContain('+- Follow @../../docs/conventions.md.');
  }));

test('history has the stable fields, keeps to its project, and leaves out an empty plan; an undo can be undone', () =>
  withDemo(({ run, json, memoryDir }) => {
    const { changes } = json('fit', '--write');
    expect(json('fit', '--write')).toMatchObject({ changes: [], id: null });
    run(['fit', '../handbook', '--write']);
    expect(json('history').changes).toEqual([
      {
        id: '1',
        time: expect.stringMatching(/^\d{4}-.*Z$/),
        author: 'memlens',
        via: null,
        title: 'Fit to Budget',
        paths: expect.arrayContaining(changes.map(({ path }) => path)),
        undone: false,
        undoes: null,
        written: expect.any(String),
        conversation: null,
        shownBy: null,
        alerts: [],
        new: false,
      },
    ]);
    run(['undo', '1', '--write']);
    expect(run(['undo', '1']).stderr).toContain('already undone');
    run(['undo', '3', '--write']);
    expect(read(join(memoryDir, 'MEMORY.md'))).toBe(changes[0].after);
    expect(json('history').changes.map(({ id, undone }) => [id, undone])).toEqual([
      ['4', false],
      ['3', true],
      ['1', false],
    ]);
  }));

test('a renamed project is noticed, --fix leaves it, and relink merges it', () =>
  withProject({ 'package.json': '{"name": "old-name"}' }, ({ home, project, memory, run, json }) => {
    const oldRoot = join(home, 'old-name');
    const old = join(home, '.claude', 'projects', slug(oldRoot), 'memory');
    writeTree(dirname(old), {
      't.jsonl': JSON.stringify({ cwd: oldRoot }),
      'memory/MEMORY.md': '- [A](a.md) — old\n',
      'memory/a.md': note('a'),
    });
    expect(json('check').findings).toMatchObject([
      { id: 'stranded-memory', severity: 'warning', path: old, home: project, fix: null },
    ]);
    expect(run(['check']).stdout).toContain(`memlens relink ${old} ${project}`);
    expect(json('check', '--all', '--fix', '--write').plan.changes).toEqual([]);

    run(['relink', old, project, '--write']);
    expect([fs.readdirSync(memory).sort(), fs.readdirSync(dirname(old))]).toEqual([['MEMORY.md', 'a.md'], ['t.jsonl']]);
    expect(run(['check', '--all']).stdout).toBe('No findings.\n');
  }));

test("git's facts reach the checks, and the repository's own programs do not run", () =>
  withProject(
    {
      'CLAUDE.md': 'Routes are in `src/routes.ts`, and output in `dist/app.js`.\n\nRun `pnpm seed` first.\n',
      'CLAUDE.local.md': 'Mine.\n',
      'package.json': '{"scripts": {\n"seed": "x"\n}}',
      'src/routes.ts': '',
      'dist/app.js': '',
    },
    ({ home, project, run, json }) => {
      git(project, 'init');
      git(project, 'add', 'CLAUDE.md', 'package.json', 'src', 'dist');
      git(project, 'commit', '-m', 'Add');
      git(project, 'rm', '-r', 'src', 'dist');
      writeTree(project, { 'package.json': '{}', '.gitignore': 'dist/' });
      git(project, 'commit', '-am', 'Remove');
      git(project, 'config', 'core.fsmonitor', `touch ${join(home, 'ran')}`);
      git(project, 'config', 'diff.external', `touch ${join(home, 'ran')}`);

      expect(idsOf(json('check'))).toEqual(['local-file-committed', 'stale-path', 'stale-script']);
      expect(idsOf(json('check', '--fix', '--write'))).toEqual(['stale-path', 'stale-script']);
      expect(read(join(project, '.gitignore'))).toBe('dist/\nCLAUDE.local.md\n');
      run(['note', 'new', 'Private', '--body', 'Text.', '--write']);
      expect(json('note', 'promote', 'private', 'project').notes).toContain(
        'This moves private text into CLAUDE.md, which git would commit.',
      );
      expect(json('note', 'promote', 'private', 'local').notes.join()).not.toContain('would commit');
      expect(fs.existsSync(join(home, 'ran'))).toBe(false);
    },
  ));

test('--fix leaves alone a file outside the project that the project imports', () =>
  withProject({ 'CLAUDE.md': '@../outside.md\n\n@a.txt, and more\n', 'a.txt': 'A' }, ({ home, project, json }) => {
    const approval = { projects: { [project]: { hasClaudeMdExternalIncludesApproved: true } } };
    writeTree(home, { 'outside.md': '@b.txt, and more\n', 'b.txt': 'B', '.claude.json': JSON.stringify(approval) });
    const { plan, findings } = json('check', '--fix', '--write');
    expect([plan.changes, findings]).toMatchObject([
      [{ path: join(project, 'CLAUDE.md') }],
      [{ path: join(home, 'outside.md') }],
    ]);
  }));

test('a severity can be set, and one finding silenced wherever its line moves', () =>
  withProject({ 'CLAUDE.md': '@one.md\n\n@two.md\n' }, ({ project, run, json }) => {
    expect(run(['silence', 'broken-import', 'CLAUDE.md']).stderr).toContain('Give the line');
    run(['silence', 'broken-import', 'CLAUDE.md:1', '--write']);
    writeTree(project, { 'CLAUDE.md': '# Title\r\n\r\n@one.md\r\n\r\n@two.md\r\n' });
    expect(json('check').findings).toMatchObject([{ line: 5, severity: 'warning' }]);
    run(['severity', 'broken-import', 'error', '--global', '--write']);
    expect(json('check').findings).toMatchObject([{ severity: 'error' }]);
    run(['severity', 'broken-import', 'off', '--write']);
    expect(run(['check']).status).toBe(0);
    writeTree(project, { '.memlens/config.json': '{"checks": {"broken-import": "loud"}}' });
    expect(idsOf(json('check'))).toEqual(['broken-import', 'broken-import', 'invalid-config']);
  }));

test('no format of the findings or their fixes holds a secret', () => {
  const token = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
  return withProject({}, ({ memory, run }) => {
    writeTree(memory, {
      'MEMORY.md': `${'- x\n'.repeat(200)}- The token that the deploy job uses is ${token}\n- [T](${token}.md)\n`,
    });
    for (const format of ['text', 'json', 'sarif', 'github']) {
      const { stdout } = run(['check', '--fix', '--format', format]);
      expect(stdout).toContain('a credential (github)');
      expect(stdout).not.toContain(token.slice(0, 8));
    }
  });
});

test('auto-memory says which layer decides', () =>
  withProject({}, ({ run }) => {
    expect(run(['auto-memory']).stdout).toBe('Auto memory is on, which is the default.\n');
    run(['auto-memory', 'off', '--scope', 'user', '--write']);
    expect(run(['auto-memory']).stdout).toBe(
      'Auto memory is off, decided by autoMemoryEnabled in ~/.claude/settings.json.\n',
    );
    expect(run(['auto-memory', 'on', '--write']).stdout).toContain(
      'will be on, decided by autoMemoryEnabled in .claude/settings.local.json',
    );
    expect(run(['auto-memory', 'on'], { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('CLAUDE_CODE_DISABLE_AUTO_MEMORY, which outranks'),
    });
  }));

test.for([
  ['note rename tax-owner ../escape', 'cannot name a note'],
  ['note rename tax-owner MEMORY', 'cannot name a note'],
  ['note rename tax-owner tax-cache', 'already exists'],
  ['note delete nothing', 'There is no note'],
  ['note delete ./CLAUDE.md', 'not a memory folder'],
  ['note pin 1', 'not an entry'],
  ['relink docs .', 'not a memory folder'],
  ['relink gone .', 'does not exist'],
  ['extract CLAUDE.md Title', 'Give a file and its lines'],
  ['extract CLAUDE.md:900 Title', 'Select some text'],
  ['auto-memory off', 'has a comment'],
  ['create project', 'already exists'],
  ['undo 99', 'has no change 99'],
  ['check', 'without --fix'],
])('%s is refused', ([command, cause]) =>
  withDemo(({ run }) => {
    expect(run([...command.split(' '), '--write'])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  }),
);
