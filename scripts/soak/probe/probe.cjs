// An extension beside the installed Memory Lens, through which the soak works in a window and reads its views.
const { connect } = require('node:net');
const { setFlagsFromString } = require('node:v8');
const { runInNewContext } = require('node:vm');
const vscode = require('vscode');
const rpc = require('vscode-languageserver-protocol/node');

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

const { executeCommand } = vscode.commands;
const api = () => vscode.extensions.getExtension('memory-lens.memory-lens').activate();

async function nodesBelow(tree, parent) {
  const nodes = [];
  for (const node of await tree.getChildren(parent)) nodes.push(node, ...(await nodesBelow(tree, node)));
  return nodes;
}

const REQUESTS = {
  pid: () => process.pid,
  /** The editor decides how much garbage its host piles up, so only what outlives a collection shows a leak. */
  liveMegabytes() {
    collect();
    const { heapUsed, external } = process.memoryUsage();
    return (heapUsed + external) / 2 ** 20;
  },
  command: ({ name }) => executeCommand(name).then(() => null),
  show: ({ path }) => vscode.window.showTextDocument(vscode.Uri.file(path), { preview: false }).then(() => null),

  /** Runs a command on one of the rows of a kind, and applies its preview. */
  async onRow({ name, kind, share }) {
    const nodes = (await nodesBelow((await api()).thisProject)).filter(
      ({ row }) => row.kind === kind && row.about.note,
    );
    if (nodes.length === 0) return;
    const applying = setInterval(() => executeCommand('memoryLens.applyPreview'), 300);
    await executeCommand(name, nodes[Math.floor(share * nodes.length)]).finally(() => clearInterval(applying));
  },

  async typeAndSave({ path, line }) {
    const document = await vscode.workspace.openTextDocument(path);
    const edit = new vscode.WorkspaceEdit();
    edit.insert(document.uri, new vscode.Position(document.lineCount, 0), line);
    return (await vscode.workspace.applyEdit(edit)) && document.save();
  },

  /** Every row at every depth, the status bar and the Problems view, as lines of text. */
  async views() {
    const { thisProject, changes, rules, allProjects, statusBar } = await api();
    const lines = [`status: ${statusBar.text}`];
    for (const tree of [thisProject, changes, rules, allProjects])
      for (const node of await nodesBelow(tree)) {
        const { label, description, tooltip } = tree.getTreeItem(node);
        lines.push(JSON.stringify([node.id, label, description, tooltip]));
      }
    const problems = vscode.languages
      .getDiagnostics()
      .flatMap(([{ path }, all]) =>
        all.flatMap(({ source, range, message }) =>
          source === 'Memory Lens' ? `${path}:${range.start.line + 1} ${message}` : [],
        ),
      );
    return [...lines, ...problems.sort()];
  },
};

exports.activate = () => {
  const socket = connect(Number(process.env.SOAK_PORT), '127.0.0.1');
  const connection = rpc.createMessageConnection(
    new rpc.SocketMessageReader(socket),
    new rpc.SocketMessageWriter(socket),
  );
  for (const [name, answer] of Object.entries(REQUESTS)) connection.onRequest(name, answer);
  connection.listen();
};
