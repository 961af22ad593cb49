import type { ProjectsView, ProjectView, Row } from './rows';

export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export interface WorkspaceSetup {
  /** Each workspace folder, and the folder in it that Claude Code starts in. */
  readonly folders: readonly { readonly root: string; readonly start: string }[];
  /** Stands in for `CLAUDE_CONFIG_DIR`. */
  readonly configDir?: string;
}

interface StartParams {
  readonly start: string;
  readonly activeFile?: string;
}

/** What the extension asks of the server, beyond the Language Server Protocol. */
export interface Requests {
  'memoryLens/project': { params: StartParams; result: ProjectView };
  'memoryLens/projects': { params: object; result: ProjectsView };
  'memoryLens/memory': { params: { memoryDir: string }; result: readonly Row[] };
  'memoryLens/loadedText': { params: StartParams; result: string };
  /** The folders below `root` that have instructions of their own. */
  'memoryLens/subfolders': { params: { root: string }; result: readonly string[] };
}

export interface ClientNotifications {
  'memoryLens/setup': WorkspaceSetup;
}

export interface ServerNotifications {
  /** Something on disk has changed, so every answer may have. */
  'memoryLens/changed': object;
  /** The text of an open index that Claude never sees. */
  'memoryLens/cut': { uri: string; lost: Range | null };
}

export const SHOW_LOADED_COMMAND = 'memoryLens.showLoaded';
