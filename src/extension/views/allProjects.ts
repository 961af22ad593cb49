import type * as vscode from 'vscode';
import type { Row } from '../../protocol/rows';
import type { Client } from '../client';
import { Owner } from '../disposables';
import { setFlag } from '../ui/workbench';
import { type Node, RowTree } from './rowTree';

/** The All Projects view. */
export class AllProjects extends Owner {
  readonly tree: RowTree;

  constructor(
    private readonly client: Client,
    dragging: vscode.TreeDragAndDropController<Node>,
  ) {
    super();
    const source = {
      top: () => this.rows(),
      memory: async (memoryDir: string) => (await client.ask('memoryLens/memory', { memoryDir })) ?? [],
    };
    this.tree = this.own(new RowTree('memoryLens.allProjects', source, dragging));
    this.own(client.onDidChange(() => this.tree.doubt()));
  }

  private async rows(): Promise<readonly Row[]> {
    const view = await this.client.ask('memoryLens/projects', {});
    this.tree.view.description = view?.label;
    setFlag('noMemory', view?.rows.length === 0);
    return view?.rows ?? [];
  }
}
