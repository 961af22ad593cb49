import * as vscode from 'vscode';
import type { PageMessage } from '../../protocol/contextPage';
import { SHOW_CHANGE_COMMAND } from '../../protocol/history';
import { SHOW_LOADED_COMMAND } from '../../protocol/messages';
import type { Client } from '../client';
import { Owner } from '../disposables';
import { atLine } from '../ui/workbench';

/** The Context page, of which a window has one. */
export class ContextPanel extends Owner {
  private panel?: vscode.WebviewPanel;
  private start = '';
  /** What the page has been sent. Undefined until it says that it is ready. */
  private sent?: string;

  constructor(
    private readonly client: Client,
    private readonly extension: vscode.Uri,
  ) {
    super();
    this.own(client.onDidChange(() => this.update()));
    this.own(client.onDidRecord(() => this.update()));
    this.own({ dispose: () => this.panel?.dispose() });
  }

  show(start: string): void {
    this.start = start;
    if (this.panel) {
      this.panel.reveal();
      void this.update();
      return;
    }
    const folder = vscode.Uri.joinPath(this.extension, 'dist', 'webview');
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    const panel = vscode.window.createWebviewPanel('memoryLens.context', 'Context', vscode.ViewColumn.Active, options);
    const { webview } = panel;
    const [script, style] = ['main.js', 'page.css'].map((name) =>
      webview.asWebviewUri(vscode.Uri.joinPath(folder, name)),
    );
    webview.onDidReceiveMessage((message: PageMessage) => this.receive(message));
    webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}">
<link rel="stylesheet" href="${style}">
<title>Context</title>
</head>
<body><main></main><script src="${script}"></script></body>
</html>`;
    panel.onDidDispose(() => {
      [this.panel, this.sent] = [undefined, undefined];
    });
    this.panel = panel;
  }

  private async receive(message: PageMessage): Promise<void> {
    const { executeCommand } = vscode.commands;
    if (message.type === 'ready') {
      this.sent = '';
      await this.update();
    } else if (message.type === 'open') {
      const { path, line } = message.target;
      const options = { ...atLine(line), viewColumn: vscode.ViewColumn.Beside };
      await executeCommand('vscode.open', vscode.Uri.file(path), options);
    } else if (message.type === 'change') await executeCommand(SHOW_CHANGE_COMMAND, message.id);
    else if (message.type === 'search') await executeCommand('memoryLens.search');
    else await executeCommand(SHOW_LOADED_COMMAND, this.start);
  }

  /** A hidden page is unloaded, and says that it is ready again when it comes back. */
  private async update(): Promise<void> {
    if (!this.panel?.visible || this.sent === undefined) return;
    const page = await this.client.ask('memoryLens/contextPage', { start: this.start });
    const text = JSON.stringify(page ?? null);
    if (text === this.sent) return;
    this.sent = text;
    await this.panel?.webview.postMessage(page ?? null);
  }
}
