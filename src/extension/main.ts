import * as vscode from 'vscode';
import { AllProjects } from './allProjects';
import { Changes } from './changes/changes';
import { dragAndDrop } from './changes/dragAndDrop';
import { registerChangeCommands } from './changes/repairCommands';
import { Client } from './client';
import { registerCommands } from './commands';
import { CutMarker } from './cutMarker';
import { Diffs } from './diffs';
import { ChangesView } from './history/changesView';
import { fileCommands } from './history/fileCommands';
import { reviewCommands } from './history/reviewCommands';
import { rowDecorations } from './rowItems';
import type { RowTree } from './rowTree';
import { RulesView } from './rules/rulesView';
import { showCommands } from './rules/syncCommands';
import { appCommands } from './sharing/appCommands';
import { bundleCommands } from './sharing/bundleCommands';
import { McpProvider } from './sharing/mcpProvider';
import { Memlens } from './sharing/memlens';
import { memorySyncCommands } from './sharing/syncCommands';
import { StartFolders } from './startFolders';
import { ThisProject } from './thisProject';

/** What the editor tests read rows through. */
export interface Api {
  readonly thisProject: RowTree;
  readonly allProjects: RowTree;
  readonly statusBar: vscode.StatusBarItem;
  readonly cutMarker: CutMarker;
  readonly mcpProvider: McpProvider;
}

let running: Client | undefined;

export function activate(context: vscode.ExtensionContext): Api {
  const starts = new StartFolders(context.workspaceState);
  const client = new Client(context.asAbsolutePath('dist/server.js'), starts);
  const changes = new Changes(client, starts);
  const dragging = dragAndDrop(changes);
  const thisProject = new ThisProject(client, starts, dragging);
  const allProjects = new AllProjects(client, dragging);
  const rules = new RulesView(client, starts);
  const cutMarker = new CutMarker(client);
  const news = new ChangesView(client);
  const [changeDiffs, versionDiffs] = [new Diffs('memory-lens-change'), new Diffs('memory-lens-version')];
  const commands = {
    ...showCommands(rules),
    ...reviewCommands(client, changes, news, changeDiffs),
    ...fileCommands(client, changes, versionDiffs, changeDiffs),
  };
  const memlens = new Memlens(context.asAbsolutePath('dist/memlens.js'), changes);
  const mcpProvider = new McpProvider(memlens.script, starts);
  const sharing = {
    ...appCommands(client, changes, memlens),
    ...memorySyncCommands(changes, memlens),
    ...bundleCommands(changes, memlens),
  };
  context.subscriptions.push(
    mcpProvider,
    ...Object.entries(sharing).map(([name, run]) =>
      vscode.commands.registerCommand(`memoryLens.${name}`, () => changes.mayWrite() && run()),
    ),
    starts,
    client,
    thisProject,
    allProjects,
    rules,
    cutMarker,
    news,
    changeDiffs,
    versionDiffs,
    changes,
    ...registerChangeCommands(client, changes, rules),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`memoryLens.${name}`, run)),
    vscode.window.registerFileDecorationProvider(rowDecorations),
    ...registerCommands(client, starts, context.extensionUri),
  );
  running = client;
  return {
    thisProject: thisProject.tree,
    allProjects: allProjects.tree,
    statusBar: thisProject.statusBar,
    cutMarker,
    mcpProvider,
  };
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
