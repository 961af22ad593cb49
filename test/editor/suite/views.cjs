const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const vscode = require('vscode');
const {
  api,
  codes,
  discardEditors,
  eventually,
  item,
  items,
  labels,
  memoryDir,
  open,
  project,
} = require('./support.cjs');

describe('views', () => {
  afterEach(discardEditors);

  it("offers the editor's chat a server that answers for this project", async () => {
    const [{ command, args, env }] = (await api()).mcpProvider.provideMcpServerDefinitions();
    const server = spawn(command, args, { env: { ...process.env, ...env } });
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    const params = { name: 'context', arguments: {}, _meta };
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
    const [line] = await once(createInterface({ input: server.stdout }), 'line');
    server.stdin.end();
    assert.ok(JSON.parse(line).result.structuredContent.texts.some(({ path }) => path === join(project, 'CLAUDE.md')));
  });

  it('lists files in load order, with imports under their parent', async () => {
    const start = ['thisProject', 'Loaded at start'];
    assert.deepEqual(await labels(...start), [
      '~/.claude/CLAUDE.md',
      'CLAUDE.md',
      'rules/css.md',
      'CLAUDE.local.md',
      'MEMORY.md',
    ]);
    assert.deepEqual(await labels(...start, 'CLAUDE.md', 'docs/conventions.md'), ['docs/glossary.md']);
  });

  it('shows a cut index in red, and opens a lost entry at its line', async () => {
    const index = await item('thisProject', 'Loaded at start', 'MEMORY.md');
    assert.match(index.description, /^217 \/ 200 lines · 15\.0 \/ 25 KB/);
    assert.equal(index.iconPath.color.id, 'problemsErrorIcon.foreground');

    const lost = await items('thisProject', 'Loaded at start', 'MEMORY.md');
    assert.equal(lost.length, 17);
    await vscode.commands.executeCommand(lost[2].command.command, ...lost[2].command.arguments);
    await eventually(() => assert.equal(vscode.window.activeTextEditor.selection.start.line, 202));
  });

  it('marks what applies to the active file', async () => {
    await open(join(project, 'api', 'schema.sql'));
    await eventually(async () => {
      const marked = (await items('thisProject', 'Loaded on demand')).filter(({ description }) =>
        description.includes('applies to schema.sql'),
      );
      assert.deepEqual(
        marked.map(({ label }) => label),
        ['api/CLAUDE.md', 'rules/sql.md'],
      );
    });
  });

  it('answers for a subfolder', async () => {
    await vscode.commands.executeCommand('memoryLens.startHere', vscode.Uri.file(join(project, 'api')));
    await eventually(async () => {
      assert.match(
        (await item('thisProject', 'Not loaded', '@docs/conventions.md')).description,
        /outside the start folder/,
      );
    });
    await vscode.commands.executeCommand('memoryLens.startHere', vscode.Uri.file(project));
    await eventually(async () =>
      assert.ok((await labels('thisProject', 'Loaded on demand')).includes('api/CLAUDE.md')),
    );
  });

  it('lists every project, worst first, down to its notes', async () => {
    assert.deepEqual((await labels('allProjects')).slice(0, 5), [
      'Personal memory',
      '~/code/handbook',
      '~/code/shop',
      '~/code/mobile.app',
      '~/code/blog',
    ]);
    assert.deepEqual(await labels('allProjects', '~/code/dotfiles', 'Feedback'), [
      'catalog-reviews.md',
      'search-fixtures.md',
    ]);
  });

  it('warns in the status bar while text is dropped', async () => {
    const { statusBar } = await api();
    await eventually(() => assert.equal(statusBar.text, '$(warning) Memory: 17 lines cut'));
    assert.equal(statusBar.backgroundColor.id, 'statusBarItem.warningBackground');
  });

  it('reports on files that are closed', () =>
    eventually(() => {
      assert.deepEqual(codes(join(memoryDir, 'MEMORY.md')), ['index-truncated']);
      assert.deepEqual(codes(join(project, 'CLAUDE.md')), ['broken-import']);
      assert.deepEqual(codes(join(project, 'web', 'CLAUDE.md')), ['long-instructions']);
    }));

  it('shows the text that the model gets', async () => {
    await vscode.commands.executeCommand('memoryLens.showLoaded');
    const { document } = vscode.window.activeTextEditor;
    assert.equal(document.uri.scheme, 'memory-lens');
    assert.match(document.getText(), /Answer briefly.*Money is kept in cents.*port 5433.*Cut here/s);
    assert.doesNotMatch(document.getText(), /never reaches the model|Shipping reviews/);
  });
});
