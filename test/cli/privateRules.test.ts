import { expect, test } from 'vitest';
import { git, stateOf, withProject } from '../support/cli';

const TREE = {
  '.gitignore': '.claude/rules/mine.md\n',
  'CLAUDE.md': 'A shop.\n',
  'AGENTS.md': 'Books.\n',
  '.claude/rules/team.md': '- SHARED style.\n',
  '.claude/rules/mine.md': '- PRIVATE habits.\n',
  '.memlens/rules.md': '- Use tabs.\n',
};

test.for([
  ['sync', '--mirror', '--tools', 'claude-code,codex'],
  ['import', '--all'],
])('rules %s copies nothing that git ignores into a file that it commits', (args) =>
  withProject(TREE, ({ project, run }) => {
    git(project, 'init');
    expect(run(['rules', ...args, '--write']).stderr).toBe('');
    git(project, 'add', '-A');
    const holders = (word) => git(project, 'grep', '--cached', '-l', word);
    expect(holders('SHARED')).toMatch(/AGENTS|rules\.md/);
    expect(holders('PRIVATE')).toBe('');
    expect(stateOf(project)[`${project}/.claude/rules/mine.md`]).toBe(TREE['.claude/rules/mine.md']);
  }),
);
