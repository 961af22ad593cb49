import * as vscode from 'vscode';
import type { Commands } from '../commands';
import { inform } from '../ui/notices';
import { openFile } from '../ui/workbench';
import type { Clicked } from '../views/clicks';
import { chooseList } from './lists';
import type { RulesView } from './rulesView';

/** These only show, and so work in Restricted Mode. */
export function openCommands(view: RulesView): Commands {
  const open = async (clicked: Clicked, title: string): Promise<boolean> => {
    const inRules = await chooseList(view, clicked, title);
    const list = inRules?.list;
    const add = (): unknown => vscode.commands.executeCommand('memoryLens.addRule', { row: { inRules } });
    if (list?.exists) await openFile(list.path, { preview: false });
    else if (list) inform('This list has no rules yet.', { 'Add Rule…': add });
    return list?.exists ?? false;
  };
  return {
    openRules: (clicked: Clicked) => open(clicked, 'Open Rule List'),
    async lintRules(clicked: Clicked) {
      if (await open(clicked, 'Lint Rules')) await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
    },
  };
}
