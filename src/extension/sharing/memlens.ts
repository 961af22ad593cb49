import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { asPlainText } from '../../protocol/plainText';
import type { Changes } from '../changes/changes';

const MAX_OUTPUT_BYTES = 500 * 1024 * 1024;

/** The variables with which the editor's own Node.js runs our command. */
export function commandVariables(): Record<string, string> {
  const configDir = vscode.workspace.getConfiguration('memoryLens').get<string>('configDir');
  return {
    ELECTRON_RUN_AS_NODE: '1',
    ...(configDir && { CLAUDE_CONFIG_DIR: configDir.replace(/^~(?=[/\\])/, () => homedir()) }),
  };
}

/**
 * Runs the `memlens` command, for work that waits on a network or takes hundreds of megabytes. In a process of its
 * own it holds up no view, and can be cancelled at any moment.
 */
export class Memlens {
  constructor(
    readonly script: string,
    private readonly changes: Changes,
  ) {}

  /** The JSON that it prints, or undefined once the user has cancelled or been told why there is none. */
  async ask<T>(title: string, args: readonly string[], passphrase?: string): Promise<T | undefined> {
    const options = {
      cwd: this.changes.start,
      env: { ...process.env, ...commandVariables(), MEMLENS_PASSPHRASE: undefined },
      maxBuffer: MAX_OUTPUT_BYTES,
      windowsHide: true,
    };
    const progress = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(
      progress,
      (_, token) =>
        new Promise<T | undefined>((resolve) => {
          const child = execFile(
            process.execPath,
            [this.script, ...args, '--json'],
            options,
            (error, stdout, stderr) => {
              const hasAnswer = !error || (error.code === 1 && stdout.startsWith('{'));
              if (!hasAnswer && !token.isCancellationRequested)
                void vscode.window.showErrorMessage(
                  asPlainText(stderr.replace(/^memlens: /, '').trim() || error.message),
                );
              resolve(hasAnswer ? (JSON.parse(stdout) as T) : undefined);
            },
          );
          child.stdin?.on('error', () => {}).end(passphrase);
          token.onCancellationRequested(() => child.kill());
        }),
    );
  }
}
