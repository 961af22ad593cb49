import { expect, test } from 'vitest';
import { lookAt, numbered, pathOf } from '../../support/memoryDisk';

const folder = (name) => `~/.claude/projects/${name}`;

/** The roots of these memory folders, given the start of a transcript in each of `transcripts`. */
function rootsOf(memories, transcripts = {}, tree = {}) {
  const starts = Object.fromEntries(
    Object.entries(transcripts).map(([name, cwd]) => [pathOf(`${folder(name)}/t.jsonl`), cwd]),
  );
  const files = [...memories.map((name) => `${folder(name)}/memory/MEMORY.md`), ...Object.keys(starts)];
  return lookAt({ ...Object.fromEntries(files.map((name) => [name, 'x'])), ...tree }, { starts })
    .projects()
    .map(({ root }) => root);
}

test('never guesses from the slug, even when the guess exists', () => {
  expect(rootsOf(['-srv-app'], {}, { '/srv/app/CLAUDE.md': 'x' })).toEqual([undefined]);
});

test('takes the path from .claude.json, and of two with one slug the one that exists', () => {
  const list = JSON.stringify({ projects: { '/srv/my_app': {}, '/srv/my app': {} } });
  expect(rootsOf(['-srv-my-app'], {}, { '~/.claude.json': list, '/srv/my app/a': '' })).toEqual(['/srv/my app']);
});

test('takes the path from a transcript, also one of a subfolder or a worktree', () => {
  const worktree = {
    '/wt/.git': 'gitdir: /c.d/.git/worktrees/w',
    '/c.d/.git/worktrees/w/commondir': '../..',
    '/c.d/.git/worktrees/w/gitdir': '/wt/.git',
  };
  const transcripts = { '-a-b': '/a.b', '-b-c-src': '/b_c/src', '-wt': '/wt' };
  expect(rootsOf(['-a-b', '-b-c', '-c-d'], transcripts, worktree)).toEqual(['/a.b', '/b_c', '/c.d']);
});

test('does not believe a transcript that was copied in from another project', () => {
  expect(rootsOf(['-srv-new'], { '-srv-new': '/srv/old' })).toEqual([undefined]);
});

test('knows the project of a folder that CLAUDE_CODE_PROJECT_DIR_NAME named', () => {
  expect(rootsOf(['work'], { work: '/srv/app/src' }, { '/srv/app/.git/HEAD': '' })).toEqual(['/srv/app']);
});

test('puts the worst first', () => {
  const indexes = { '-a': 'x', '-b': numbered(100), '-c': '[x](gone.md)', '-d': numbered(201), '-e': numbered(250) };
  const tree = Object.fromEntries(
    Object.entries(indexes).map(([name, text]) => [`${folder(name)}/memory/MEMORY.md`, text]),
  );
  expect(
    lookAt(tree)
      .projects()
      .map(({ memory }) => memory.dir.split('/').at(-2)),
  ).toEqual(['-e', '-d', '-c', '-b', '-a']);
});
