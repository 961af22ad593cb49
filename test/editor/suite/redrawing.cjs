const assert = require('node:assert/strict');
const { join } = require('node:path');
const { api, eventually, home, item, memoryOf, node, project, run, write } = require('./support.cjs');

/** The labels of the rows that a view is told to redraw from now on, with `*` for all of them. */
function redrawsOf(tree) {
  const labels = [];
  tree.onDidChangeTreeData((nodes) => labels.push(...(nodes?.map(({ row }) => row.label) ?? ['*'])));
  return labels;
}

describe('redrawing', () => {
  before(async () => {
    await run('memoryLens.rules.focus');
    await run('memoryLens.thisProject.focus');
    const { thisProject, allProjects } = await api();
    await eventually(() => assert.ok(thisProject.view.visible && allProjects.view.visible));
  });

  it('leaves alone the rows that have not changed', async () => {
    const { thisProject, allProjects, rules } = await api();
    await Promise.all([thisProject, allProjects, rules].map((tree) => tree.update()));
    const index = await node('thisProject', 'Loaded at start', 'MEMORY.md');
    const redraws = [thisProject, allProjects, rules].map(redrawsOf);
    write(join(project, 'api', 'CLAUDE.md'), 'x'.repeat(4000));
    await eventually(async () =>
      assert.match((await item('thisProject', 'Loaded on demand', 'api/CLAUDE.md')).description, /^4\.0 KB/),
    );
    await Promise.all([allProjects.update(), rules.update()]);
    assert.deepEqual(redraws, [['Loaded on demand'], [], []]);
    assert.equal(await node('thisProject', 'Loaded at start', 'MEMORY.md'), index);
  });

  it('fetches the notes of a group only when it is opened', async () => {
    const group = ['thisProject', 'Auto memory', 'Feedback'];
    assert.equal((await node(...group)).row.children, undefined);
    assert.ok(await node(...group, 'search-fixtures.md'));
  });

  it('asks nothing for a hidden view, which catches up when it is shown', async () => {
    const { allProjects, changes } = await api();
    const { row } = await node('allProjects', '~/code/blog');
    await run('workbench.action.closeSidebar');
    await eventually(() => assert.ok(!allProjects.view.visible));
    const redraws = redrawsOf(allProjects);
    write(join(memoryOf(join(home, 'code', 'blog')), 'MEMORY.md'), '- One line\n');
    await eventually(async () => assert.ok(await node('changes', '~/code/blog')));
    assert.ok(changes.view.badge.value > 0);
    assert.deepEqual(redraws, []);

    await run('memoryLens.thisProject.focus');
    await eventually(() => assert.ok(redraws.length > 0));
    assert.notEqual((await node('allProjects', '~/code/blog')).row.description, row.description);
  });
});
