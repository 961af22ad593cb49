// A bundle of its own: the client library is most of the extension's code, and activation does not wait for it.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { WorkspaceSetup } from '../protocol/messages';

export interface ClientOptions {
  readonly serverModule: string;
  readonly fileEvents: vscode.FileSystemWatcher;
  setup(): WorkspaceSetup;
  settled(running: boolean): void;
}

/** Loads the library in steps, so that other extensions get a turn between them. */
export async function createLanguageClient({
  serverModule,
  fileEvents,
  setup,
  settled,
}: ClientOptions): Promise<LanguageClient> {
  await nextTurn();
  await import('vscode-languageserver-protocol/node');
  await nextTurn();
  const { LanguageClient, State, TransportKind } = await import('vscode-languageclient/node');
  await nextTurn();
  const client = new LanguageClient(
    'memoryLens',
    'Memory Lens',
    { module: serverModule, transport: TransportKind.ipc },
    {
      // By path: VS Code gives rules and subagents language ids of their own, and an import can be any Markdown file.
      documentSelector: ['**/*.{md,MD}', '**/.claude/settings*.json', '**/.memlens/config.json'].map((pattern) => ({
        scheme: 'file',
        pattern,
      })),
      initializationOptions: setup,
      synchronize: { fileEvents },
    },
  );
  client.onDidChangeState(({ newState }) => {
    if (newState !== State.Starting) settled(newState === State.Running);
  });
  return client;
}
