import * as vscode from 'vscode';
import { type AboutRules, choiceWords } from '../../protocol/rules';
import type { Changes } from '../changes/changes';
import type { Client } from '../client';
import type { Commands } from '../commands';
import type { StartFolders } from '../startFolders';
import { explain, inform } from '../ui/notices';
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
          label: 'Mirror rule files',
          detail: "Give each agent the other agents' rule files, in its own format",
          picked: list.mirror,
        },
      ];
      const ids = await pickMany('Choose Agents', items, { placeHolder: 'The agents that get the rules' });
      if (!ids) return;
      const [tools, drop] = [true, false].map((picked) =>
        list.hosts.map(({ id }) => id).filter((id) => ids.includes(id) === picked),
      );
      // Unify records a narrower kind of mirroring, which a tick that was left alone must not widen.
      const mirror = ids.includes(MIRROR) === list.mirror ? undefined : !list.mirror;
      await changes.run({ op: 'syncRules', global, tools, drop, mirror }, start);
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
  if (!answer) return undefined;
  if (answer.candidates.length === 0) return sayNothingToImport(answer.notes, params.global);
  const choices = choiceWords(answer.candidates).flatMap(({ id, group, text, details }) => [
    ...(group === undefined ? [] : [{ value: '', label: group, kind: vscode.QuickPickItemKind.Separator }]),
    { value: id, label: text, detail: details },
  ]);
  return pickMany('Import Rules', choices, {
    placeHolder: 'The rules to move into the list',
    matchOnDetail: true,
  });
}

function sayNothingToImport(notes: readonly string[], isGlobal: boolean): undefined {
  if (notes.length === 0) return inform('There is nothing to import.');
  const running = (name: string) => (): unknown => vscode.commands.executeCommand(`memoryLens.${name}`);
  return inform('There is nothing to import: the rules that were found are better left in their files.', {
    ...(isGlobal ? {} : { 'Unify Instructions': running('unifyInstructions') }),
    'Import from File…': running('importRulesFromFile'),
    'Show Why': () => explain('What Import leaves', notes),
  });
}
