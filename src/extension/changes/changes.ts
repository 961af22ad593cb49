import { homedir } from 'node:os';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ChangeRequest, Operation, PlanReport, Refused } from '../../protocol/changes';
import type { Requests } from '../../protocol/messages';
import { asPlainText } from '../../protocol/plainText';
import type { Client } from '../client';
import { Owner } from '../disposables';
import { unsavedFiles } from '../rowTree';
import type { StartFolders } from '../startFolders';
import { Previews, remarksOn } from './previews';

type Answer = Requests['memoryLens/preview']['result'] | undefined;

/** The user has just typed or dragged the whole of these, so they need a preview only if they do more than that. */
const DIRECT = new Set<Operation['op']>([
  'newNote',
  'editHook',
  'pin',
  'unpin',
  'reorder',
  'createInstructions',
  'addRule',
  'changeRule',
]);
const LIST_EDITS = new Set<Operation['op']>(['addRule', 'changeRule', 'removeRule']);

/** The one way from a command to the disk: trust, unsaved files, the preview, errors and Undo. */
export class Changes extends Owner {
  readonly previews = this.own(new Previews());

  constructor(
    private readonly client: Client,
    private readonly starts: StartFolders,
  ) {
    super();
  }

  /** With no folder open, the user's own files and other projects' memory can still be changed. */
  get start(): string {
    return this.starts.current()?.start ?? homedir();
  }

  /** Resolves once the change is written, discarded or refused, and says whether it was written. */
  async run(
    operation: Operation,
    start = this.start,
    { preview = !DIRECT.has(operation.op), evenIfEmpty = false } = {},
  ): Promise<boolean> {
    const request = { start, operation };
    const plan = await this.ask('memoryLens/preview', request);
    if (!plan) return false;
    if (plan.changes.length === 0) {
      if (evenIfEmpty) await this.previews.showLoads(plan);
      const { showInformationMessage, showWarningMessage } = vscode.window;
      const message = remarksOn(plan).join(' ') || 'There is nothing to change.';
      void (plan.sync?.findings.length ? showWarningMessage : showInformationMessage)(asPlainText(message));
      return false;
    }
    if ((preview || plan.notes.length > 0) && !(await this.previews.confirm(plan))) return false;
    const written = await this.ask('memoryLens/apply', request, plan.token);
    if (!written) return false;
    if (written.result) await vscode.window.showTextDocument(vscode.Uri.file(written.result), { preview: false });
    void this.offerUndo(written, request);
    return true;
  }

  /** False in Restricted Mode, where it says so. */
  mayWrite(): boolean {
    if (vscode.workspace.isTrusted) return true;
    const action = 'Manage Workspace Trust';
    void vscode.window
      .showWarningMessage('Memory Lens changes no file in Restricted Mode.', action)
      .then((answer) => answer && vscode.commands.executeCommand('workbench.trust.manage'));
    return false;
  }

  /** For a change that the command makes, which knows of no buffer. */
  async saveAmong(paths: readonly string[]): Promise<'none' | 'saved' | 'declined'> {
    const unsaved = unsavedFiles().filter((path) => paths.includes(path));
    return unsaved.length === 0 ? 'none' : (await saveFirst(unsaved)) ? 'saved' : 'declined';
  }

  /** Asks again after saving the files that are in the way. Undefined if the user or the server says no. */
  private async ask(
    name: 'memoryLens/preview' | 'memoryLens/apply',
    request: ChangeRequest,
    token?: string,
  ): Promise<PlanReport | undefined> {
    if (!this.mayWrite()) return undefined;
    const answer: Answer = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: 'Memory Lens' },
      () => this.client.ask(name, { ...request, token, unsaved: unsavedFiles() }),
    );
    if (!answer || 'refused' in answer) {
      void this.explain(
        request,
        answer?.refused ?? {
          code: 'failed',
          message: 'The change failed. The Memory Lens output channel has the cause.',
        },
      );
      return undefined;
    }
    if (answer.unsaved.length === 0) return answer;
    return (await saveFirst(answer.unsaved)) ? this.ask(name, request, token) : undefined;
  }

  private async explain({ start, operation }: ChangeRequest, { code, message, laterWrite }: Refused): Promise<void> {
    const ways = waysOut(code, operation);
    const labels = laterWrite ? ['Show What Was Written'] : Object.keys(ways);
    const answer = await vscode.window.showErrorMessage(asPlainText(message), ...labels);
    const next = answer && ways[answer];
    if (answer && laterWrite) await this.previews.show('Written since the change', [laterWrite]);
    else if (next) await this.run(next, start, { preview: true });
  }

  private async offerUndo({ id, title, notes }: PlanReport, { start, operation }: ChangeRequest): Promise<void> {
    const { op } = operation;
    const message = op === 'undo' ? [`${title.replace(/^Undo/, 'Undone:')}.`, ...notes].join(' ') : `Done: ${title}.`;
    const answer = await vscode.window.showInformationMessage(
      asPlainText(message),
      ...(LIST_EDITS.has(op) ? ['Sync…'] : []),
      ...(id ? [op === 'undo' ? 'Redo' : 'Undo'] : []),
    );
    if (answer === 'Sync…') await this.run({ op: 'syncRules', global: isGlobal(operation) }, start);
    else if (answer && id) await this.run({ op: 'undo', id }, this.start, { preview: false });
  }
}

/** By the label of its button. */
function waysOut(code: string, operation: Operation): Record<string, Operation> {
  if (code === 'stale') return { 'Preview Again': operation };
  if (code === 'needs-approval') return { 'Approve…': { op: 'approve' } };
  if (code !== 'edited') return {};
  const mayDiscard = operation.op === 'syncRules' || operation.op === 'unsyncRules';
  return {
    'Adopt Edit…': { op: 'adoptRules', global: isGlobal(operation) },
    ...(mayDiscard && { 'Discard Edit…': { ...operation, discardEdits: true } }),
  };
}

function isGlobal(operation: Operation): boolean {
  return 'global' in operation && operation.global === true;
}

async function saveFirst(paths: readonly string[]): Promise<boolean> {
  const names = paths.map((path) => basename(path)).join(', ');
  const detail = 'The change is made to the files on disk, which are what Claude Code reads.';
  const message = `${names} ${paths.length === 1 ? 'has' : 'have'} unsaved changes.`;
  if (!(await vscode.window.showWarningMessage(asPlainText(message), { modal: true, detail }, 'Save and Continue')))
    return false;
  const documents = vscode.workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && paths.includes(uri.fsPath));
  return (await Promise.all(documents.map((document) => document.save()))).every(Boolean);
}
