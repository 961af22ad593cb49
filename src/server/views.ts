import type { Connection } from 'vscode-languageserver/node';
import { choicesFor } from '../app/choices';
import { loadedText } from '../app/loadedText';
import { memoryFolderRows, projectsView } from '../app/rows/projectsView';
import { projectView } from '../app/rows/projectView';
import { importables } from '../app/rules/reports';
import { rulesRows } from '../app/rules/rows';
import { orRefusal, Refusal } from '../app/snapshot';
import type { Workspace } from '../app/workspace';
import type { Row } from '../protocol/rows';
import { answer } from './messages';

/** Claude Code reads the disk, so these answers use saved text. */
export function registerViews(connection: Connection, workspace: Workspace): void {
  const readsOf = (activeFile?: string): string[] => (activeFile ? [workspace.inModel(activeFile)] : []);
  const forEditor = (rows: readonly Row[]): Row[] =>
    rows.map((row) => ({
      ...row,
      target: row.target && { ...row.target, path: workspace.inEditor(row.target.path) },
      children: row.children && forEditor(row.children),
    }));

  answer(connection, 'memoryLens/project', ({ start, activeFile }) => {
    const view = projectView(workspace.saved, workspace.saved.context(start), readsOf(activeFile), 'full');
    return { ...view, rows: forEditor(view.rows) };
  });
  answer(connection, 'memoryLens/projects', () => projectsView(workspace.saved));
  answer(connection, 'memoryLens/memory', ({ memoryDir }) => memoryFolderRows(workspace.saved, memoryDir));
  answer(connection, 'memoryLens/loadedText', ({ start, activeFile }) =>
    loadedText(workspace.saved.context(start), readsOf(activeFile)),
  );
  answer(connection, 'memoryLens/choices', ({ start }) => choicesFor(workspace.saved.context(start)));
  answer(connection, 'memoryLens/rules', ({ starts }) => forEditor(rulesRows(workspace.saved, starts)));
  answer(connection, 'memoryLens/importable', ({ start, ...args }) => {
    const candidates = orRefusal(() => importables(workspace.lookAfresh(), start, args));
    return candidates instanceof Refusal
      ? { refused: { code: candidates.code, message: candidates.message } }
      : { candidates };
  });
  answer(connection, 'memoryLens/subfolders', ({ root }) =>
    workspace.saved.sources.walk(workspace.inModel(root)).folders.map((folder) => workspace.inEditor(folder)),
  );
}
