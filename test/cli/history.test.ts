import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/programs.mjs';
import { runner, withDemo } from '../support/cli';
import { writeTree } from '../support/scratch';
import { transcriptOf } from '../support/transcripts';

test('history, show, keep, undo, versions and purge review a change from a terminal', () =>
  withDemo(({ home, run, json, memoryDir }) => {
    const note = join(memoryDir, 'tax-cache.md');
    const text = readFileSync(note, 'utf8');
    expect(json('history').changes).toEqual([]);
    appendFileSync(note, 'password: hunter2-x9\u001B[2J\n');
    expect(run(['history', '--new']).stdout).toMatch(/^1 .* Unknown author · Edited: Tax cache \(new\)/);
    expect(run(['show', '1']).stdout).toContain('+password: ********\\u001b[2J');
    expect(json('keep', '--all')).toEqual({ kept: ['1'] });
    expect(run(['history', '--new']).stdout).toBe('Nothing is new.\n');

    rmSync(note);
    expect(json('versions', note).versions.map(({ id, bytes }) => [id, bytes && 'text'])).toEqual([
      ['2', null],
      ['1', 'text'],
      ['1^', 'text'],
    ]);
    const purged = spawnSync(process.execPath, [cli, 'purge', '--secret', '-', '--write'], {
      env: { HOME: home },
      input: 'hunter2-x9\n',
    });
    expect([purged.status, json('show', '2').files[0].before]).toEqual([0, `${text}password: [purged]\u001B[2J\n`]);
    run(['versions', note, '--restore', '1^', '--write']);
    expect(readFileSync(note, 'utf8')).toBe(text);
    for (const args of [
      ['show', '9'],
      ['keep'],
      ['purge'],
      ['purge', '--secret', 'x'],
      ['versions', note, '--restore', '2'],
    ])
      expect(run(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^memlens: /) });
  }));

test('search has the stable fields, says when nothing matches, and refuses bad options', () =>
  withDemo(({ run, json, project }) => {
    expect(json('search', 'which port is my database on?', '--limit', '1').results).toMatchObject([
      {
        path: join(project, 'CLAUDE.local.md'),
        line: 1,
        snippet: 'My database runs on port 5433.',
        project,
        loadsAtStart: true,
      },
    ]);
    expect(json('search', 'port', '--project', '../blog').results).toEqual([]);
    expect(run(['search', 'zeppelin'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^No match for zeppelin in \d+ files/),
    });
    for (const args of [['--limit', '0'], ['--since', '2026-02-31'], ['--project', 'nowhere'], ['x'.repeat(1001)]])
      expect(run(['search', 'port', ...args])).toMatchObject({ status: 2, stdout: '' });
  }));

test('usage and compare read the transcripts, and compare fails on a real difference alone', () =>
  withDemo(({ home, project, memoryDir, run, json }) => {
    expect(run(['compare'])).toMatchObject({ status: 2, stderr: expect.stringContaining('has left a transcript') });
    const sent = json('context').launch.map(({ path, text, truncated }) => [
      path,
      text + (truncated ? '\n\n> WARNING: MEMORY.md is long' : ''),
    ]);
    const talk = transcriptOf(home, project);
    talk.start(sent);
    talk.read(join(memoryDir, 'tax-cache.md'));
    expect(run(['usage']).stdout).toMatch(/^ +1× .*tax-cache\.md\n.*never opened[\s\S]*214 of 215, in 1 conversation,/);
    writeFileSync(join(project, 'CLAUDE.local.md'), 'Edited.\n');
    expect(run(['compare'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/edited since +CLAUDE\.local\.md/),
    });
    transcriptOf(home, project, 'talk-2').start(sent);
    expect(run(['compare'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('-My database runs on port 5433.\n+Edited.'),
    });
  }));

test('keep --all stays in its project, says what it did, and is taken back; other projects are kept when asked', () =>
  withDemo(({ home, project, memoryDir, run, json }) => {
    const other = join(home, '.claude/projects/-elsewhere/memory');
    writeTree(other, { 'a.md': 'One.\n' });
    run(['history']);
    for (const path of [join(other, 'a.md'), join(memoryDir, 'tax-cache.md'), join(project, 'CLAUDE.local.md')])
      appendFileSync(path, 'More.\n');
    const news = () =>
      json('history', '--all', '--new')
        .changes.map(({ title }) => title)
        .sort();
    expect(news()).toHaveLength(3);
    // Neither the home folder nor one that is no project stands for all of them.
    mkdirSync(join(home, 'empty'));
    for (const folder of [home, join(home, 'empty')])
      expect(runner(home, folder).run(['keep', '--all']).stdout).toMatch(
        /^Nothing is new here\. 3 changes in other projects/,
      );

    const { stdout } = run(['keep', '--all']);
    expect(stdout).toMatch(/Edited: Tax cache[\s\S]*Kept 2 changes\. 1 change in another project is still new\./);
    expect(news()).toEqual(['Edited: a.md']);
    expect(run(/To take it back: memlens (.*)/.exec(stdout)[1].split(' ')).stdout).toMatch(/^New again:/);
    expect(news()).toHaveLength(3);
    expect([json('keep', '--all-projects').kept.length, news()]).toEqual([3, []]);
  }));

test('undo takes an entry along that was not recorded yet, holds to --expect, and names the ways past a conflict', () =>
  withDemo(({ memoryDir, run, json }) => {
    const [index, note] = [join(memoryDir, 'MEMORY.md'), join(memoryDir, 'queues.md')];
    const original = readFileSync(index, 'utf8');
    run(['history']);
    writeFileSync(note, 'Three retries.\n');
    run(['history']);
    appendFileSync(index, '- [Queues](queues.md)\n');
    const { token, changes } = json('undo', '1');
    expect(changes.map(({ path }) => path)).toEqual([note, index]);

    appendFileSync(index, '- Later\n');
    expect(run(['undo', '1', '--write', '--expect', token])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('changed after'),
    });
    writeFileSync(note, 'Five retries.\n');
    expect(run(['undo', '1', '--write']).stderr).toMatch(/Add --with-later .* Add --keep-both /);
    expect(run(['undo', '1', '--with-later', '--write']).stdout).toContain('"Edited: Queues", is undone with it');
    expect([readFileSync(index, 'utf8'), existsSync(note)]).toEqual([`${original}- Later\n`, false]);
  }));
