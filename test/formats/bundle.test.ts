import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, withProject } from '../support/cli';
import { textsIn } from '../support/machines';
import { writeTree } from '../support/scratch';

test('a bundle of format 2 fills an empty machine', () =>
  withProject({}, ({ home, project, memory, run }) => {
    const { passphrase, bundle } = JSON.parse(readFileSync(join(import.meta.dirname, 'samples', 'bundle-2.json')));
    git(project, 'init');
    git(project, 'remote', 'add', 'origin', 'git@example.com:you/shop.git');
    writeTree(home, { 'b.age': Buffer.from(bundle, 'base64') });
    expect(run(['import', join(home, 'b.age'), '--write'], { MEMLENS_PASSPHRASE: passphrase }).status).toBe(0);
    expect(textsIn(home)).toMatchObject({
      '.claude/agent-memory/writer/MEMORY.md': '- Short.\n',
      '.memlens/rules.md': '- Be brief.\n',
      'app/.claude/agent-memory/reviewer/MEMORY.md': '- Seen.\n',
      'app/.memlens/rules.md': '- Use tabs.\n',
    });
    expect(textsIn(memory)).toMatchObject({ 'MEMORY.md': '- [Pay](hr/pay.md)\r\n', 'hr/pay.md': 'Pay.\n' });
    expect(readFileSync(join(memory, 'dot.png'), 'hex')).toBe('8950ff');
    expect(statSync(join(memory, 'dot.png')).mtime).toEqual(new Date('2026-03-01T00:00Z'));
    expect(['hr', 'hr/pay.md'].map((name) => statSync(join(memory, name)).mode & 0o777)).toEqual([0o700, 0o600]);
  }));
