import { type Connection, MessageType, ShowMessageNotification } from 'vscode-languageserver/node';
import { renewProgram } from '../app/apps/program';
import { recover } from '../app/changes/changes';
import { EditorChanges } from '../app/changes/editorChanges';
import type { Workspace } from '../app/workspace';
import { asPlainText } from '../protocol/plainText';
import { answer } from './messages';

export function registerChanges(connection: Connection, workspace: Workspace): void {
  const changes = new EditorChanges(workspace);
  answer(connection, 'memoryLens/preview', (request) => changes.preview(request));
  answer(connection, 'memoryLens/apply', (request) => changes.apply(request));
}

export async function recoverAtStart(connection: Connection, workspace: Workspace): Promise<void> {
  if (workspace.trusted) renewProgram(workspace.saved).catch((error) => connection.console.error(String(error)));
  const messages = workspace.trusted ? await recover(workspace.saved).catch((error: Error) => [error.message]) : [];
  for (const message of messages) {
    await connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message: asPlainText(message),
    });
  }
}
