import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repeatedNote } from '../../src/core/checks/repeatedNote';
import { checkClean, findingsOf } from '../support/checks';
import { withProject } from '../support/cli';
import { textsIn } from '../support/machines';
import { note } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

const FACT = 'Never add emojis to commit messages or pull request titles.\n';

test('personal memory has notes with tags and a source, checks, search and history', () =>
  withProject({}, ({ home, run, json }) => {
    const personal = join(home, '.memlens', 'memory');
    const labels = ['--type', 'playbook', '--tag', 'ops,#release', '--source', 'https://example.invalid/a'];
    run(['note', 'new', 'Shipping', '--personal', '--body', 'Tag the okapi first.', ...labels, '--write']);
    expect(json('personal').notes).toEqual([
      { path: join(personal, 'shipping.md'), type: 'playbook', tags: ['ops', '#release'] },
    ]);
    expect(json('list').personal).toMatchObject({ notes: 1, index: { lines: 1 } });
    expect(json('search', 'okapi', '--project', '.', '--tag', 'release').results).toMatchObject([
      { projectName: 'personal memory' },
    ]);
    expect(json('search', 'okapi', '--tag', 'other').results).toEqual([]);

    json('history');
    writeTree(personal, { 'loose.md': note('loose') });
    expect(json('history', '--new').changes).toMatchObject([{ title: 'Added: loose', author: 'outside' }]);
    expect(json('check').findings).toMatchObject([{ id: 'orphan-note' }]);
    expect(run(['check', '--fix', '--write']).status).toBe(0);
    run(['note', 'archive', join(personal, 'loose.md'), '--write']);
    expect(Object.keys(textsIn(personal))).toContain('.archive/loose.md');
  }));

test('a note that repeats is offered, and a project gives up its copy only when Claude Code gets it anyway', () =>
  withProject({}, ({ home, memory, run, json }) => {
    const [same, reworded] = ['-a', '-b'].map((name) => join(home, '.claude', 'projects', name, 'memory'));
    writeTree(memory, {
      'MEMORY.md': '- [E](emojis.md) — none\n',
      'emojis.md': note('emojis', 'feedback', FACT),
      'own.md': note('own'),
    });
    writeTree(same, { 'commits.md': note('emojis', 'feedback', FACT).replaceAll('\n', '\r\n') });
    writeTree(reworded, {
      'MEMORY.md': '- [Y](y.md) — except in the changelog\n',
      'y.md': note('emojis', 'feedback', FACT),
    });
    writeTree(reworded, { 'x.md': `Please, ${FACT.replace('titles', 'titles, ever')}` });
    expect(json('personal').repeats.map(({ copies }) => copies.length)).toEqual([4]);

    const promote = ['note', 'promote', 'emojis', 'personal', '--write'];
    expect(run(promote).stdout).toContain('Each project keeps its copy');
    expect([json('personal').repeats, textsIn(join(home, '.memlens', 'memory'))['MEMORY.md']]).toEqual([
      [],
      '- [E](emojis.md) — none\n',
    ]);
    run(['connect', 'claude-code', '--hook', '--write']);
    run(promote);
    const left = [
      join(memory, 'emojis.md'),
      join(same, 'commits.md'),
      join(reworded, 'x.md'),
      join(reworded, 'y.md'),
    ].map(fs.existsSync);
    expect([left, json('personal').notes.length]).toEqual([[false, false, true, true], 1]);
  }));

test('the check offers it too, for a namesake that says the same', () => {
  const tree = (theirs) => ({
    x: '',
    'memory/feedback_emojis.md': note('emojis', 'feedback', FACT),
    '~/.claude/projects/-other/memory/emojis.md': note('emojis', 'feedback', theirs),
  });
  expect(findingsOf(repeatedNote, tree(FACT))).toMatchObject([
    { fix: { title: 'Promote to personal memory', manual: true } },
  ]);
  checkClean(repeatedNote, tree('Emojis are welcome in the chat of this team.\n'));
  checkClean(repeatedNote, { ...tree(FACT), '~/.memlens/memory/any.md': FACT });
});
