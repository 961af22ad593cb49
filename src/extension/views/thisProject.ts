import * as vscode from 'vscode';
import type { ProjectView, Row } from '../../protocol/rows';
import type { Client } from '../client';
import { Owner } from '../disposables';
import type { StartFolder, StartFolders } from '../startFolders';
import { activeFile, setFlag } from '../ui/workbench';
import { type Node, RowTree } from './rowTree';

type Answer = StartFolder & { readonly view: ProjectView };

/** The This Project view and the status bar item, which show the same answers. */
export class ThisProject extends Owner {
  readonly tree: RowTree;
  readonly statusBar = this.own(
    vscode.window.createStatusBarItem('memoryLens.status', vscode.StatusBarAlignment.Right),
  );
  private answers: readonly Answer[] = [];
  private active = activeFile();

  constructor(
    private readonly client: Client,
    private readonly starts: StartFolders,
    dragging: vscode.TreeDragAndDropController<Node>,
  ) {
    super();
    this.tree = this.own(new RowTree('memoryLens.thisProject', { top: (open) => this.rows(open) }, dragging));
    this.statusBar.name = 'Memory Lens';
    this.statusBar.command = 'memoryLens.thisProject.focus';
    this.own(client.onDidChange(() => this.tree.update()));
    this.own(vscode.window.onDidChangeActiveTextEditor(() => this.followEditor()));
  }

  private followEditor(): void {
    if (this.active === activeFile()) return;
    this.active = activeFile();
    this.showStatus();
    this.tree.doubt();
  }

  private async rows(open: readonly string[]): Promise<readonly Row[]> {
    const asked = this.starts.all().map(async (entry) => {
      const params = { start: entry.start, activeFile: this.active, open };
      const view = await this.client.ask('memoryLens/project', params);
      return view ? [{ ...entry, view }] : [];
    });
    this.answers = (await Promise.all(asked)).flat();
    const only = this.answers.length === 1 ? this.answers[0]?.view : undefined;
    this.showStatus();
    this.tree.view.description = only?.label;
    setFlag('nothingLoads', only?.rows.length === 0);
    return only?.rows ?? this.answers.map(folderRow);
  }

  private showStatus(): void {
    const { statusBar } = this;
    const current = this.starts.current()?.start;
    const { view } = this.answers.find(({ start }) => start === current) ?? {};
    const status = this.client.stopped
      ? { text: 'Memory Lens stopped', tooltip: 'Click to see how to restart it.', cut: false }
      : view?.rows.length && view.status;
    if (!status) {
      statusBar.hide();
      return;
    }
    statusBar.text = `$(${status.cut ? 'warning' : 'book'}) ${status.text}`;
    statusBar.tooltip = this.answers.length > 1 ? `${view?.label}\n${status.tooltip}` : status.tooltip;
    statusBar.backgroundColor = status.cut ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    statusBar.show();
  }
}

function folderRow({ folder, start, view }: Answer): Row {
  return {
    key: start,
    kind: 'folder',
    label: folder.name,
    description:
      view.rows.length === 0
        ? 'nothing loads here'
        : view.status.cut
          ? `${view.status.text} · ${view.label}`
          : view.label,
    icon: 'root-folder',
    tone: view.status.cut ? 'error' : undefined,
    children: view.rows,
    expanded: true,
  };
}
