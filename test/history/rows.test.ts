import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changesView } from '../../src/app/history/rows';
import { withHistory } from '../support/history';
import { writeTree } from '../support/scratch';

test('a memory folder that was deleted is listed under its project', () =>
  withHistory({ 'a.md': 'A fact.\n' }, async ({ home, project, memory, look, changes }) => {
    writeTree(home, { '.claude.json': JSON.stringify({ projects: { [project]: {} } }) });
    rmSync(memory, { recursive: true });
    await changes();
    const [{ label }] = changesView(look(), []).rows;
    expect(join(home, label.slice('~/'.length))).toBe(project);
  }));
