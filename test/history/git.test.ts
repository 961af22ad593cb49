import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git } from '../support/cli';
import { read, withHistory } from '../support/history';
import { writeTree } from '../support/scratch';

const RULES = 'Use tabs.\n\nTest first.\n\nAsk before a release.\n';
const THEIRS = RULES.replace('tabs', 'spaces');
const MINE = `${RULES}\nKeep it short.\n`;

/** A clone whose origin is a commit ahead, with the branch `other` at that commit. Its history has had its first look. */
const withClone = (use, { settings = [], memoryInside = false } = {}) =>
  withHistory({}, async (place) => {
    const { home, project, changes, store } = place;
    const origin = join(home, 'origin');
    const commit = (tree) => {
      writeTree(origin, tree);
      git(origin, 'add', '-A');
      git(origin, 'commit', '-m', 'Change');
    };
    const memory = (tree) => (memoryInside ? tree : {});
    git(home, 'init', '-b', 'main', origin);
    commit({
      'CLAUDE.md': RULES,
      '.claude/rules/old.md': 'Old.\n',
      ...memory({
        '.claude/settings.json': JSON.stringify({ autoMemoryDirectory: join(project, 'notes') }),
        'notes/MEMORY.md': '- [A](a.md)\n',
        'notes/a.md': 'Apples.\n',
      }),
    });
    git(home, 'clone', ...settings.flatMap((setting) => ['-c', setting]), origin, project);
    fs.rmSync(join(origin, '.claude/rules/old.md'));
    commit({
      'CLAUDE.md': THEIRS,
      '.claude/rules/new.md': 'New.\n',
      ...memory({ 'notes/MEMORY.md': '- [A](a.md)\n- [B](b.md)\n', 'notes/b.md': 'Bananas.\n' }),
    });
    git(project, 'fetch', 'origin', 'main:other');
    fs.rmSync(store, { recursive: true });
    await changes();
    const file = join(project, 'CLAUDE.md');
    /** A step is a command of git, `look`, or a function. */
    const steps = async (list) => {
      for (const step of list) {
        if (step === 'look') await changes();
        else if (typeof step === 'string') git(project, ...step.split(' '));
        else step(file);
      }
      return (await changes()).map(({ author, title, new: isNew }) => `${author}${isNew ? ', new' : ''}: ${title}`);
    };
    return use({ ...place, file, steps });
  });

const write = (text) => (file) => fs.writeFileSync(file, text);
const EDIT = 'outside, new: Edited: CLAUDE.md';

test.for([
  ['a pull', ['pull'], ['git: Pull: 3 files']],
  ['a merge', ['merge --no-ff -m Merge other'], ['git: Merge: 3 files']],
  ['a pull and two checkouts', ['pull', 'checkout HEAD^', 'checkout main'], ['git: Checkout: 3 files']],
  [
    'two checkouts that are seen apart',
    ['checkout other', 'look', 'checkout main'],
    ['git: Checkout: 3 files', 'git: Checkout: 3 files'],
  ],
  ['a hard reset', ['reset --hard other'], ['git: Reset: 3 files']],
  ['a cherry-pick', ['cherry-pick other'], ['git: Cherry-pick: 3 files']],
  ['a squashed merge', ['merge --squash other'], ['git: Merge: 3 files']],
  [
    'a stash and its return',
    [write(MINE), 'look', 'stash', 'look', 'stash pop'],
    [EDIT, 'git: Stash: CLAUDE.md', 'git: Stash pop: CLAUDE.md'],
  ],
  ['a restored file', [write(MINE), 'look', 'restore CLAUDE.md'], [EDIT, 'git: Restore: CLAUDE.md']],
  [
    'a pull that carries an edit over',
    [write(MINE), 'look', 'pull --rebase --autostash'],
    [EDIT, 'git: Pull: 3 files'],
  ],
  [
    'a merge with a conflict',
    [write(RULES.replace('tabs', 'both')), 'commit -am Mine', 'look', 'merge other'],
    [EDIT, 'git: Merge: 3 files'],
  ],
  ['an edit that is not committed', [write(MINE)], [EDIT]],
  ['an edit that is staged at once', [write(MINE), 'add -A'], [EDIT]],
  ['an edit that is committed at once', [write(MINE), 'commit -am Mine'], [EDIT]],
  ['an edit that is committed on a new branch', [write(MINE), 'checkout -b topic', 'commit -am Mine'], [EDIT]],
  [
    'an edit that is committed, left and come back to',
    [write(MINE), 'commit -am Mine', 'checkout other', 'checkout main'],
    [EDIT],
  ],
  ['an edit whose commit is taken back', [write(MINE), 'commit -am Mine', 'reset HEAD^'], [EDIT]],
  ['an edit that is stashed and comes back unseen', [write(MINE), 'stash', 'stash pop'], [EDIT]],
  ['an edit that is taken back by hand', [write(MINE), 'look', write(RULES)], [EDIT, EDIT]],
  ['a deletion that is committed', ['rm CLAUDE.md', 'commit -m Mine'], ['outside, new: Deleted: CLAUDE.md']],
  [
    'an edit that is committed and rebased',
    [write(MINE), 'commit -am Mine', 'pull --rebase'],
    [EDIT, 'git: Pull: 3 files'],
  ],
  ['an edit after a pull', ['pull', write(`${THEIRS}More.\n`)], ['git: Pull: 3 files', EDIT]],
])('%s', ([, list, expected]) => withClone(async ({ steps }) => expect(await steps(list)).toEqual(expected)));

