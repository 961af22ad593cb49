import * as vscode from 'vscode';
import type { FileText, PlanReport } from '../../protocol/changes';
import { asPlainText } from '../../protocol/plainText';
import { loadLines } from '../../protocol/rules';
import { Diffs } from '../diffs';
import { Owner } from '../disposables';

const SCHEME = 'memory-lens-preview';
const TITLE = 'Preview: ';

/** Shows plans in the diff editor, and asks whether to apply them. */
export class Previews extends Owner {
  private readonly diffs = this.own(new Diffs(SCHEME));
  private shown = 0;
  private decide?: (apply: boolean) => void;

  constructor() {
    super();
    const { registerCommand } = vscode.commands;
    this.own(registerCommand('memoryLens.applyPreview', () => this.decide?.(true)));
    this.own(registerCommand('memoryLens.discardPreview', () => this.decide?.(false)));
    this.own(
      vscode.window.tabGroups.onDidChangeTabs(
        ({ closed }) => closed.some(isPreview) && previewTabs().length === 0 && this.decide?.(false),
      ),
    );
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
    for (const { path, after } of loadsPage(plan)) await vscode.window.showTextDocument(this.diffs.uriOf(path, after));
  }

  async show(title: string, changes: readonly FileText[]): Promise<void> {
    this.shown++;
    await this.diffs.show(title, changes, { stays: true });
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
