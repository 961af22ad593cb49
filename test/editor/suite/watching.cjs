const assert = require('node:assert/strict');
const { appendFileSync, renameSync, rmSync } = require('node:fs');
const { join } = require('node:path');
const { codes, eventually, home, item, labels, memoryDir, project, write } = require('./support.cjs');

const listed = (label, ...path) => eventually(async () => assert.ok((await labels(...path)).includes(label)));

describe('outside writes', () => {
  it('shows an append to the closed index', async () => {
    appendFileSync(join(memoryDir, 'MEMORY.md'), '- [Gone](gone.md) — new\n');
    await listed('Gone — new', 'thisProject', 'Loaded at start', 'MEMORY.md');
    await eventually(() =>
      assert.deepEqual(codes(join(memoryDir, 'MEMORY.md')), ['index-truncated', 'broken-index-link']),
    );
  });

  it('shows a change to an import', async () => {
    write(join(project, 'docs', 'glossary.md'), 'x'.repeat(4000));
    const path = ['thisProject', 'Loaded at start', 'CLAUDE.md', 'docs/conventions.md', 'docs/glossary.md'];
    await eventually(async () => assert.match((await item(...path)).description, /^4\.0 KB/));
  });

  it('shows a new project', async () => {
    const root = join(home, 'code', 'new one');
    const folder = join(home, '.claude', 'projects', root.replace(/[^A-Za-z0-9]/g, '-'));
    write(join(folder, 'a.jsonl'), `${JSON.stringify({ cwd: root })}\n`);
    write(join(folder, 'memory', 'MEMORY.md'), '- A fact\n');
    await listed('~/code/new one', 'allProjects');
  });

  it('shows a new nested CLAUDE.md, and drops it when its folder goes', async () => {
    write(join(project, 'jobs', 'nightly', 'CLAUDE.md'), 'Jobs are idempotent.\n');
    await listed('jobs/nightly/CLAUDE.md', 'thisProject', 'Loaded on demand');
    rmSync(join(project, 'jobs'), { recursive: true });
    await eventually(async () =>
      assert.ok(!(await labels('thisProject', 'Loaded on demand')).includes('jobs/nightly/CLAUDE.md')),
    );
  });

  it('shows the rules in a folder that is moved in', async () => {
    write(join(home, 'outside', 'deep', '.claude', 'rules', 'r.md'), 'A rule.\n');
    renameSync(join(home, 'outside'), join(project, 'moved'));
    await listed('moved/deep/.claude/rules/r.md', 'thisProject', 'Loaded on demand');
  });
});
