import * as vscode from 'vscode';
import type { Outcome } from '../protocol/changes';
import { asPlainText } from '../protocol/plainText';

/** The answer, or undefined once the user has been told why there is none. */
export async function orTell<T extends object>(asked: Promise<Outcome<T> | undefined>): Promise<T | undefined> {
  const answer = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Memory Lens' },
    () => asked,
  );
  if (answer && !('refused' in answer)) return answer;
  const message = answer?.refused.message ?? 'That failed. The Memory Lens output channel has the cause.';
  void vscode.window.showErrorMessage(asPlainText(message));
  return undefined;
}
