import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isSameAddress } from '../../src/core/sharing/identity';
import { git, runner } from '../support/cli';
import { memoryOf, withMachines } from '../support/machines';
import { writeTree } from '../support/scratch';

describe('two clones of one starter', () => {
  const withClones = (use) =>
    withMachines(2, (world) => {
      const [a, b] = world.machines;
      git(a.project, 'commit', '--allow-empty', '-m', 'starter');
      git(b.project, 'pull', a.project);
      a.write(memoryOf(['x']));
      return use({ ...world, a, b });
    });
  const setOrigin = ({ project }, name) => {
    git(project, 'remote', 'remove', 'origin');
    if (name) git(project, 'remote', 'add', 'origin', `https://example.invalid/me/${name}`);
  };

  test('are not matched by their first commit without a question', () =>
    withClones(({ a, b, dir, remote }) => {
      setOrigin(b);
      const [{ name }] = a.join().folders;
      expect(b.json('sync', '--remote', remote).unmatched).toMatchObject([{ project: b.project, isGuess: true }]);
      expect(b.run(['sync', '--remote', remote, '--add', '.', '--write'])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`--as ${name}`),
      });
      expect(b.texts()).toEqual({});
      expect(b.run(['sync', '--remote', remote, '--add', dir]).stderr).toContain('--as NAME');
      b.join('--as', name);
      expect([b.sync().doubts, b.texts()]).toEqual([[], memoryOf(['x'])]);
    }));

  test('with different origins are two projects, unless the user says otherwise', () =>
    withClones(({ a, b, remote }) => {
      setOrigin(b, 'fork');
      const [{ name }] = a.join().folders;
      const preview = b.json('sync', '--remote', remote, '--add', '.');
      expect(preview).toMatchObject({ changes: [], notes: [expect.stringContaining('fork')] });
      b.join('--as', name);
      expect([b.sync().doubts, b.texts()]).toEqual([[], memoryOf(['x'])]);
    }));

  test.for([
    ['no origin', undefined, false],
    ["the starter's origin", 'starter', false],
    ['no origin, in the record of release 1.0.0', undefined, true],
  ])('that were matched with %s part once their origins differ', ([, origin, isOld]) =>
    withClones(({ a, b, pushed }) => {
      for (const machine of [a, b]) setOrigin(machine, origin);
      const [{ name }] = a.join().folders;
      b.join('--as', name);
      if (isOld) for (const machine of [a, b]) machine.forget('matched');
      setOrigin(a, 'shop');
      setOrigin(b, 'blog');
      a.write({ 'shop.md': 'Of the shop.\n' });
      b.write({ 'blog.md': 'Of the blog.\n' });
      a.sync();
      expect(b.run(['sync', '--write'])).toMatchObject({ status: 1, stdout: expect.stringContaining('is not synced') });
      expect(['shop.md' in b.texts(), pushed().includes('Of the blog')]).toEqual([false, false]);
      expect(b.sync('--add', '.')).toMatchObject({ doubts: [], folders: [{ name: expect.stringMatching(/^blog-/) }] });
      a.sync('--add', '.', '--as', name);
      expect([a.sync().doubts, 'blog.md' in a.texts()]).toEqual([[], false]);
    }),
  );

  test('that release 1.0.0 matched without a question are asked about once', () =>
    withClones(({ a, b }) => {
      for (const machine of [a, b]) setOrigin(machine);
      const [{ name }] = a.join().folders;
      b.join('--as', name);
      for (const machine of [a, b]) machine.forget('matched');
      expect([a, b].map((machine) => machine.sync().doubts.length)).toEqual([0, 1]);
      b.sync('--add', '.', '--as', name);
      expect(b.sync().doubts).toEqual([]);
    }));
});

describe("a project's own repository is refused as the remote", () => {
  const REFUSED = { status: 2, stderr: expect.stringContaining('own repository') };

  test('in every spelling, and for personal memory', () =>
    withMachines(1, ({ dir, remote, pushed, machines: [a] }) => {
      writeTree(a.personal, { 'me.md': 'Private.\n' });
      fs.symlinkSync(remote, join(dir, 'link'));
      git(a.home, 'config', '--global', `url.${remote}.insteadOf`, 'short:team');
      const sync = (address) => a.run(['sync', '--remote', address, '--personal', '--write']);
      for (const address of [remote, `file://${remote}`, '../../remote', join(dir, 'link'), 'short:team']) {
        git(a.project, 'config', 'remote.upstream.url', address);
        expect(sync(remote), address).toMatchObject(REFUSED);
      }
      git(a.project, 'config', 'remote.upstream.url', join(dir, 'elsewhere'));
      git(a.project, 'config', 'remote.upstream.pushurl', remote);
      for (const address of [`file://${remote}/`, join(dir, 'link'), 'short:team', a.project, join(a.project, '.git')])
        expect(sync(address), address).toMatchObject(REFUSED);
      expect(pushed()).toBe('');
    }));

  test('once a project that was added earlier, or one that is not synced, has got it as a remote', () =>
    withMachines(1, ({ remote, pushed, machines: [a] }) => {
      a.join();
      a.write(memoryOf(['x']));
      git(a.project, 'remote', 'set-url', 'origin', remote);
      expect(runner(a.home, a.home).run(['sync', '--write'])).toMatchObject(REFUSED);
      git(a.project, 'remote', 'remove', 'origin');

      const other = join(a.home, 'other');
      git(a.home, 'clone', remote, other);
      writeTree(a.home, { '.claude.json': JSON.stringify({ projects: { [other]: {} } }) });
      expect(a.run(['sync', '--write'])).toMatchObject(REFUSED);
      expect(pushed()).not.toContain('The fact');

      // A clone of the branch of memory is no project.
      git(other, 'checkout', 'memlens');
      expect(a.run(['sync', '--write']).status).toBe(0);
    }));

  test.for([
    ['git@host.org:team/app.git', 'https://HOST.org/team/app', true],
    ['git@work:team/app.git', 'https://host.org/team/app', true],
    ['git@host.org:team/app.git', 'git@host.org:me/app.git', false],
    ['one.org:app.git', 'other.org:app.git', false],
  ])('%s beside %s: %s', ([one, other, isSame]) => expect(isSameAddress(one, other)).toBe(isSame));
});
