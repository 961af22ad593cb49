import * as vscode from 'vscode';
import { SHOW_LOADED_COMMAND } from '../protocol/messages';
import type { Client } from './client';
import { showComparison } from './comparison';
import { ContextPanel } from './contextPanel';
import { Diffs } from './diffs';
import { LoadedDocuments } from './loadedDocuments';
import { SearchPick } from './searchPick';
import { activeFile, type StartFolders } from './startFolders';

interface FolderChoice extends vscode.QuickPickItem {
  /** Undefined opens the folder dialog. */
  readonly uri?: vscode.Uri;
}

export function registerCommands(client: Client, starts: StartFolders, extension: vscode.Uri): vscode.Disposable[] {
  const { registerCommand } = vscode.commands;
  const loaded = new LoadedDocuments(client);
  const page = new ContextPanel(client, extension);
  const diffs = new Diffs('memory-lens-session');
  const withStart = (id: string, run: (start: string) => unknown): vscode.Disposable =>
    registerCommand(id, (given: unknown) => {
      const start = typeof given === 'string' ? given : starts.current()?.start;
      if (start) return run(start);
      void vscode.window.showInformationMessage(
        'Open a folder first: what Claude Code loads depends on where it starts.',
      );
      return undefined;
    });
  return [
    loaded,
    page,
    diffs,
    withStart(SHOW_LOADED_COMMAND, (start) => loaded.show({ start, activeFile: activeFile() })),
    withStart('memoryLens.showContext', (start) => page.show(start)),
    withStart('memoryLens.compare', (start) => showComparison(client, diffs, start)),
    registerCommand('memoryLens.search', () => new SearchPick(client).show()),
    registerCommand('memoryLens.chooseStartFolder', async () => startIn(starts, await pickFolder(client, starts))),
    registerCommand('memoryLens.startHere', (uri: vscode.Uri) => startIn(starts, uri)),
    registerCommand('memoryLens.restart', () => client.restart()),
  ];
}

async function startIn(starts: StartFolders, uri: vscode.Uri | undefined): Promise<void> {
  if (!uri) return;
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  if (!folder) {
    void vscode.window.showErrorMessage(
      'That folder is outside the workspace. Choose one inside it, or add it to the workspace.',
    );
    return;
  }
  await starts.choose(folder, uri.fsPath);
  await vscode.commands.executeCommand('memoryLens.thisProject.focus');
}

async function pickFolder(client: Client, starts: StartFolders): Promise<vscode.Uri | undefined> {
  const choice = await vscode.window.showQuickPick(folderChoices(client, starts), {
    title: 'Choose Start Folder',
    placeHolder: 'The folder that you start Claude Code in',
  });
  if (!choice || choice.uri) return choice?.uri;
  const defaultUri = starts.current()?.folder.uri;
  return (await vscode.window.showOpenDialog({ canSelectFiles: false, canSelectFolders: true, defaultUri }))?.[0];
}

async function folderChoices(client: Client, starts: StartFolders): Promise<FolderChoice[]> {
  const choices: FolderChoice[] = [];
  for (const { folder, start } of starts.all()) {
    const root = folder.uri.fsPath;
    const subfolders = (await client.ask('memoryLens/subfolders', { root })) ?? [];
    for (const path of new Set([root, start, ...subfolders])) {
      const label = path === root ? folder.name : vscode.workspace.asRelativePath(path, true);
      choices.push({ label, description: path === start ? 'current' : undefined, uri: vscode.Uri.file(path) });
    }
  }
  return [...choices, { label: 'Another folder…', alwaysShow: true }];
}
