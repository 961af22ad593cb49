import type { Row } from '../../protocol/rows';
import type { Client } from '../client';
import { Owner } from '../disposables';
import type { StartFolders } from '../startFolders';
import { setFlag } from '../ui/workbench';
import { RowTree } from '../views/rowTree';

/** The Rules view. */
export class RulesView extends Owner {
  readonly tree = this.own(new RowTree('memoryLens.rules', { top: () => this.rows() }));

  constructor(
    private readonly client: Client,
    private readonly starts: StartFolders,
  ) {
    super();
    this.own(client.onDidChange(() => this.tree.doubt()));
  }

  /** For a command: a row for each list, whether or not it has rules. */
  async lists(): Promise<readonly Row[]> {
    return (await this.client.read('Reading the rules…', 'memoryLens/rules', this.params())) ?? [];
  }

  private async rows(): Promise<readonly Row[]> {
    const lists = (await this.client.ask('memoryLens/rules', this.params())) ?? [];
    const isEmpty = lists.length > 0 && lists.every(({ children = [] }) => children.length === 0);
    setFlag('noRules', isEmpty);
    return isEmpty ? [] : lists;
  }

  private params(): { starts: string[] } {
    return { starts: this.starts.all().map(({ start }) => start) };
  }
}
