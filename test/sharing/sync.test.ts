import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git } from '../support/cli';
import { TOKEN, textsIn, withMachines, withPair } from '../support/machines';
import { note } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

const START = { 'MEMORY.md': '- [A](a.md)\n', 'a.md': note('a', 'project', 'One.\nTwo.\n') };
const REAL_GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();

/** Variables under which `script` runs in place of each `git push`. */
function aroundPush(dir, script) {
  const text = `#!/bin/sh\ncase " $* " in *" push "*) ${script};; esac\nexec ${REAL_GIT} "$@"\n`;
  writeTree(dir, { 'bin/git': text });
  fs.chmodSync(join(dir, 'bin', 'git'), 0o755);
  return { PATH: `${join(dir, 'bin')}:${process.env.PATH}` };
}

test('only what is chosen travels, after a preview, and a match is confirmed once', () =>
  withMachines(2, ({ remote, machines: [a, b], pushed }) => {
    a.write({ ...START, '.archive/old.md': 'Old.\n', 'log.jsonl': 'TRANSCRIPT', '../s.jsonl': 'TRANSCRIPT' });
    writeTree(a.personal, { 'me.md': 'PERSONAL\n' });
    writeTree(a.home, { '.claude/projects/-other/memory/x.md': 'OTHER\n' });
    expect(a.run(['sync'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--remote') });

    const first = ['sync', '--remote', remote, '--add', '.', '--write'];
    expect(a.run(first)).toMatchObject({ status: 2, stdout: expect.stringContaining('out + a.md') });
    expect([pushed(), a.json('sync', '--status').remote]).toEqual(['', null]);
    expect(a.run(first).status).toBe(0);
    expect(pushed()).toContain('Old.');
    expect(pushed()).not.toMatch(/TRANSCRIPT|PERSONAL|OTHER|home0/);

    expect(b.json('sync', '--remote', remote, '--write').unmatched).toMatchObject([
      { project: b.project, matchedBy: 'its origin, example.invalid/team/shop' },
    ]);
    b.sync('--remote', remote);
    expect(b.texts()).toEqual({});
    expect(b.sync('--add', '.').folders).toMatchObject([{ matchedBy: expect.stringContaining('origin') }]);
    expect(b.texts()).toEqual({ ...START, '.archive/old.md': 'Old.\n' });

    a.sync('--personal');
    b.sync('--personal', '--remove', '.');
    expect([textsIn(b.personal), b.texts()['a.md']]).toEqual([{ 'me.md': 'PERSONAL\n' }, START['a.md']]);
    expect(b.json('sync', '--status')).toMatchObject({ personal: true, projects: [{ name: null }] });
  }));

test('a secret, a link and a file that is not UTF-8 are held back by name, and nothing is deleted for them', () =>
  withPair(START, {}, ({ a, b, dir, pushed }) => {
    writeTree(dir, { 'outside.md': 'OUTSIDE\n' });
    a.write({
      'a.md': `${START['a.md']}${TOKEN}\n`,
      'new.md': `key ${TOKEN}\n`,
      'latin.md': Buffer.from([0xe9]),
      'ok.md': 'Fine.\n',
    });
    fs.symlinkSync(join(dir, 'outside.md'), join(a.memory, 'link.md'));
    b.write({ 'a.md': note('a', 'project', 'Eins.\nTwo.\n'), 'link.md': 'From b.\n' });
    b.sync();
    const { heldBack } = a.sync().folders[0];
    expect(heldBack.map(({ name }) => name).sort()).toEqual(['a.md', 'latin.md', 'link.md', 'new.md']);
    expect(pushed()).not.toMatch(/ghp_|OUTSIDE/);
    expect([a.texts()['a.md'], fs.readFileSync(join(dir, 'outside.md'), 'utf8')]).toEqual([
      note('a', 'project', `Eins.\nTwo.\n${TOKEN}\n`),
      'OUTSIDE\n',
    ]);

    a.remove('link.md');
    a.write({ 'a.md': note('a', 'project', 'Eins.\nTwo.\nThree.\n') });
    a.sync();
    b.sync();
    expect(b.texts()).toMatchObject({ 'a.md': a.texts()['a.md'], 'link.md': 'From b.\n', 'ok.md': 'Fine.\n' });
    expect(a.texts()['link.md']).toBe('From b.\n');
  }));

test('a note that is renamed while it is held back stays as it was elsewhere, and follows later', () =>
  withPair(START, {}, ({ a, b }) => {
    a.remove('a.md');
    a.write({ 'MEMORY.md': '- [A](c.md)\n- fact\n', 'c.md': `${START['a.md']}${TOKEN}\n` });
    a.sync();
    b.sync();
    expect(b.texts()).toEqual({ ...START, 'MEMORY.md': '- [A](a.md)\n- fact\n' });
    expect(a.sync().folders).toMatchObject([{ incoming: [], outgoing: [] }]);
    a.write({ 'c.md': START['a.md'] });
    a.sync();
    expect(b.run(['sync', '--write']).stdout).toContain('in  - a.md');
    expect(b.texts()).toEqual({ 'MEMORY.md': '- [A](c.md)\n- fact\n', 'c.md': START['a.md'] });
  }));

test('offline, a refusing remote and a race each lose nothing', () =>
  withPair(START, {}, ({ a, b, dir, remote }) => {
    a.write({ 'from-a.md': 'A.\n' });
    b.write({ 'from-b.md': 'B.\n' });
    b.sync();
    fs.renameSync(remote, `${remote}-away`);
    expect(a.run(['sync', '--write'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('No note was changed'),
    });
    fs.renameSync(`${remote}-away`, remote);

    const hook = join(remote, 'hooks', 'pre-receive');
    fs.writeFileSync(hook, '#!/bin/sh\necho over quota; exit 1\n', { mode: 0o755 });
    expect(a.run(['sync', '--write'])).toMatchObject({ status: 2, stderr: expect.stringContaining('over quota') });
    expect(Object.keys(a.texts())).toEqual(['MEMORY.md', 'a.md', 'from-a.md', 'from-b.md']);
    fs.rmSync(hook);

    const before = git(remote, 'rev-parse', 'memlens').trim();
    b.write({ 'late.md': 'Late.\n' });
    b.sync();
    git(remote, 'branch', 'late', 'memlens');
    git(remote, 'update-ref', 'refs/heads/memlens', before);
    const race = aroundPush(dir, `${REAL_GIT} -C ${remote} branch -M late memlens 2>/dev/null`);
    expect(a.run(['sync', '--write'], race).status).toBe(0);
    b.sync();
    expect([Object.keys(a.texts()).length, a.texts()]).toEqual([5, b.texts()]);
  }));

test('a kill after the push neither revives a note nor makes a conflict', () =>
  withPair(START, {}, ({ a, b, dir }) => {
    a.write({ 'x.md': 'X.\n', 'y.md': 'Y.\n' });
    expect(a.run(['sync', '--write'], aroundPush(dir, `${REAL_GIT} "$@"; kill -9 $PPID; exit`)).signal).toBe('SIGKILL');
    b.sync();
    b.remove('x.md');
    b.write({ 'y.md': 'Why.\n' });
    b.sync();
    a.unlock();
    a.sync();
    expect(a.texts()).toEqual({ ...START, 'y.md': 'Why.\n' });
  }));

test('a kill at any step is mended by the next sync', () =>
  withPair(START, {}, ({ a, b, dir, remote }) => {
    const sabotage = `--require ${JSON.stringify(join(import.meta.dirname, '..', 'cli', 'sabotage.cjs'))}`;
    a.write({ 'MEMORY.md': '- [A](a.md)\n- from a\n', 'from-a.md': 'A.\n' });
    b.write({ 'MEMORY.md': '- [A](a.md)\n- from b\n', 'a.md': 'Changed.\n' });
    b.sync();
    const expected = { 'MEMORY.md': '- [A](a.md)\n- from a\n- from b\n', 'a.md': 'Changed.\n', 'from-a.md': 'A.\n' };
    const copy = (from, to) => {
      fs.rmSync(to, { recursive: true, force: true });
      fs.cpSync(from, to, { recursive: true });
    };
    const kept = [a.home, remote].map((path, at) => [path, join(dir, `kept${at}`)]);
    for (const [path, spare] of kept) copy(path, spare);
    let kills = 0;
    for (
      let step = 1;
      a.run(['sync', '--write'], { NODE_OPTIONS: sabotage, STEP: String(step) }).signal;
      step += Number(process.env.STRIDE ?? 5)
    ) {
      kills++;
      a.unlock();
      a.sync();
      expect(a.texts(), `step ${step}`).toEqual(expected);
      expect(git(remote, 'grep', '-h', 'from [ab]', 'memlens', '--', '*MEMORY.md')).toBe('- from a\n- from b\n');
      for (const [path, spare] of kept) copy(spare, path);
    }
    expect(kills).toBeGreaterThan(5);
  }));

test('a wiped folder, and a remote that was replaced, delete nothing', () =>
  withPair(START, {}, ({ a, b, remote }) => {
    fs.rmSync(b.memory, { recursive: true });
    b.sync();
    expect(b.texts()).toEqual(START);
    git(remote, 'update-ref', '-d', 'refs/heads/memlens');
    b.remove('a.md');
    expect(b.sync().notes).toEqual([expect.stringContaining('nothing is deleted')]);
    a.sync();
    expect(a.texts()).toEqual(START);
  }));

test("a project's own settings, a remote's odd files and a program as remote get nowhere", () =>
  withPair(START, {}, ({ a, dir, remote }) => {
    const clone = join(dir, 'clone');
    git(dir, 'clone', '-b', 'memlens', remote, clone);
    const folder = join(clone, 'projects', fs.readdirSync(join(clone, 'projects'))[0]);
    writeTree(folder, { '.hidden/x.md': 'x', 'run.sh': 'x', '..\\up.md': 'x' });
    fs.symlinkSync('/etc/hostname', join(folder, 'link.md'));
    git(clone, 'add', '-A');
    git(clone, 'commit', '-m', 'odd');
    git(clone, 'push');
    expect(a.sync().folders[0].heldBack).toHaveLength(3);
    expect(fs.readdirSync(a.memory).sort()).toEqual(Object.keys(START));

    writeTree(a.home, { 'diary/private.md': 'DIARY\n' });
    writeTree(a.project, { '.claude/settings.json': JSON.stringify({ autoMemoryDirectory: '~/diary' }) });
    expect(a.sync()).toMatchObject({ folders: [], notes: [expect.stringContaining('approve')] });
    expect(a.run(['sync', '--write']).status).toBe(1);
    expect(a.run(['sync', '--remote', 'ext::sh -c true'])).toMatchObject({ status: 2 });
  }));
