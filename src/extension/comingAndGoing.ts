import * as vscode from 'vscode';
import type { FileChange } from '../protocol/messages';
import { Owner } from './disposables';

/** The editor delivers its events in batches already. The language client would hold each for 250 ms more. */
const BATCH_MILLISECONDS = 10;
const [CREATED, DELETED] = [1, 3];

/** Tells of every path in the workspace that comes or goes, since a folder that is moved in brings its files without an event each. */
export class ComingAndGoing extends Owner {
  private readonly changes: FileChange[] = [];

  constructor(private readonly tell: (changes: readonly FileChange[]) => void) {
    super();
    const watcher = this.own(vscode.workspace.createFileSystemWatcher('**', false, true, false));
    this.own(watcher.onDidCreate((uri) => this.take({ uri: uri.toString(), type: CREATED })));
    this.own(watcher.onDidDelete((uri) => this.take({ uri: uri.toString(), type: DELETED })));
  }

  private take(change: FileChange): void {
    if (this.changes.push(change) === 1) setTimeout(() => this.tell(this.changes.splice(0)), BATCH_MILLISECONDS);
  }
}
