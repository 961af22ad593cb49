import * as vscode from 'vscode';
import { asPlainText } from '../../protocol/plainText';
import type { AboutRules } from '../../protocol/rules';
import type { Changes } from '../changes/changes';
import type { Client } from '../client';
import { type Clicked, chooseList, type RuleCommand } from './ruleCommands';
import type { RulesView } from './rulesView';

const MIRROR = 'mirror';

/** The commands that change agents' files. */
export function syncCommands(client: Client, view: RulesView, changes: Changes): Record<string, RuleCommand> {
  // An import for the global list looks at the open project too.
  const startOf = ({ global, start }: AboutRules): string => (global ? changes.start : start);
  const plain =
    (op: 'syncRules' | 'unsyncRules' | 'adoptRules', title: string, evenIfEmpty = false): RuleCommand =>
    async (clicked) => {
      const list = await chooseList(view, clicked, title);
      if (list) await changes.run({ op, global: list.global }, list.start, { evenIfEmpty });
    };
  const importing = async (clicked: Clicked, files?: readonly string[]): Promise<void> => {
    const list = await chooseList(view, clicked, 'Import Rules', () => true);
    const ids = list && (await pickImports(client, { start: startOf(list), global: list.global, files }));
    if (list && ids?.length) await changes.run({ op: 'importRules', global: list.global, files, ids }, startOf(list));
  };

  return {
    syncRules: plain('syncRules', 'Sync Rules'),
    previewRules: plain('syncRules', 'Preview Rule Sync', true),
    unsyncRules: plain('unsyncRules', 'Unsync Rules'),
    adoptRules: plain('adoptRules', 'Adopt Edits'),
    async chooseAgents(clicked) {
      const { list, global, start } = (await chooseList(view, clicked, 'Choose Agents')) ?? {};
      if (!list) return;
      const items = [
        ...list.hosts.map(({ id, name, chosen, found }) => ({
          id,
          label: name,
          description: found ? 'found' : undefined,
          picked: chosen,
        })),
        { id: '', label: '', kind: vscode.QuickPickItemKind.Separator },
        {
          id: MIRROR,
          label: "Mirror Claude Code's rule files",
          description: 'to the other agents',
          picked: list.mirror,
        },
      ];
      const options = {
        title: 'Choose Agents',
        placeHolder: 'The agents that get the rules',
        canPickMany: true,
      } as const;
      const ids = (await vscode.window.showQuickPick(items, options))?.map(({ id }) => id);
      if (!ids) return;
      const [tools, drop] = [true, false].map((picked) =>
        list.hosts.map(({ id }) => id).filter((id) => ids.includes(id) === picked),
      );
      await changes.run({ op: 'syncRules', global, tools, drop, mirror: ids.includes(MIRROR) }, start);
    },
    importRules: (clicked) => importing(clicked),
    async importRulesFromFile(clicked) {
      const files = await vscode.window.showOpenDialog({
        title: "Import Rules from Markdown or an Export of Aletheia's",
        canSelectMany: true,
      });
      if (files)
        await importing(
          clicked,
          files.map(({ fsPath }) => fsPath),
        );
    },
  };
}

/** The commands that only show, and so work in Restricted Mode. */
export function showCommands(view: RulesView): Record<string, RuleCommand> {
  const open = async (clicked: Clicked, title: string): Promise<boolean> => {
    const { list } = (await chooseList(view, clicked, title)) ?? {};
    if (list?.exists) await vscode.window.showTextDocument(vscode.Uri.file(list.path), { preview: false });
    else if (list) void vscode.window.showInformationMessage('This list has no rules yet. Add Rule… starts it.');
    return list?.exists ?? false;
  };
  return {
    openRules: (clicked) => open(clicked, 'Open Rule List'),
    async lintRules(clicked) {
      if (await open(clicked, 'Lint Rules')) await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
    },
  };
}

async function pickImports(
  client: Client,
  params: { start: string; global: boolean; files?: readonly string[] },
): Promise<string[] | undefined> {
  const answer = await client.ask('memoryLens/importable', params);
  if (!answer) return undefined;
  if ('refused' in answer) void vscode.window.showErrorMessage(asPlainText(answer.refused.message));
  else if (answer.candidates.length === 0) void vscode.window.showInformationMessage('There is nothing to import.');
  else {
    const items = answer.candidates.map(({ id, text, when, paths, listed, sources }) => ({
      id,
      label: text.replace(/\s+/g, ' '),
      description: [listed && 'in the list already', when, paths.join(', ')].filter(Boolean).join(' · '),
      detail: sources.map(({ label, line }) => `${label}:${line}`).join(', '),
    }));
    const options = {
      title: 'Import Rules',
      placeHolder: 'The rules to move into the list',
      canPickMany: true,
      matchOnDetail: true,
    } as const;
    return (await vscode.window.showQuickPick(items, options))?.map(({ id }) => id);
  }
  return undefined;
}
