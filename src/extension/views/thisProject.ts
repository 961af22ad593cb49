import * as vscode from 'vscode';
import type { ProjectView, Row } from '../protocol/rows';
import type { Client } from './client';
import { Owner } from './disposables';
import { type Node, RowTree } from './rowTree';
import { activeFile, type StartFolder, type StartFolders } from './startFolders';

type Answer = StartFolder & { readonly view: ProjectView };

/** The This Project view and the status bar item, which show the same answers. */
export class ThisProject extends Owner {
  readonly tree: RowTree;
  readonly statusBar = this.own(
    vscode.window.createStatusBarItem('memoryLens.status', vscode.StatusBarAlignment.Right),
  );
  private answers: Promise<Answer[]> | undefined;
  private drawn = '';

  constructor(
    private readonly client: Client,
    private readonly starts: StartFolders,
    dragging: vscode.TreeDragAndDropController<Node>,
  ) {
    super();
    this.tree = this.own(
      new RowTree('memoryLens.thisProject', { top: () => this.rows(), memory: async () => [] }, dragging),
    );
    this.statusBar.name = 'Memory Lens';
    this.statusBar.command = 'memoryLens.thisProject.focus';
    this.own(client.onDidChange(() => this.update()));
    this.own(vscode.window.onDidChangeActiveTextEditor(() => this.update()));
  }

  private async rows(): Promise<readonly Row[]> {
    this.answers ??= this.ask();
    const answers = await this.answers;
    if (answers.length <= 1) return answers[0]?.view.rows ?? [];
    return answers.map(({ folder, view }) => ({
      key: folder.uri.toString(),
      kind: 'folder',
      label: folder.name,
      description: view.rows.length > 0 ? view.label : 'nothing loads here',
      icon: 'root-folder',
      tone: view.status.cut ? 'error' : undefined,
      children: view.rows,
      expanded: true,
    }));
  }

  private async ask(): Promise<Answer[]> {
    const answers = this.starts.all().map(async (entry) => {
      const view = await this.client.ask('memoryLens/project', { start: entry.start, activeFile: activeFile() });
      return view ? [{ ...entry, view }] : [];
    });
    return (await Promise.all(answers)).flat();
  }

  private async update(): Promise<void> {
    const asked = this.ask();
    this.answers = asked;
    const answers = await asked;
    if (this.answers !== asked) return;
    this.showStatus(answers.find(({ start }) => start === this.starts.current()?.start)?.view);
    // Most changes on disk change no row, and redrawing closes tooltips.
    const state = JSON.stringify(answers.map(({ view }) => view));
    if (state === this.drawn) return;
    this.drawn = state;
    this.tree.view.description = answers.length === 1 ? answers[0]?.view.label : undefined;
    this.tree.refresh();
    await vscode.commands.executeCommand('setContext', 'memoryLens.nothingLoads', answers[0]?.view.rows.length === 0);
  }

  private showStatus(view: ProjectView | undefined): void {
    if (!view || view.rows.length === 0) {
      this.statusBar.hide();
      return;
    }
    const { text, tooltip, cut } = view.status;
    this.statusBar.text = `$(${cut ? 'warning' : 'book'}) ${text}`;
    this.statusBar.tooltip = tooltip;
    this.statusBar.backgroundColor = cut ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    this.statusBar.show();
  }
}
