import * as vscode from 'vscode';
import type { Row } from '../protocol/rows';
import type { Client } from './client';
import { Owner } from './disposables';
import { type Node, RowTree } from './rowTree';

/** The All Projects view. */
export class AllProjects extends Owner {
  readonly tree: RowTree;

  constructor(
    private readonly client: Client,
    dragging: vscode.TreeDragAndDropController<Node>,
  ) {
    super();
    this.tree = this.own(
      new RowTree(
        'memoryLens.allProjects',
        {
          top: () => this.rows(),
          memory: async (memoryDir) => (await client.ask('memoryLens/memory', { memoryDir })) ?? [],
        },
        dragging,
      ),
    );
    this.own(client.onDidChange(() => this.tree.refresh()));
  }

  private async rows(): Promise<readonly Row[]> {
    const view = await this.client.ask('memoryLens/projects', {});
    this.tree.view.description = view?.label;
    await vscode.commands.executeCommand('setContext', 'memoryLens.noMemory', view?.rows.length === 0);
    return view?.rows ?? [];
  }
}
