const assert = require('node:assert/strict');
const { mkdirSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');

const PATIENCE = 20_000;

const setup = JSON.parse(process.env.SUITE_SETUP);
const run = vscode.commands.executeCommand;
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

/** The nodes under a path of labels. */
async function nodesAt(view, ...labels) {
  const tree = (await api())[view];
  let nodes = await tree.getChildren();
  for (const label of labels) {
    const parent = nodes.find(({ row }) => row.label === label);
    assert.ok(parent, `no row "${label}" among ${nodes.map(({ row }) => row.label)}`);
    nodes = await tree.getChildren(parent);
  }
  return nodes;
}

const node = async (...path) => (await nodesAt(...path.slice(0, -1))).find(({ row }) => row.label === path.at(-1));
const items = async (...path) => (await nodesAt(...path)).map((each) => each.item);
const labels = async (...path) => (await items(...path)).map(({ label }) => label);
const item = async (...path) => (await items(...path.slice(0, -1))).find(({ label }) => label === path.at(-1));

const diagnostics = (path) =>
  vscode.languages.getDiagnostics(vscode.Uri.file(path)).filter(({ source }) => source === 'Memory Lens');
const codes = (path) => diagnostics(path).map(({ code }) => code);

const open = (path) => vscode.window.showTextDocument(vscode.Uri.file(path));

async function discardEditors() {
  while (vscode.window.activeTextEditor) await run('workbench.action.revertAndCloseActiveEditor');
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

const memoryOf = (root, config = join(setup.home, '.claude')) =>
  join(config, 'projects', root.replace(/[^A-Za-z0-9]/g, '-'), 'memory');

/** Starts a command, and waits for its preview. `done` is the command's own end. */
async function previewed(...command) {
  const done = run(...command);
  await eventually(() => assert.match(vscode.window.tabGroups.activeTabGroup.activeTab.label, /^Preview: /));
  return { done };
}

async function setFolders(...paths) {
  const current = () => (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  if (current().join() === paths.join()) return;
  const changed = new Promise((resolve) => vscode.workspace.onDidChangeWorkspaceFolders(resolve));
  vscode.workspace.updateWorkspaceFolders(
    0,
    current().length,
    ...paths.map((path) => ({ uri: vscode.Uri.file(path) })),
  );
  await changed;
}

module.exports = {
  ...setup,
  api,
  run,
  node,
  write,
  memoryOf,
  previewed,
  setFolders,
  eventually,
  items,
  labels,
  item,
  diagnostics,
  codes,
  open,
  discardEditors,
};
