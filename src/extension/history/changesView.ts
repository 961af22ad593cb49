import { counted } from '../../protocol/counted';
import type { Row } from '../../protocol/rows';
import type { Client } from '../client';
import { Owner } from '../disposables';
import { setFlag } from '../ui/workbench';
import { RowTree } from '../views/rowTree';

/** The Changes view. Its badge is kept up while the view is closed too. */
export class ChangesView extends Owner {
  readonly tree = this.own(new RowTree('memoryLens.changes', { top: () => this.rows(), selectsMany: true }));
  /** Those that the user has had before them. One that is recorded this instant is not among them. */
  shown: readonly string[] = [];
  /** Those of projects that are not open. */
  elsewhere: readonly string[] = [];

  constructor(private readonly client: Client) {
    super();
    this.own(client.onDidRecord(() => this.tree.update()));
    this.own(client.onDidChange(() => this.tree.update()));
  }

  private async rows(): Promise<readonly Row[]> {
    const { ids = [], shown = [], elsewhere = [], rows = [] } = (await this.client.ask('memoryLens/changes', {})) ?? {};
    this.shown = shown;
    this.elsewhere = elsewhere;
    setFlag('noChanges', ids.length === 0);
    const tooltip = ids.length > 0 ? `${counted(ids.length, 'new change')} to memory and instructions` : '';
    this.tree.view.badge = { value: ids.length, tooltip };
    return rows;
  }
}
