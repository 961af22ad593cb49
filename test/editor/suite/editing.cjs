const assert = require('node:assert/strict');
const { join } = require('node:path');
const vscode = require('vscode');
const {
  api,
  codes,
  diagnostics,
  discardEditors,
  eventually,
  item,
  memoryDir,
  open,
  project,
} = require('./support.cjs');

const index = join(memoryDir, 'MEMORY.md');
const at = (line, character) => new vscode.Position(line, character);
const provide = (feature, { document }, ...args) =>
  vscode.commands.executeCommand(`vscode.execute${feature}Provider`, document.uri, ...args);

describe('editing', () => {
  afterEach(discardEditors);

  it('moves the cut, the lens and the diagnostic with each edit, while the tree keeps to the saved file', async () => {
    const { cutMarker } = await api();
    const editor = await open(index);
    await eventually(() =>
      assert.deepEqual(
        [cutMarker.lostIn(editor.document).start.line, cutMarker.lostIn(editor.document).end.line],
        [200, 216],
      ),
    );

    await editor.edit((edit) => edit.insert(at(2, 0), '<!-- free -->\n'));
    await eventually(() => assert.equal(cutMarker.lostIn(editor.document).start.line, 201));

    await editor.edit((edit) => edit.delete(new vscode.Range(3, 0, 23, 0)));
    await eventually(async () => {
      assert.equal(cutMarker.lostIn(editor.document), undefined);
      assert.deepEqual(codes(index), ['index-near-limit']);
      assert.match((await provide('CodeLens', editor))[0].command.title, /^197 \/ 200 lines · \d+\.\d \/ 25 KB/);
      assert.match(
        (await item('thisProject', 'Loaded at start', 'MEMORY.md')).description,
        /^unsaved · 217 \/ 200 lines/,
      );
    });
  });

  it('completes, explains and follows a note link', async () => {
    const editor = await open(index);
    await editor.edit((edit) => edit.insert(at(1, 0), '[[checkout-retries]] [x]('));
    await eventually(async () => {
      const { items } = await provide('CompletionItem', editor, at(1, 25));
      assert.ok(items.some(({ label, detail }) => label === 'tax-owner.md' && detail?.startsWith('Tax owner')));
    });
    const hovers = (await provide('Hover', editor, at(2, 5))).flatMap(({ contents }) =>
      contents.map(({ value }) => value),
    );
    assert.match(hovers.join().replaceAll('&nbsp;', ' '), /back off after three tries/);
    const targets = (await provide('Definition', editor, at(1, 5))).map(({ targetUri }) => targetUri?.fsPath);
    assert.ok(targets.includes(join(memoryDir, 'checkout-retries.md')));
  });

  it('offers the spelling that makes an import load', async () => {
    const path = join(project, 'CLAUDE.md');
    const editor = await open(path);
    const fix = await eventually(async () => {
      const actions = await provide('CodeAction', editor, diagnostics(path)[0].range, 'quickfix');
      return actions.find(({ title }) => title === 'Change to "@package.json ,"') ?? assert.fail('no fix');
    });
    await vscode.workspace.applyEdit(fix.edit);
    await eventually(() => assert.deepEqual(codes(path), []));
  });

  it('serves rules, which VS Code does not open as Markdown', async () => {
    const path = join(project, '.claude', 'rules', 'css.md');
    const editor = await open(path);
    await eventually(() => assert.deepEqual(codes(path), ['rule-always-loads']));
    await editor.edit((edit) => edit.replace(new vscode.Range(1, 0, 1, 5), 'paths'));
    await eventually(() => assert.deepEqual(codes(path), []));
  });
});
