import * as vscode from 'vscode';
import { Owner } from './disposables';

const STORE_KEY = 'startFolders';

export interface StartFolder {
  readonly folder: vscode.WorkspaceFolder;
  /** Where Claude Code is taken to start: the workspace folder, or a subfolder that the user picked. */
  readonly start: string;
}

export class StartFolders extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  constructor(private readonly store: vscode.Memento) {
    super();
    this.own(vscode.workspace.onDidChangeWorkspaceFolders(() => this.changed.fire()));
  }

  all(): StartFolder[] {
    return (vscode.workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === 'file')
      .map((folder) => ({ folder, start: this.picked()[folder.uri.toString()] ?? folder.uri.fsPath }));
  }

  /** That of the active file, else the first. */
  current(): StartFolder | undefined {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const active = uri && vscode.workspace.getWorkspaceFolder(uri);
    return this.all().find(({ folder }) => folder.index === active?.index) ?? this.all()[0];
  }

  async choose(folder: vscode.WorkspaceFolder, start: string): Promise<void> {
    await this.store.update(STORE_KEY, { ...this.picked(), [folder.uri.toString()]: start });
    this.changed.fire();
  }

  private picked(): Record<string, string> {
    return this.store.get(STORE_KEY, {});
  }
}

export function activeFile(): string | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return uri?.scheme === 'file' ? uri.fsPath : undefined;
}
