import type { Connection } from 'vscode-languageserver/node';
import { keep, purge } from '../app/history/actions';
import { catchUp } from '../app/history/recording';
import { changeReport, historyReport, versionsReport, versionText } from '../app/history/reports';
import { changesView } from '../app/history/rows';
import { outcomeIfTrusted, outcomeOf } from '../app/outcome';
import type { Workspace } from '../app/workspace';
import { answer } from './messages';

export function registerHistory(connection: Connection, workspace: Workspace): void {
  answer(connection, 'memoryLens/changes', () =>
    changesView(workspace.saved, workspace.starts, workspace.history.fault),
  );
  answer(connection, 'memoryLens/change', ({ id }) => outcomeOf(() => changeReport(workspace.saved, id)));
  answer(connection, 'memoryLens/history', async () => {
    await workspace.history.flush();
    return historyReport(workspace.saved);
  });
  answer(connection, 'memoryLens/versions', async ({ path }) => {
    await workspace.history.flush();
    return versionsReport(workspace.saved, path);
  });
  answer(connection, 'memoryLens/version', ({ path, id }) => outcomeOf(() => versionText(workspace.saved, path, id)));
  answer(connection, 'memoryLens/keep', ({ ids, undo }) =>
    outcomeIfTrusted(workspace, async () => ({ changes: await keep(workspace.saved, ids, { undo }) })),
  );
  answer(connection, 'memoryLens/purge', ({ request, write }) =>
    outcomeIfTrusted(workspace, async () => {
      const snapshot = workspace.lookAfresh();
      await catchUp(snapshot, workspace.starts);
      return purge(snapshot, request, write);
    }),
  );
}
