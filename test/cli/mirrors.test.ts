import { existsSync, mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { git, runner } from '../support/cli';
import { withScratch, writeTree } from '../support/scratch';

const RULE = '---\npaths: db/**\nglobs: db/**\n---\nSee [the guide](guide.md). Zebra.\n';

/** Runs `work` in a repository with these files and symlinks. */
const inRepository = (tree, links, work) =>
  withScratch((home) => {
    const cwd = join(home, 'app');
    writeTree(cwd, { 'db/a.sql': '', ...tree });
    for (const [name, target] of Object.entries(links)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      symlinkSync(target, join(cwd, name));
    }
    git(cwd, 'init');
    const sync = (...args) => runner(home, cwd).run(['rules', 'sync', ...args]);
    return work({ sync, at: (name) => join(cwd, name), rules: (...args) => runner(home, cwd).run(['rules', ...args]) });
  });

test('a linked rule file stays a link, and its mirror leads to what lies beside the target', () =>
  inRepository(
    { 'docs/db.md': RULE, 'docs/guide.md': '' },
    { '.claude/rules/db.md': '../../docs/db.md', '.cursor/rules/db.mdc': '../../docs/db.md' },
    ({ sync, at }) => {
      expect(sync('--mirror', '--tools', 'claude,cursor,kiro', '--write').status).toBe(0);
      expect([readlinkSync(at('.cursor/rules/db.mdc')), readFileSync(at('docs/db.md'), 'utf8')]).toEqual([
        '../../docs/db.md',
        RULE,
      ]);
      expect(readFileSync(at('.kiro/steering/db.md'), 'utf8')).toContain('[the guide](../../docs/guide.md)');
      expect(sync('--check').status).toBe(0);
    },
  ));

test('no mirror is written through a link that leaves the repository', () =>
  inRepository(
    { '.claude/rules/db.md': RULE, '../elsewhere/rules/x': '' },
    { '.cursor': '../elsewhere' },
    ({ sync, at }) => {
      sync('--mirror', '--tools', 'claude,cursor', '--write');
      expect(existsSync(at('../elsewhere/rules/db.mdc'))).toBe(false);
      expect(readFileSync(at('CLAUDE.md'), 'utf8')).toContain('read `.claude/rules/db.md`');
    },
  ));

test('a mirror that a symlink leads to is not taken from under it', () =>
  inRepository({ '.claude/rules/db.md': RULE }, {}, ({ sync, at }) => {
    sync('--mirror', '--tools', 'claude,cursor', '--write');
    symlinkSync('db.mdc', at('.cursor/rules/sql.mdc'));
    rmSync(at('.claude/rules/db.md'));
    expect(sync('--write').stderr).toContain('the symlink .cursor/rules/sql.mdc leads to it');
    expect(existsSync(at('.cursor/rules/sql.mdc'))).toBe(true);
  }));

test('the check fails while a mirror is behind, and an unsync takes the folders along', () =>
  inRepository({ '.claude/rules/sql/db.md': RULE }, {}, ({ sync, rules, at }) => {
    sync('--mirror', '--tools', 'claude,kiro', '--write');
    writeFileSync(at('.claude/rules/sql/db.md'), `${RULE}Yak.\n`);
    expect([sync('--check').status, sync('--write').status, sync('--check').status]).toEqual([1, 0, 0]);
    expect([rules('unsync', '--write').status, existsSync(at('.kiro'))]).toEqual([0, false]);
  }));

test("Unify puts no mirror beside its source, where one agent's folder is a link to another's", () =>
  inRepository(
    { '.github/instructions/db.instructions.md': '---\napplyTo: db/**\n---\nZebra.\n' },
    { '.cursor/rules': '../.github/instructions' },
    ({ rules, at }) => {
      const { stdout } = rules('unify', '--write');
      expect([stdout, existsSync(at('.github/instructions/db.mdc'))]).toEqual([
        expect.stringContaining('for Cursor, which would need .github/instructions/db.mdc, beside its source'),
        false,
      ]);
    },
  ));
