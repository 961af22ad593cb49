import { setImmediate as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { Refused } from '../protocol/changes';
import type { ClientNotifications, Requests, ServerNotifications, WorkspaceSetup } from '../protocol/messages';
import { ComingAndGoing } from './comingAndGoing';
import { Owner } from './disposables';
import type { StartFolders } from './startFolders';
import { fail } from './ui/notices';
import { cancellable, uninterrupted } from './ui/progress';
import { setFlag } from './ui/workbench';

/** A server that dies this often within the period is left stopped. */
const MAX_DEATHS = 3;
const DEATHS_MILLISECONDS = 3 * 60_000;

type Params<Name extends keyof Requests> = Requests[Name]['params'];
type Result<Name extends keyof Requests> = Requests[Name]['result'];
type Granted<Name extends keyof Requests> = Exclude<Result<Name>, { readonly refused: Refused }>;
type Explain = (refused: Refused) => void;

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
  private deaths: number[] = [];
  private isStopped = false;

  constructor(
    serverModule: string,
    private readonly starts: StartFolders,
  ) {
    super();
    this.loading = this.load(serverModule);
    this.starting = this.loading.then((client) => this.start(client));
    this.on('memoryLens/changed', () => this.changed.fire());
    this.on('memoryLens/recorded', () => this.recorded.fire());
    this.own(starts.onDidChange(() => this.sendSetup()));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(() => this.sendSetup()));
    this.own(
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('memoryLens.configDir')) void this.sendSetup();
      }),
    );
  }

  get stopped(): boolean {
    return this.isStopped;
  }

  /** For what only reads. If the server dies over it, the next one is asked. Undefined if none answers. */
  async ask<Name extends keyof Requests>(name: Name, params: Params<Name>): Promise<Result<Name> | undefined> {
    const { starting } = this;
    return (await this.send(name, params)) ?? (this.starting === starting ? undefined : this.send(name, params));
  }

  /** Asks while the user waits. Undefined once they have cancelled, or been told why there is no answer. */
  async read<Name extends keyof Requests>(
    title: string,
    name: Name,
    params: Params<Name>,
    explain?: Explain,
  ): Promise<Granted<Name> | undefined> {
    const ended = await cancellable(title, async () => ({ answer: await this.ask(name, params) }));
    return ended && this.granted(ended.answer, 'That failed.', explain);
  }

  /** Like `read`, for a request that is neither cancelled nor sent twice. */
  async write<Name extends keyof Requests>(
    title: string,
    name: Name,
    params: Params<Name>,
    explain?: Explain,
  ): Promise<Granted<Name> | undefined> {
    const answer = await uninterrupted(title, this.send(name, params));
    return this.granted(answer, 'The change was interrupted. It is either written whole or taken back.', explain);
  }

  on<Name extends keyof ServerNotifications>(name: Name, handler: (params: ServerNotifications[Name]) => void): void {
    void this.loading.then((client) => this.own(client.onNotification(name, handler)));
  }

  async restart(): Promise<void> {
    this.deaths = [];
    this.starting = this.starting.then(stop).then((client) => this.start(client));
    await this.starting;
  }

  async showLog(): Promise<void> {
    (await this.loading).outputChannel.show();
  }

  async stop(): Promise<void> {
    await this.starting.then(stop);
  }

  private async send<Name extends keyof Requests>(name: Name, params: Params<Name>): Promise<Result<Name> | undefined> {
    const client = await this.starting;
    if (!client.isRunning()) return undefined;
    try {
      return await client.sendRequest<Result<Name>>(name, params);
    } catch (error) {
      client.error(`${name} failed.`, error, false);
      return undefined;
    }
  }

  private granted<Name extends keyof Requests>(
    answer: Result<Name> | undefined,
    failure: string,
    explain: Explain = ({ message }) => fail(message),
  ): Granted<Name> | undefined {
    if (isRefusal(answer)) return void explain(answer.refused);
    if (answer !== undefined) return answer as Granted<Name>;
    const showLog = { 'Show Log': () => this.showLog() };
    return this.stopped
      ? fail('Memory Lens has stopped.', { Restart: () => this.restart(), ...showLog })
      : fail(failure, showLog);
  }

  private async load(serverModule: string): Promise<LanguageClient> {
    await nextTurn();
    this.own(new ComingAndGoing((changes) => this.tell('workspace/didChangeWatchedFiles', { changes })));
    const { createLanguageClient } = await import('./languageClient.js');
    return createLanguageClient({
      serverModule,
      outputChannel: this.own(vscode.window.createOutputChannel('Memory Lens', { log: true })),
      setup: () => this.setup(),
      died: () => this.revive(),
    });
  }

  private revive(): void {
    const now = Date.now();
    this.deaths = [...this.deaths.filter((time) => now - time < DEATHS_MILLISECONDS), now];
    if (this.deaths.length >= MAX_DEATHS) this.settle(true);
    else this.starting = this.loading.then((client) => this.start(client));
  }

  /** The library reports a failure to start, and the views then offer a restart. */
  private async start(client: LanguageClient): Promise<LanguageClient> {
    await nextTurn();
    await client.start().catch(() => {});
    this.settle(!client.isRunning());
    return client;
  }

  /** A server that has started tells of a change by itself. */
  private settle(stopped: boolean): void {
    if (stopped === this.isStopped) return;
    this.isStopped = stopped;
    setFlag('stopped', stopped);
    this.changed.fire();
  }

  private sendSetup(): Promise<void> {
    return this.tell('memoryLens/setup', this.setup());
  }

  private async tell<Name extends keyof ClientNotifications>(
    name: Name,
    params: ClientNotifications[Name],
  ): Promise<void> {
    const client = await this.starting;
    if (client.isRunning()) await client.sendNotification(name, params);
  }

  private setup(): WorkspaceSetup {
    return {
      folders: this.starts.all().map(({ folder, start }) => ({ root: folder.uri.fsPath, start })),
      configDir: configDir(),
      untrusted: !vscode.workspace.isTrusted,
    };
  }
}

export function configDir(): string | undefined {
  return vscode.workspace.getConfiguration('memoryLens').get<string>('configDir') || undefined;
}

function isRefusal(answer: unknown): answer is { readonly refused: Refused } {
  return typeof answer === 'object' && answer !== null && 'refused' in answer;
}

async function stop(client: LanguageClient): Promise<LanguageClient> {
  if (client.isRunning()) await client.stop().catch(() => {});
  return client;
}
