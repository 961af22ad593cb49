import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { withProject } from '../support/cli';

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test.for([
  ['rules import', 'CLAUDE.md', Buffer.from('- Café.\n', 'latin1')],
  ['rules sync --mirror --tools codex', '.claude/rules/a.md', utf16('Zebra.\n')],
  ['note archive mem/a.md', 'mem/MEMORY.md', utf16('- [A](a.md)\n')],
  ['note rename mem/a.md b', 'mem/MEMORY.md', utf16('- [A](a.md)\n')],
])('`%s` names the encoding of %s', ([command, name, bytes]) =>
  withProject({ 'mem/a.md': 'A.\n' }, ({ project, run }) => {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), bytes);
    const { stdout, stderr } = run(command.split(' '));
    expect(stdout + stderr).toMatch(new RegExp(`${name} .*is not valid UTF-8`));
  }),
);
