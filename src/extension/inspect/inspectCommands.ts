import * as vscode from 'vscode';
import type { Client } from '../client';
import type { Commands } from '../commands';
import type { StartFolders } from '../startFolders';
import type { Diffs } from '../ui/diffs';
import { fail } from '../ui/notices';
import { type Choice, pickFolder } from '../ui/prompts';
import { activeFile } from '../ui/workbench';
import { type Clicked, startAbove } from '../views/clicks';
import { showComparison } from './comparison';
import type { ContextPanel } from './contextPanel';
import type { LoadedDocuments } from './loadedDocuments';
import { SearchPick } from './searchPick';

interface Pages {
  readonly loaded: LoadedDocuments;
  readonly context: ContextPanel;
  readonly comparison: Diffs;
}

/** The commands that show what loads. */
export function inspectCommands(client: Client, starts: StartFolders, pages: Pages): Commands {
  const withStart = (title: string, run: (start: string) => unknown) => async (given?: string | Clicked) => {
    const start = typeof given === 'string' ? given : (startAbove(given) ?? (await starts.ask(title)));
    if (start) await run(start);
  };
  return {
    showLoaded: withStart('Show What Claude Loads', (start) => pages.loaded.show({ start, activeFile: activeFile() })),
    showContext: withStart('Show Context Page', (start) => pages.context.show(start)),
    compare: withStart('Compare with Last Session', (start) => showComparison(client, pages.comparison, start)),
    search: () => new SearchPick(client).show(),
    async chooseStartFolder() {
      const choices = await folderChoices(client, starts);
      const question = 'The folder that you start Claude Code in';
      const path = choices && (await pickFolder('Choose Start Folder', choices, question, starts.any));
      if (path) await startIn(starts, vscode.Uri.file(path));
    },
    startHere: (uri: vscode.Uri) => startIn(starts, uri),
  };
}

async function startIn(starts: StartFolders, uri: vscode.Uri): Promise<void> {
  const { folder } = starts.holding(uri) ?? {};
  if (!folder) return fail('That folder is outside the workspace. Choose one inside it, or add it to the workspace.');
  await starts.choose(folder, uri.fsPath);
  await vscode.commands.executeCommand('memoryLens.thisProject.focus');
}

async function folderChoices(client: Client, starts: StartFolders): Promise<Choice<string>[] | undefined> {
  const choices: Choice<string>[] = [];
  for (const { folder, start } of starts.all()) {
    const root = folder.uri.fsPath;
    const subfolders = await client.read('Looking for folders…', 'memoryLens/subfolders', { root });
    if (!subfolders) return undefined;
    for (const value of new Set([root, start, ...subfolders])) {
      const label = value === root ? folder.name : vscode.workspace.asRelativePath(value, true);
      choices.push({ label, description: value === start ? 'current' : undefined, value });
    }
  }
  return choices;
}
