import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AS_ROOT } from '../../scripts/programs.mjs';
import { stateOf, withProject } from '../support/cli';
import { writeTree } from '../support/scratch';

const SANDBOX = new URL('../conformance/sandbox.mjs', import.meta.url).href;
const INDEX = '# Memory\n\n- [Deploys](deploy.md) — when and where\n';
const DEPLOY =
  '---\nname: Deploy steps\ndescription: When and where\nmetadata:\n  type: project\n---\nNever on Friday.\n\nUse the blue cluster.\n';

/** A project whose history has had its first look. `claude` runs a conversation there, with only loopback in reach. */
const withClaude = (use) =>
  withProject({}, ({ home, project, memory, run, json }) => {
    writeTree(memory, { 'MEMORY.md': INDEX, 'deploy.md': DEPLOY });
    run(['history']);
    const claude = (...calls) => {
      const spec = {
        bin: process.env.CLAUDE_BIN,
        prompt: 'Remember this',
        args: [],
        env: {},
        calls,
        home,
        cwd: project,
      };
      const script = `const { converse } = await import(process.argv[1]); process.exit((await converse(JSON.parse(process.argv[2]))).code);`;
      const node = [process.execPath, '--input-type=module', '-e', script, SANDBOX, JSON.stringify(spec)];
      execFileSync('unshare', ['--net', ...AS_ROOT, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...node], {
        env: { PATH: '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin' },
      });
      return json('history', '--new').changes;
    };
    const edit = (name, old_string, new_string) => [
      { name: 'Read', input: { file_path: join(memory, name) } },
      { name: 'Edit', input: { file_path: join(memory, name), old_string, new_string } },
    ];
    const write = (name, content) => ({ name: 'Write', input: { file_path: join(memory, name), content } });
    return use({ memory, run, claude, edit, write, read: (name) => readFileSync(join(memory, name), 'utf8') });
  });

test('a new note with its entry is one change, and its revert gives back every byte', () =>
  withClaude(({ memory, run, claude, edit, write }) => {
    const before = stateOf(memory);
    const changes = claude(
      write(
        'queues.md',
        '---\nname: queues\ndescription: Retries\ntype: project\n---\nA job is retried three times.\n',
      ),
      ...edit('MEMORY.md', 'when and where\n', 'when and where\n- [Queues](queues.md) — retries\n'),
    );
    expect(changes).toMatchObject([{ title: 'Added: Queues', author: 'claude', shownBy: 'transcript', alerts: [] }]);
    expect(run(['undo', changes[0].id, '--write'])).toMatchObject({ status: 0 });
    expect(stateOf(memory)).toEqual(before);
  }));

test('the first of two stamped edits is reverted, and the second stays with its stamp', () =>
  withClaude(({ run, claude, edit, read }) => {
    const stamp = () => /modified: .*/.exec(read('deploy.md'))[0];
    const [first] = claude(...edit('deploy.md', 'Never on Friday.\n\n', ''));
    const earlier = stamp();
    expect(claude(...edit('deploy.md', 'cluster.\n', 'cluster.\n\nRollback takes 5 minutes.\n'))).toHaveLength(2);
    expect(stamp()).not.toBe(earlier);
    const written = read('deploy.md');
    expect(run(['undo', first.id, '--write'])).toMatchObject({ status: 0 });
    expect(read('deploy.md')).toBe(written.replace('Use the blue', 'Never on Friday.\n\nUse the blue'));
  }));

test('a header that Claude Code gives an empty name is called out', () =>
  withClaude(({ claude, edit, write, read }) => {
    const [look] = edit('deploy.md');
    const changes = claude(look, write('deploy.md', DEPLOY.replace(/name: .*\ndescription: .*\n/, '')));
    expect(read('deploy.md')).toContain('name: ""');
    expect(changes[0].alerts).toEqual([expect.stringContaining('has lost its name and description')]);
  }));
