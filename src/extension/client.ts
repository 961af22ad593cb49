import { setImmediate as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { ClientNotifications, Requests, ServerNotifications, WorkspaceSetup } from '../protocol/messages';
import { Owner } from './disposables';
import type { StartFolders } from './startFolders';

/** The language server, which owns the model, behind typed requests. */
export class Client extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  /** Answers may have changed, or the server has started or stopped. */
  readonly onDidChange = this.changed.event;
  private readonly recorded = this.own(new vscode.EventEmitter<void>());
  /** The history has changed. */
  readonly onDidRecord = this.recorded.event;
  private readonly loading: Promise<LanguageClient>;
  private starting: Promise<LanguageClient>;

  constructor(
    serverModule: string,
    private readonly starts: StartFolders,
  ) {
    super();
    this.loading = this.load(serverModule);
    this.starting = this.loading.then(start);
    this.on('memoryLens/changed', () => this.changed.fire());
    this.on('memoryLens/recorded', () => this.recorded.fire());
    this.own(starts.onDidChange(() => this.sendSetup()));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(() => this.sendSetup()));
    this.own(
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('memoryLens')) void this.sendSetup();
      }),
    );
  }

  /** Undefined while the server is not running. */
  async ask<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name]['params'],
  ): Promise<Requests[Name]['result'] | undefined> {
    const client = await this.starting;
    if (!client.isRunning()) return undefined;
    try {
      return await client.sendRequest<Requests[Name]['result']>(name, params);
    } catch (error) {
      client.error(`${name} failed.`, error, false);
      return undefined;
    }
  }

  on<Name extends keyof ServerNotifications>(name: Name, handler: (params: ServerNotifications[Name]) => void): void {
    void this.loading.then((client) => this.own(client.onNotification(name, handler)));
  }

  async restart(): Promise<void> {
    this.starting = this.starting.then(stop).then(start);
    await this.starting;
  }

  async stop(): Promise<void> {
    await this.starting.then(stop);
  }

  private async load(serverModule: string): Promise<LanguageClient> {
    await nextTurn();
    const { createLanguageClient } = await import('./languageClient.js');
    return createLanguageClient({
      serverModule,
      // Every path that comes or goes, since a folder that is moved in brings its files without an event for each.
      fileEvents: this.own(vscode.workspace.createFileSystemWatcher('**', false, true, false)),
      setup: () => this.setup(),
      settled: (running) => {
        void vscode.commands.executeCommand('setContext', 'memoryLens.stopped', !running);
        this.changed.fire();
      },
    });
  }

  private async sendSetup(): Promise<void> {
    const client = await this.starting;
    if (client.isRunning())
      await client.sendNotification('memoryLens/setup' satisfies keyof ClientNotifications, this.setup());
  }

  private setup(): WorkspaceSetup {
    return {
      folders: this.starts.all().map(({ folder, start }) => ({ root: folder.uri.fsPath, start })),
      configDir: vscode.workspace.getConfiguration('memoryLens').get<string>('configDir') || undefined,
      untrusted: !vscode.workspace.isTrusted,
    };
  }
}

/** The library reports a failure to start or stop, and the views then offer a restart. */
async function start(client: LanguageClient): Promise<LanguageClient> {
  await nextTurn();
  await client.start().catch(() => {});
  return client;
}

async function stop(client: LanguageClient): Promise<LanguageClient> {
  if (client.isRunning()) await client.stop().catch(() => {});
  return client;
}
