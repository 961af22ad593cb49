import * as vscode from 'vscode';
import { warn } from './ui/notices';
import { mindingRows } from './views/clicks';

/** By their names after `memoryLens.`. Each knows what a row, a menu or a quick fix passes it. */
export type Commands = Readonly<Record<string, (given: never, selected: never) => unknown>>;

export function register(commands: Commands): vscode.Disposable[] {
  return Object.entries(mindingRows(commands)).map(([name, run]) =>
    vscode.commands.registerCommand(`memoryLens.${name}`, run),
  );
}

/** The same commands, refused in Restricted Mode before they ask anything. */
export function needingTrust(commands: Commands): Commands {
  const refuse = (): undefined =>
    warn('Memory Lens changes no file in Restricted Mode.', {
      'Manage Workspace Trust': () => vscode.commands.executeCommand('workbench.trust.manage'),
    });
  return Object.fromEntries(
    Object.entries(commands).map(([name, run]) => [
      name,
      (given: never, selected: never) => (vscode.workspace.isTrusted ? run(given, selected) : refuse()),
    ]),
  );
}
