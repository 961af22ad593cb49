import { basename } from 'node:path';
import * as vscode from 'vscode';
import { agrees } from '../ui/notices';

/** Offers to save those of these files that have unsaved changes. */
export async function saveAmong(paths: readonly string[]): Promise<'none' | 'saved' | 'declined'> {
  const documents = vscode.workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && paths.includes(uri.fsPath));
  if (documents.length === 0) return 'none';
  const names = documents.map(({ uri }) => basename(uri.fsPath)).join(', ');
  const message = `${names} ${documents.length === 1 ? 'has' : 'have'} unsaved changes.`;
  const detail = 'The change is made to the files on disk, which are what Claude Code reads.';
  if (!(await agrees(message, detail, 'Save and Continue'))) return 'declined';
  return (await Promise.all(documents.map((document) => document.save()))).every(Boolean) ? 'saved' : 'declined';
}
