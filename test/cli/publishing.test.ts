// What keeps private text out of a commit.
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, root } from '../../scripts/programs.mjs';
import { git, runner, stateOf, withProject } from '../support/cli';
import { note } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

const TOKEN = ['ghp', 'T4k9Wd2Lp7Qx1Vb8Nc3Hs6Jm0Rf5Yg2Ze9Ua'].join('_');

const withRepository = (tree, use) =>
  withProject(tree, (place) => {
    git(place.project, 'init');
    return use(place);
  });

test.each([
  ['a promotion to CLAUDE.md', ['note', 'promote', 'a', 'project'], 'a.md:8'],
  ['a promotion to a rule', ['note', 'promote', 'a', 'rule'], 'a.md:8'],
  [
    'a rule out of CLAUDE.local.md',
    ['extract', 'CLAUDE.local.md:2', 'Deploys', '--paths', '*.ts'],
    'CLAUDE.local.md:2',
  ],
])('%s is refused if it would commit a secret', (_, args, place) =>
  withRepository(
    { 'CLAUDE.local.md': `# Mine\nDeploy with ${TOKEN}\n`, '.gitignore': 'CLAUDE.local.md\n' },
    ({ home, memory, run }) => {
      writeTree(memory, { 'a.md': note('a', 'project', `Deploy with ${TOKEN}\n`) });
      const before = stateOf(home);
      const { status, stderr } = run([...args, '--write']);
      expect([status, stateOf(home)]).toEqual([2, before]);
      expect(stderr).toContain(`${place} holds what looks like`);
      expect(stderr).not.toContain(TOKEN);
    },
  ),
);

test('a CLAUDE.local.md that git would take is ignored once a note goes into it', () =>
  withRepository({ 'CLAUDE.local.md': 'Mine.\n' }, ({ project, memory, run }) => {
    writeTree(memory, { 'a.md': note('a', 'project', `Deploy with ${TOKEN}\n`) });
    expect(run(['note', 'promote', 'a', 'local', '--write']).status).toBe(0);
    expect(git(project, 'status', '--short')).toBe('?? .gitignore\n');
  }));

test('with --in-repo, a fix neither shows nor changes memory', () =>
  withRepository({}, ({ home, memory, run }) => {
    writeTree(memory, { 'MEMORY.md': '- [A](a.md)\n', 'a.md': note('a'), 'salary.md': note('salary') });
    const before = stateOf(home);
    expect(run(['check', '--fix']).stdout).toContain('salary');
    expect(run(['check', '--in-repo', '--fix']).stdout).not.toContain('salary');
    run(['check', '--in-repo', '--fix', '--write']);
    expect(stateOf(home)).toEqual(before);
  }));

test('a shallow clone is not passed as if its history had been read', () =>
  withRepository({ 'CLAUDE.md': 'Use tabs.\n' }, ({ home, project, run }) => {
    git(project, 'add', '.');
    for (const message of ['one', 'two']) git(project, 'commit', '--allow-empty', '-m', message);
    git(home, 'clone', '--depth=1', `file://${project}`, 'shallow');
    expect(run(['check', '--in-repo']).stderr).toBe('');
    expect(runner(home, join(home, 'shallow')).run(['check', '--in-repo']).stderr).toContain('This clone is shallow');
  }));

test("the example's hook judges what is staged, and not what is on the disk", () =>
  withRepository({ 'CLAUDE.md': `Deploy with ${TOKEN}\n` }, ({ home, project }) => {
    const programs = {
      'app/.git/hooks/pre-commit': readFileSync(join(root, 'examples', 'pre-commit')),
      'bin/memlens': `#!/bin/sh\nexec "${process.execPath}" "${cli}" "$@"\n`,
    };
    writeTree(home, programs);
    for (const name of Object.keys(programs)) chmodSync(join(home, name), 0o755);
    const env = { HOME: home, PATH: `${join(home, 'bin')}:${process.env.PATH}` };
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
    const commit = () =>
      spawnSync('git', [...identity, 'commit', '-m', 'one'], { cwd: project, env, encoding: 'utf8' });
    git(project, 'add', '.');
    writeTree(project, { 'CLAUDE.md': 'Use tabs.\n' });
    expect(commit()).toMatchObject({ status: 1, stderr: expect.stringMatching(/CLAUDE\.md:1.*secret/) });
    git(project, 'add', '.');
    writeTree(project, { 'CLAUDE.md': `Deploy with ${TOKEN}\n` });
    expect(commit().status).toBe(0);
  }));
