import * as vscode from 'vscode';
import type { Row } from '../../protocol/rows';
import type { Client } from '../client';
import { Owner } from '../disposables';
import { RowTree } from '../rowTree';
import type { StartFolders } from '../startFolders';

/** The Rules view. */
export class RulesView extends Owner {
  readonly tree = this.own(new RowTree('memoryLens.rules', { top: () => this.rows(), memory: async () => [] }));

  constructor(
    private readonly client: Client,
    private readonly starts: StartFolders,
  ) {
    super();
    this.own(client.onDidChange(() => this.tree.refresh()));
  }

  /** A row for each list, whether or not it has rules. */
  async lists(): Promise<readonly Row[]> {
    return (await this.client.ask('memoryLens/rules', { starts: this.starts.all().map(({ start }) => start) })) ?? [];
  }

  private async rows(): Promise<readonly Row[]> {
    const lists = await this.lists();
    const isEmpty = lists.length > 0 && lists.every(({ children = [] }) => children.length === 0);
    await vscode.commands.executeCommand('setContext', 'memoryLens.noRules', isEmpty);
    return isEmpty ? [] : lists;
  }
}
