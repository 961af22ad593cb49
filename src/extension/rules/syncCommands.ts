import * as vscode from 'vscode';
import type { AboutRules } from '../../protocol/rules';
import type { Changes } from '../changes/changes';
import type { Client } from '../client';
import type { Commands } from '../commands';
import type { StartFolders } from '../startFolders';
import { pickMany } from '../ui/prompts';
import type { Clicked } from '../views/clicks';
import { chooseList } from './lists';
import { agentChoice } from './ruleForm';
import type { RulesView } from './rulesView';

const MIRROR = 'mirror';

/** The commands that change agents' files. */
export function ruleSyncCommands(client: Client, view: RulesView, starts: StartFolders, changes: Changes): Commands {
  // An import for the global list looks at the open project too.
  const startOf = ({ global, start }: AboutRules): string => (global ? starts.any : start);
  const plain =
    (op: 'syncRules' | 'unsyncRules' | 'adoptRules', title: string, evenIfEmpty = false) =>
    async (clicked: Clicked) => {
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
    async chooseAgents(clicked: Clicked) {
      const { list, global, start } = (await chooseList(view, clicked, 'Choose Agents')) ?? {};
      if (!list) return;
      const items = [
        ...list.hosts.map((host) => agentChoice(host, host.chosen)),
        { value: '', label: '', kind: vscode.QuickPickItemKind.Separator },
        {
          value: MIRROR,
          label: "Mirror Claude Code's rule files",
          description: 'to the other agents',
          picked: list.mirror,
        },
      ];
      const ids = await pickMany('Choose Agents', items, { placeHolder: 'The agents that get the rules' });
      if (!ids) return;
      const [tools, drop] = [true, false].map((picked) =>
        list.hosts.map(({ id }) => id).filter((id) => ids.includes(id) === picked),
      );
      await changes.run({ op: 'syncRules', global, tools, drop, mirror: ids.includes(MIRROR) }, start);
    },
    importRules: (clicked: Clicked) => importing(clicked),
    async importRulesFromFile(clicked: Clicked) {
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

async function pickImports(
  client: Client,
  params: { start: string; global: boolean; files?: readonly string[] },
): Promise<string[] | undefined> {
  const answer = await client.read('Looking for rules…', 'memoryLens/importable', params);
  const choices = answer?.candidates.map(({ id, text, when, paths, listed, sources }) => ({
    value: id,
    label: text.replace(/\s+/g, ' '),
    description: [listed && 'in the list already', when, paths.join(', ')].filter(Boolean).join(' · '),
    detail: sources.map(({ label, line }) => `${label}:${line}`).join(', '),
  }));
  const options = { placeHolder: 'The rules to move into the list', none: 'There is nothing to import.' };
  return choices && pickMany('Import Rules', choices, { ...options, matchOnDetail: true });
}
