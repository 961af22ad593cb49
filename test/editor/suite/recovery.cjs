const assert = require('node:assert/strict');
const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { api, codes, discardEditors, eventually, item, labels, memoryDir, open, previewed, project, run, write } =
  require('./support.cjs');

const SERVER = join(__dirname, '..', '..', '..', 'dist', 'server.js');
const index = join(memoryDir, 'MEMORY.md');

/** The server is a child of this extension host. */
async function killServer() {
  const isServer = ({ spawnargs, killed }) => !killed && spawnargs?.includes(SERVER);
  const server = await eventually(() => process._getActiveHandles().find(isServer) ?? assert.fail('no server'));
  server.kill('SIGKILL');
  await once(server, 'exit');
}

const answers = () =>
  eventually(async () => {
    assert.equal((await labels('thisProject', 'Loaded at start')).length, 5);
    assert.deepEqual(codes(join(project, 'CLAUDE.md')), ['broken-import']);
  });

describe('when the server dies', () => {
  afterEach(discardEditors);

  it('comes back with what was written meanwhile, and the open preview can still be applied', async () => {
    const { thisProject, cutMarker } = await api();
    const { document } = await open(index);
    const { done } = await previewed('memoryLens.fit');
    let wasEmpty = false;
    const listener = thisProject.onDidChangeTreeData(async () => {
      wasEmpty ||= (await thisProject.getChildren()).length === 0;
    });
    const dying = killServer();
    write(join(project, 'CLAUDE.local.md'), 'x'.repeat(2000));
    await dying;
    await eventually(async () =>
      assert.match((await item('thisProject', 'Loaded at start', 'CLAUDE.local.md')).description, /^2\.0 KB/),
    );
    await answers();
    listener.dispose();
    assert.equal(wasEmpty, false);

    await run('memoryLens.applyPreview');
    await done;
    assert.equal(readFileSync(index, 'utf8').trimEnd().split('\n').length, 160);
    await eventually(() => assert.equal(cutMarker.lostIn(document), undefined));
  });

  it('stays stopped after the third time, with nothing stale on show, until Restart', async () => {
    const { statusBar } = await api();
    await killServer();
    // This one is met while it starts.
    await killServer();
    await eventually(async () => {
      assert.match(statusBar.text, /Memory Lens stopped/);
      assert.deepEqual([await labels('thisProject'), await labels('allProjects')], [[], []]);
      assert.deepEqual(codes(join(project, 'CLAUDE.md')), []);
    });
    await run('memoryLens.restart');
    await answers();
    assert.match(statusBar.text, /tokens/);
  });
});
