import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { Owner } from './disposables';
import { inform } from './ui/notices';
import { pickOne } from './ui/prompts';
import { shortPath } from './ui/words';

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
    return this.holding(vscode.window.activeTextEditor?.document.uri) ?? this.all()[0];
  }

  /** For work that is about no one project. With no folder open, the user's own files and all memory still count. */
  get any(): string {
    return this.current()?.start ?? homedir();
  }

  holding(uri: vscode.Uri | undefined): StartFolder | undefined {
    const holder = uri && vscode.workspace.getWorkspaceFolder(uri);
    return this.all().find(({ folder }) => folder.index === holder?.index);
  }

  /** For work on one project: the only one, that of the active file, or the one that the user names. */
  async ask(title: string): Promise<string | undefined> {
    const all = this.all();
    if (all.length === 0)
      return inform('Open a folder first: what Claude Code loads depends on where it starts.', {
        'Open Folder': () => vscode.commands.executeCommand('workbench.action.files.openFolder'),
      });
    const meant = all.length === 1 ? all[0] : this.holding(vscode.window.activeTextEditor?.document.uri);
    const choices = all.map(({ folder, start }) => ({
      label: folder.name,
      description: shortPath(start),
      value: start,
    }));
    return meant?.start ?? pickOne(title, choices, { placeHolder: 'Which folder of the workspace' });
  }

  async choose(folder: vscode.WorkspaceFolder, start: string): Promise<void> {
    await this.store.update(STORE_KEY, { ...this.picked(), [folder.uri.toString()]: start });
    this.changed.fire();
  }

  private picked(): Record<string, string> {
    return this.store.get(STORE_KEY, {});
  }
}