test.for([
  ['before', [write(MINE), 'commit -am Mine', 'pull --rebase']],
  ['after', ['pull', write(`${THEIRS}\nKeep it short.\n`)]],
])('the revert of an edit %s a pull leaves what the pull brought', ([, list]) =>
  withClone(async ({ file, steps, changes, write: change }) => {
    await steps(list);
    await change({ op: 'undo', id: (await changes()).find((one) => one.new).id });
    expect(read(file)).toBe(THEIRS);
  }),
);

test('a checkout that converts line ends is git’s too', () =>
  withClone(
    async ({ file, steps }) => {
      expect(await steps(['checkout other'])).toEqual(['git: Checkout: 3 files']);
      expect(read(file)).toContain('\r\n');
    },
    { settings: ['core.autocrlf=true'] },
  ));

test('memory that is kept in the repository comes with the pull, and a note that is written there does not', () =>
  withClone(
    async ({ project, steps }) => {
      const note = () => {
        writeTree(project, { 'notes/c.md': 'Cherries.\n' });
        fs.appendFileSync(join(project, 'notes/MEMORY.md'), '- [C](c.md)\n');
      };
      expect(await steps(['pull', note, 'add -A', 'commit -m Mine'])).toEqual([
        'git: Pull: 5 files',
        'outside, new: Added: C',
      ]);
    },
    { memoryInside: true },
  ));

test('an edit that is committed at once is left to review also where git keeps no log', () =>
  withClone(async ({ steps }) => expect(await steps([write(MINE), 'commit -am Mine'])).toEqual([EDIT]), {
    settings: ['core.logAllRefUpdates=false'],
  }));

test('a repository in the reftable format is asked for its log', (context) =>
  withClone(async ({ project, steps }) => {
    git(project, 'refs', 'migrate', '--ref-format=reftable');
    if (!fs.existsSync(join(project, '.git', 'reftable'))) context.skip('This git has no reftable format.');
    const list = [write(MINE), 'commit -am Mine', 'pull --rebase'];
    expect(await steps(list)).toEqual([EDIT, 'git: Pull: 3 files']);
  }));

test('a linked worktree has a log of its own', () =>
  withClone(async ({ home, project, run, json }) => {
    const tree = join(home, 'tree');
    git(project, 'worktree', 'add', '-b', 'topic', tree);
    run(['history', tree]);
    git(tree, 'merge', 'other');
    expect(json('history', tree).changes).toMatchObject([{ author: 'git', title: 'Merge: 3 files', new: false }]);
  }));

test('git is not started for an ordinary write, and without git a checkout is left to review', () =>
  withClone(async ({ home, project, file, run }) => {
    const calls = join(home, 'calls');
    writeTree(home, { 'bin/git': `#!/bin/sh\necho "$@" >> ${calls}\nexit 128\n` });
    fs.chmodSync(join(home, 'bin/git'), 0o755);
    const news = () => JSON.parse(run(['history', '--new', '--json'], { PATH: join(home, 'bin') }).stdout).changes;
    expect(news()).toEqual([]);
    fs.writeFileSync(file, MINE);
    expect([news().length, fs.existsSync(calls)]).toEqual([1, false]);
    git(project, 'checkout', '--force', 'other');
    expect(news()).toHaveLength(4);
    expect(read(calls)).toMatch(/core\.hooksPath.*cat-file/);
  }));
