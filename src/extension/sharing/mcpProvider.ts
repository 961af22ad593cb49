import * as vscode from 'vscode';
import { version } from '../../../package.json';
import { Owner } from '../disposables';
import type { StartFolders } from '../startFolders';
import { commandVariables } from './memlens';

/** Offers the MCP server to the editor's own chat, once for each workspace folder. */
export class McpProvider extends Owner implements vscode.McpServerDefinitionProvider {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeMcpServerDefinitions = this.changed.event;

  constructor(
    private readonly script: string,
    private readonly starts: StartFolders,
  ) {
    super();
    // Editors that are built on VS Code may leave this API out.
    if (typeof vscode.lm?.registerMcpServerDefinitionProvider !== 'function') return;
    this.own(vscode.lm.registerMcpServerDefinitionProvider('memoryLens.mcp', this));
    this.own(starts.onDidChange(() => this.changed.fire()));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(() => this.changed.fire()));
    this.own(
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('memoryLens') && this.changed.fire(),
      ),
    );
  }

  provideMcpServerDefinitions(): vscode.McpStdioServerDefinition[] {
    const settings = vscode.workspace.getConfiguration('memoryLens.mcp');
    const flags = [
      ...(settings.get('allProjects') ? ['--all-projects'] : []),
      ...(settings.get('readOnly') || !vscode.workspace.isTrusted ? ['--read-only'] : []),
    ];
    const define = (label: string, ...place: string[]): vscode.McpStdioServerDefinition =>
      new vscode.McpStdioServerDefinition(
        label,
        process.execPath,
        [this.script, 'mcp', ...place, ...flags],
        commandVariables(),
        version,
      );
    const folders = this.starts.all();
    if (folders.length === 0) return [define('Memory Lens', '--no-project')];
    return folders.map(({ folder, start }) =>
      define(folders.length > 1 ? `Memory Lens (${folder.name})` : 'Memory Lens', '--project', start),
    );
  }
}
