import * as vscode from 'vscode';

type Flag =
  'stopped' | 'nothingLoads' | 'noMemory' | 'noRules' | 'noChanges' | 'previewing' | 'reviewing' | 'resolving';

const flags = new Map<Flag, boolean>();

/** For the `when` clauses in package.json. */
export function setFlag(flag: Flag, value: boolean): void {
  if (flags.get(flag) === value) return;
  flags.set(flag, value);
  void vscode.commands.executeCommand('setContext', `memoryLens.${flag}`, value);
}

export function activeFile(): string | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return uri?.scheme === 'file' ? uri.fsPath : undefined;
}

export function unsavedFiles(): string[] {
  return vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => uri.fsPath);
}

export async function openFile(path: string, options: vscode.TextDocumentShowOptions = {}): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.file(path), options);
}

/** `line` counts from 0. */
export function atLine(line: number): vscode.TextDocumentShowOptions {
  return { selection: new vscode.Range(line, 0, line, 0) };
}

export async function openWalkthrough(id: string): Promise<void> {
  // The editor may read extensions' walkthroughs only once it has shown one, and on its first day it shows its own.
  for (const _ of ['loads', 'shows']) await vscode.commands.executeCommand('workbench.action.openWalkthrough', id);
}

export function openTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}
