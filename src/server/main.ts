import { setFlagsFromString } from 'node:v8';
import { createConnection, ProposedFeatures, TextDocumentSyncKind, TextDocuments } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Workspace } from '../app/workspace';
import type { ClientNotifications, WorkspaceSetup } from '../protocol/messages';
import { recoverAtStart, registerChanges } from './changes';
import { Publisher } from './diagnostics';
import { registerEditing } from './editing';
import { registerHistory } from './history';
import { notify } from './messages';
import { pathOf } from './uris';
import { registerViews } from './views';

// On a machine with much memory, V8 lets the heap grow to four times what is in use before it collects.
setFlagsFromString('--heap-growing-percent=15');
setFlagsFromString('--semi-space-growth-factor=1');

const connection = createConnection(ProposedFeatures.all);
const documents = new TextDocuments(TextDocument);
let refreshesLenses = false;

const workspace = new Workspace({
  changed(): void {
    notify(connection, 'memoryLens/changed', {});
    publisher.schedule();
    if (refreshesLenses) connection.sendRequest('workspace/codeLens/refresh').catch(() => {});
  },
  learned: () => notify(connection, 'memoryLens/changed', {}),
  recorded: () => notify(connection, 'memoryLens/recorded', {}),
  failed: (error) => connection.console.error(`Some changes will not show, or are not recorded: ${String(error)}`),
});
const publisher = new Publisher(connection, documents, workspace);

connection.onInitialize(({ capabilities, initializationOptions, workspaceFolders }) => {
  const roots = (workspaceFolders ?? []).flatMap(({ uri }) => pathOf(uri) ?? []);
  const setup: WorkspaceSetup = initializationOptions ?? { folders: roots.map((root) => ({ root, start: root })) };
  connection.onInitialized(() => {
    workspace.configure(setup);
    void recoverAtStart(connection, workspace);
    refreshesLenses = capabilities.workspace?.codeLens?.refreshSupport ?? false;
  });
  return {
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      completionProvider: { triggerCharacters: ['(', '[', '@', '/'] },
      hoverProvider: true,
      definitionProvider: true,
      codeLensProvider: {},
      codeActionProvider: { codeActionKinds: ['quickfix'] },
    },
  };
});

connection.onNotification('memoryLens/setup' satisfies keyof ClientNotifications, (setup: WorkspaceSetup) =>
  workspace.configure(setup),
);
connection.onDidChangeWatchedFiles(({ changes }) =>
  workspace.cameOrWent(changes.flatMap(({ uri }) => pathOf(uri) ?? [])),
);
connection.onShutdown(() => workspace.close());

function edit(uri: string, text: string | undefined): void {
  const path = pathOf(uri);
  if (path) workspace.edit(path, text);
  publisher.schedule();
}
documents.onDidChangeContent(({ document }) => edit(document.uri, document.getText()));
documents.onDidSave(({ document }) => {
  const path = pathOf(document.uri);
  if (path) workspace.history.savedByUser(path);
});
documents.onDidClose(({ document }) => edit(document.uri, undefined));

registerViews(connection, workspace);
registerHistory(connection, workspace);
registerEditing(connection, workspace);
registerChanges(connection, workspace);
documents.listen(connection);
connection.listen();
