// A bundle of its own: the client library is most of the extension's code, and activation does not wait for it.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { WorkspaceSetup } from '../protocol/messages';

export interface ClientOptions {
  readonly serverModule: string;
  readonly outputChannel: vscode.LogOutputChannel;
  setup(): WorkspaceSetup;
  /** The server has ended unasked. The library neither says so nor starts it again. */
  died(): void;
}

/** Loads the library in steps, so that other extensions get a turn between them. */
export async function createLanguageClient({
  serverModule,
  outputChannel,
  setup,
  died,
}: ClientOptions): Promise<LanguageClient> {
  await nextTurn();
  await import('vscode-languageserver-protocol/node');
  await nextTurn();
  const { CloseAction, ErrorAction, LanguageClient, TransportKind } = await import('vscode-languageclient/node');
  await nextTurn();
  return new LanguageClient(
    'memoryLens',
    'Memory Lens',
    // The server keeps its young heap from growing, and V8's least size would have it collect all the time.
    { module: serverModule, transport: TransportKind.ipc, options: { execArgv: ['--min-semi-space-size=4'] } },
    {
      // By path: VS Code gives rules and subagents language ids of their own, and an import can be any Markdown file.
      documentSelector: ['**/*.{md,MD}', '**/.claude/settings*.json', '**/.memlens/config.json'].map((pattern) => ({
        scheme: 'file',
        pattern,
      })),
      initializationOptions: setup,
      outputChannel,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed() {
          died();
          return { action: CloseAction.DoNotRestart, handled: true, message: 'The language server has ended.' };
        },
      },
    },
  );
}
