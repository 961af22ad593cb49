import * as vscode from 'vscode';
import type { Row } from '../protocol/rows';
import { Owner } from './disposables';
import { toItem } from './rowItems';

export interface Node {
  readonly id: string;
  readonly row: Row;
}

export interface RowSource {
  top(): Promise<readonly Row[]>;
  /** The children of a row that has a `memoryDir`. */
  memory(memoryDir: string): Promise<readonly Row[]>;
}

/** A side bar view of the server's rows. */
export class RowTree extends Owner implements vscode.TreeDataProvider<Node> {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Node>;
  private unsaved = unsavedFiles();

  constructor(
    viewId: string,
    private readonly source: RowSource,
    dragAndDropController?: vscode.TreeDragAndDropController<Node>,
  ) {
    super();
    this.view = this.own(
      vscode.window.createTreeView(viewId, { treeDataProvider: this, showCollapseAll: true, dragAndDropController }),
    );
    const { onDidChangeTextDocument, onDidSaveTextDocument, onDidCloseTextDocument } = vscode.workspace;
    for (const event of [onDidChangeTextDocument, onDidSaveTextDocument, onDidCloseTextDocument]) {
      this.own(event(() => this.noteUnsaved()));
    }
  }

  refresh(): void {
    this.changed.fire();
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    const memoryDir = parent?.row.memoryDir;
    const rows = !parent
      ? await this.source.top()
      : memoryDir
        ? await this.source.memory(memoryDir)
        : parent.row.children;
    return (rows ?? []).map((row) => ({ id: `${parent?.id ?? ''}\n${row.key}`, row }));
  }

  getTreeItem({ id, row }: Node): vscode.TreeItem {
    return toItem(id, row, row.target !== undefined && this.unsaved.includes(vscode.Uri.file(row.target.path).fsPath));
  }

  private noteUnsaved(): void {
    const unsaved = unsavedFiles();
    if (unsaved.join('\n') === this.unsaved.join('\n')) return;
    this.unsaved = unsaved;
    this.refresh();
  }
}

export function unsavedFiles(): string[] {
  return vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => uri.fsPath);
}
