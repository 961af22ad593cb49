import * as vscode from 'vscode';
import type { ChangesView as View } from '../../protocol/rows';
import type { Client } from '../client';
import { Owner } from '../disposables';
import { RowTree } from '../rowTree';

/** The Changes view. Its badge is kept up while the view is closed too. */
export class ChangesView extends Owner {
  private shown: View = { ids: [], rows: [] };
  private asked?: Promise<unknown>;
  readonly tree = this.own(
    new RowTree('memoryLens.changes', {
      top: async () => {
        await this.asked;
        return this.shown.rows;
      },
      memory: async () => [],
    }),
  );

  constructor(private readonly client: Client) {
    super();
    this.own(client.onDidRecord(() => this.update()));
    this.own(client.onDidChange(() => this.update()));
  }

  /** Those that the user has had before them. One that is recorded this instant is not among them. */
  get ids(): readonly string[] {
    return this.shown.ids;
  }

  async update(): Promise<void> {
    const asked = this.client.ask('memoryLens/changes', {});
    this.asked = asked;
    const view = (await asked) ?? { ids: [], rows: [] };
    if (this.asked !== asked) return;
    const isSame = JSON.stringify(view) === JSON.stringify(this.shown);
    const { length } = view.ids;
    this.shown = view;
    await vscode.commands.executeCommand('setContext', 'memoryLens.noChanges', length === 0);
    if (isSame) return;
    this.tree.view.badge = {
      value: length,
      tooltip: `${length} new change${length === 1 ? '' : 's'} to memory and instructions`,
    };
    this.tree.refresh();
  }
}
