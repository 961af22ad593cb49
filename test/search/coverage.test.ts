import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { runner, withProject } from '../support/cli';
import { writeTree } from '../support/scratch';

test('an index in a subfolder is searched, and a note past the limit is named', () =>
  withProject({}, ({ memory, run, json }) => {
    writeTree(memory, { 'team/MEMORY.md': '- Zebra crossing\n', 'huge.md': 'zebra '.repeat(800_000) });
    expect(json('search', 'zebra')).toMatchObject({
      results: [{ name: 'team/MEMORY.md', loads: 'on demand' }],
      notSearched: [{ path: join(memory, 'huge.md') }],
    });
    expect(run(['search', 'okapi']).stdout).toMatch(/No match.*\nNot wholly searched: .*huge\.md/);
  }));

test('a large repository is searched whole from inside, and from elsewhere it is named', () =>
  withProject({ '.git/HEAD': '', 'z/y/x/CLAUDE.md': 'Zebra.\n' }, ({ home, project, json }) => {
    for (let at = 0; at < 2100; at++) mkdirSync(join(project, `a${at}`));
    writeTree(home, { '.claude.json': JSON.stringify({ projects: { [project]: {} } }) });
    const { results, notSearched } = json('search', 'zebra');
    expect([results.map(({ path }) => relative(project, path)), notSearched]).toEqual([['z/y/x/CLAUDE.md'], []]);
    expect(runner(home, home).json('search', 'zebra').notSearched).toMatchObject([{ path: project }]);
  }));
