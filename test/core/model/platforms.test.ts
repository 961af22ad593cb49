import { describe, expect, test, vi } from 'vitest';
import { lookAt } from '../../support/memoryDisk';

const pathsOf = (entries) => entries.map(({ path }) => path);

describe('Windows', () => {
  const w = (path) => path.replaceAll('/', '\\');
  const memory = 'C:/Users/Ann/.claude/projects/C--Work-app/memory';
  const look = (tree, options) =>
    lookAt(Object.fromEntries(Object.entries(tree).map(([name, text]) => [w(name), text])), {
      platform: 'win32',
      home: w('C:/Users/Ann'),
      ...options,
    });

  test('loads every kind in order, whatever the case of the drive letter', () => {
    const names = [
      'C:/Program Files/ClaudeCode/CLAUDE.md',
      'C:/Users/Ann/.claude/CLAUDE.md',
      'C:/Work/CLAUDE.md',
      'C:/Work/app/CLAUDE.md',
      'C:/Work/app/docs/a.md',
      `${memory}/MEMORY.md`,
    ];
    const tree = {
      ...Object.fromEntries(names.map((name) => [name, 'x'])),
      'C:/CLAUDE.md': 'x',
      'C:/Work/app/CLAUDE.md': '@docs/a.md',
    };
    expect(pathsOf(look(tree).context(w('c:/work/app')).launch)).toEqual(names.map(w));
  });

  test('matches rule scopes and excludes against forward slashes', () => {
    const context = look({
      'C:/Work/app/.claude/rules/r.md': '---\npaths: src/db/*.ts\n---\nx',
      'C:/Work/app/.claude/settings.json': JSON.stringify({ claudeMdExcludes: [w('C:/Work/app/src/*.md')] }),
      'C:/Work/app/src/CLAUDE.md': 'x',
    }).context(w('C:/Work/app'));
    expect(pathsOf(context.afterReads([w('C:/Work/app/src/db/a.ts'), w('D:/src/db/a.ts')]))).toEqual([
      w('C:/Work/app/.claude/rules/r.md'),
    ]);
  });

  test('reads the forward slashes in .claude.json', () => {
    const snapshot = look({
      'C:/Users/Ann/.claude.json': JSON.stringify({
        projects: { 'C:/Work/app': { hasClaudeMdExternalIncludesApproved: true } },
      }),
      'C:/Users/Ann/notes.md': 'x',
      'C:/Work/app/CLAUDE.md': '@~/notes.md',
      [`${memory}/n.md`]: 'x',
    });
    expect(pathsOf(snapshot.context(w('C:/Work/app')).launch)).toContain(w('C:/Users/Ann/notes.md'));
    expect(snapshot.projects()).toMatchObject([{ root: w('C:/Work/app') }]);
  });

  test('asks about no path on another machine, whatever a repository names', () => {
    const snapshot = look({
      'C:/Work/app/CLAUDE.md': '@//host/share/a.md',
      'C:/Work/app/.git': 'gitdir: //host/share/git',
      'C:/Work/app/.claude/settings.json':
        '{"autoMemoryDirectory": "//host/share/m", "claudeMdExcludes": ["//host/share/x/*"]}',
      [`${memory}/MEMORY.md`]: w('[a](//host/share/a.md)'),
    });
    const spies = ['stat', 'realPath', 'list', 'read'].map((name) => vi.spyOn(snapshot.world.files, name));
    snapshot.findingsOf(snapshot.context(w('C:/Work/app')));
    const asked = spies.flatMap(({ mock }) => mock.calls.map(([path]) => path));
    expect(asked.filter((path) => !/^C:/.test(path))).toEqual([]);
  });

  test("finds a worktree's main checkout, and a memory folder on another drive", () => {
    const tree = {
      'C:/Work/wt/.git': 'gitdir: C:/Work/app/.git/worktrees/wt\r\n',
      'C:/Work/app/.git/worktrees/wt/commondir': '../..\n',
      'C:/Work/app/.git/worktrees/wt/gitdir': 'C:/Work/wt/.git\n',
    };
    expect(look(tree).context(w('C:/Work/wt')).memory.dir).toBe(w(memory));
    const moved = { ...tree, 'C:/Users/Ann/.claude/settings.json': '{"autoMemoryDirectory": "D:/notes/"}' };
    expect(look(moved).context(w('C:/Work/wt')).memory.dir).toBe(w('D:/notes'));
  });
});

describe('macOS', () => {
  const look = (tree) => lookAt(tree, { platform: 'darwin', home: '/Users/ann' });

  test('reads managed policy from Application Support', () => {
    const managed = '/Library/Application Support/ClaudeCode/CLAUDE.md';
    const context = look({ [managed]: 'x', '/etc/claude-code/CLAUDE.md': 'x', '/Users/ann/app/a': '' }).context(
      '/Users/ann/app',
    );
    expect(pathsOf(context.launch)).toEqual([managed]);
    expect(context.memory.dir).toBe('/Users/ann/.claude/projects/-Users-ann-app/memory');
  });

  test('finds a name in other letter case, once, and without complaint', () => {
    const snapshot = look({ '/Users/ann/app/claude.md': '@Docs/A.md @docs/a.md', '/Users/ann/app/docs/a.md': 'x' });
    const context = snapshot.context('/Users/ann/app');
    expect(pathsOf(context.launch)).toEqual(['/Users/ann/app/CLAUDE.md', '/Users/ann/app/Docs/A.md']);
    expect(snapshot.findingsOf(context)).toEqual([]);
  });
});
