import * as vscode from 'vscode';
import { LanguageClient, State, TransportKind } from 'vscode-languageclient/node';
import type { ClientNotifications, Requests, ServerNotifications, WorkspaceSetup } from '../protocol/messages';
import { Owner } from './disposables';
import type { StartFolders } from './startFolders';

/** The language server, which owns the model, behind typed requests. */
export class Client extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  /** Answers may have changed, or the server has started or stopped. */
  readonly onDidChange = this.changed.event;
  private readonly client: LanguageClient;
  private starting: Promise<void> = Promise.resolve();

  constructor(
    serverModule: string,
    private readonly starts: StartFolders,
  ) {
    super();
    this.client = new LanguageClient(
      'memoryLens',
      'Memory Lens',
      { module: serverModule, transport: TransportKind.ipc },
      {
        // By path: VS Code gives rules and subagents language ids of their own, and an import can be any Markdown file.
        documentSelector: [{ scheme: 'file', pattern: '**/*.{md,MD}' }],
        initializationOptions: () => this.setup(),
        // Only creations: a folder that is moved in brings its files without an event for each.
        synchronize: { fileEvents: this.own(vscode.workspace.createFileSystemWatcher('**', false, true, true)) },
      },
    );
    this.on('memoryLens/changed', () => this.changed.fire());
    this.own(
      this.client.onDidChangeState(({ newState }) => {
        void vscode.commands.executeCommand(
          'setContext',
          'memoryLens.stopped',
          newState !== State.Running && newState !== State.Starting,
        );
        if (newState !== State.Starting) this.changed.fire();
      }),
    );
    this.own(starts.onDidChange(() => this.refresh()));
    this.own(
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('memoryLens')) void this.refresh();
      }),
    );
  }

  /** Undefined while the server is not running. */
  async ask<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name]['params'],
  ): Promise<Requests[Name]['result'] | undefined> {
    await this.starting;
    if (!this.client.isRunning()) return undefined;
    try {
      return await this.client.sendRequest<Requests[Name]['result']>(name, params);
    } catch (error) {
      this.client.error(`${name} failed.`, error, false);
      return undefined;
    }
  }

  on<Name extends keyof ServerNotifications>(name: Name, handler: (params: ServerNotifications[Name]) => void): void {
    this.own(this.client.onNotification(name, handler));
  }

  /** Has the server look at the disk afresh. */
  async refresh(): Promise<void> {
    await this.starting;
    if (this.client.isRunning())
      await this.client.sendNotification('memoryLens/setup' satisfies keyof ClientNotifications, this.setup());
  }

  restart(): Promise<void> {
    // The client reports a failed start itself, and the views then offer a restart.
    this.starting = this.stop()
      .then(() => this.client.start())
      .catch(() => {});
    return this.starting;
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
  }

  private setup(): WorkspaceSetup {
    return {
      folders: this.starts.all().map(({ folder, start }) => ({ root: folder.uri.fsPath, start })),
      configDir: vscode.workspace.getConfiguration('memoryLens').get<string>('configDir') || undefined,
    };
  }
}
