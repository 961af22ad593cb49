import * as vscode from 'vscode';
import type { Requests } from '../../protocol/messages';
import type { Client } from '../client';
import { Owner } from '../disposables';

const SCHEME = 'memory-lens';

type Params = Requests['memoryLens/loadedText']['params'];

/** The read-only documents of Show What Claude Loads, which follow the disk. */
export class LoadedDocuments extends Owner implements vscode.TextDocumentContentProvider {
  private readonly changed = this.own(new vscode.EventEmitter<vscode.Uri>());
  readonly onDidChange = this.changed.event;

  constructor(private readonly client: Client) {
    super();
    this.own(vscode.workspace.registerTextDocumentContentProvider(SCHEME, this));
    this.own(
      client.onDidChange(() => {
        for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) this.changed.fire(uri);
      }),
    );
  }

  async show(params: Params): Promise<void> {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: '/What Claude Loads.md', query: JSON.stringify(params) });
    await vscode.window.showTextDocument(uri);
  }

  async provideTextDocumentContent({ query }: vscode.Uri): Promise<string> {
    const text = await this.client.ask('memoryLens/loadedText', JSON.parse(query) as Params);
    return text ?? 'Memory Lens has stopped. Run "Memory Lens: Restart" from the Command Palette.';
  }
}
