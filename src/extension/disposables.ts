import type * as vscode from 'vscode';

/** Something that lets go of what it registered when it is disposed. */
export class Owner implements vscode.Disposable {
  private readonly owned: vscode.Disposable[] = [];

  protected own<T extends vscode.Disposable>(disposable: T): T {
    this.owned.push(disposable);
    return disposable;
  }

  dispose(): void {
    for (const disposable of this.owned.splice(0)) disposable.dispose();
  }
}
