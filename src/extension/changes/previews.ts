import { basename } from 'node:path';
import * as vscode from 'vscode';
import { type FileText, type PlanReport, withOrigins } from '../../protocol/changes';
import { asPlainText } from '../../protocol/plainText';
import { loadLines } from '../../protocol/rules';
import { Owner } from '../disposables';

const SCHEME = 'memory-lens-preview';
const TITLE = 'Preview: ';

/** Shows plans in the diff editor, and asks whether to apply them. */
export class Previews extends Owner implements vscode.TextDocumentContentProvider {
  private texts = new Map<string, string>();
  private shown = 0;
  private decide?: (apply: boolean) => void;

  constructor() {
    super();
    const { registerCommand } = vscode.commands;
    this.own(vscode.workspace.registerTextDocumentContentProvider(SCHEME, this));
    this.own(registerCommand('memoryLens.applyPreview', () => this.decide?.(true)));
    this.own(registerCommand('memoryLens.discardPreview', () => this.decide?.(false)));
    this.own(
      vscode.window.tabGroups.onDidChangeTabs(
        ({ closed }) => closed.some(isPreview) && previewTabs().length === 0 && this.decide?.(false),
      ),
    );
  }

  provideTextDocumentContent({ query }: vscode.Uri): string {
    return this.texts.get(query) ?? 'This preview is over.';
  }

  /** Closing the diff, or previewing something else, means no. */
  async confirm(plan: PlanReport): Promise<boolean> {
    const { title, changes } = plan;
    this.decide?.(false);
    await vscode.window.tabGroups.close(previewTabs());
    await this.show(TITLE + title, [...loadsPage(plan), ...changes]);
    const shown = this.shown;
    const agreed = await new Promise<boolean>((decide) => {
      this.decide = decide;
      void vscode.commands.executeCommand('setContext', 'memoryLens.previewing', true);
      const question = asPlainText([`${title}?`, ...remarksOn(plan)].join(' '));
      void vscode.window.showInformationMessage(question, 'Apply', 'Discard').then((answer) => {
        // A notification cannot be withdrawn, so it may outlive its preview.
        if (answer === 'Apply' && this.decide !== decide)
          void vscode.window.showInformationMessage('That preview is over.');
        else if (answer) decide(answer === 'Apply');
      });
    });
    if (shown !== this.shown) return false;
    this.decide = undefined;
    await vscode.commands.executeCommand('setContext', 'memoryLens.previewing', false);
    await vscode.window.tabGroups.close(previewTabs());
    return agreed;
  }

  /** For a sync that changes nothing. */
  async showLoads(plan: PlanReport): Promise<void> {
    for (const { path, after } of loadsPage(plan)) {
      const query = `loads.${this.texts.size}.${this.shown}`;
      this.texts.set(query, after ?? '');
      await vscode.window.showTextDocument(vscode.Uri.file(path).with({ scheme: SCHEME, query }));
    }
  }

  async show(title: string, changes: readonly FileText[]): Promise<void> {
    this.shown++;
    this.texts = new Map();
    const uriOf = (path: string, text: string | null, binary?: boolean): vscode.Uri => {
      const query = `${this.shown}.${this.texts.size}`;
      this.texts.set(
        query,
        binary && text
          ? 'This file is not UTF-8 text. Its bytes are not changed.'
          : (text ?? '').replace(/^\uFEFF/, ''),
      );
      return vscode.Uri.file(path).with({ scheme: SCHEME, query });
    };
    const pairs = withOrigins(changes).map(({ change: { path, after, binary }, origin }) => ({
      path,
      left: origin.before === null ? undefined : uriOf(origin.path, origin.before, binary),
      right: after === null ? undefined : uriOf(path, after, binary),
    }));
    const [only] = pairs;
    if (only && pairs.length === 1) {
      const { path, left = uriOf(path, null), right = uriOf(path, null) } = only;
      await vscode.commands.executeCommand(
        'vscode.diff',
        left,
        right,
        title.includes(basename(path)) ? title : `${title} (${basename(path)})`,
        { preview: false },
      );
    } else {
      await vscode.commands.executeCommand(
        'vscode.changes',
        title,
        pairs.map(({ left, right }) => [right ?? left, left, right]),
      );
      // Otherwise the next click on a file would replace it.
      await vscode.commands.executeCommand('workbench.action.keepEditor');
    }
  }
}

export function remarksOn({ notes, sync }: PlanReport): string[] {
  const findings = sync?.findings ?? [];
  const more = findings.length > 1 ? [`Problems has ${findings.length - 1} more.`] : [];
  return [...findings.slice(0, 1).map(({ message }) => message), ...more, ...notes];
}

/** What each agent loads before and after a sync, as one more file of the diff. */
function loadsPage({ sync, notes }: PlanReport): FileText[] {
  if (!sync?.loads.length) return [];
  const side = (when: 'before' | 'after'): string =>
    sync.loads.map((load) => `${load.name}: ${loadLines(load[when], load.due).join('\n  ')}\n`).join('');
  const remarks = [...new Set([...sync.findings.map(({ message }) => message), ...notes])].map(
    (remark) => `\n${remark}\n`,
  );
  return [{ path: '/What each agent loads.txt', before: side('before'), after: side('after') + remarks.join('') }];
}

// The API does not tell what a tab of several diffs holds, so a preview is known by its title.
function isPreview({ label, input }: vscode.Tab): boolean {
  return label.startsWith(TITLE) && !(input instanceof vscode.TabInputText || input instanceof vscode.TabInputWebview);
}

function previewTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(isPreview));
}
