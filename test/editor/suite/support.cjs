const assert = require('node:assert/strict');
const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');

const PATIENCE = 20_000;

const api = () => vscode.extensions.getExtension('memory-lens.memory-lens').activate();

/** Repeats `check` until it stops throwing. */
async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** The tree items under a path of labels. */
async function items(view, ...labels) {
  const tree = (await api())[view];
  let nodes = await tree.getChildren();
  for (const label of labels) {
    const parent = nodes.find(({ row }) => row.label === label);
    assert.ok(parent, `no row "${label}" among ${nodes.map(({ row }) => row.label)}`);
    nodes = await tree.getChildren(parent);
  }
  return nodes.map((node) => tree.getTreeItem(node));
}

const labels = async (...path) => (await items(...path)).map(({ label }) => label);
const item = async (...path) => (await items(...path.slice(0, -1))).find(({ label }) => label === path.at(-1));

const diagnostics = (path) =>
  vscode.languages.getDiagnostics(vscode.Uri.file(path)).filter(({ source }) => source === 'Memory Lens');
const codes = (path) => diagnostics(path).map(({ code }) => code);

const open = (path) => vscode.window.showTextDocument(vscode.Uri.file(path));

async function discardEditors() {
  while (vscode.window.activeTextEditor)
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
}

module.exports = {
  ...JSON.parse(process.env.SUITE_SETUP),
  api,
  eventually,
  items,
  labels,
  item,
  diagnostics,
  codes,
  open,
  discardEditors,
};
