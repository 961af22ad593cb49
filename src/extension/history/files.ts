// Which file of the history a command means.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Client } from '../client';
import { pickOne } from '../ui/prompts';
import { shortPath } from '../ui/words';
import { activeFile } from '../ui/workbench';
import type { Clicked } from '../views/clicks';

export type Given = Clicked | vscode.Uri;

export const READING = 'Reading the history…';

/** Deleted files are among them. */
export async function pickFile(client: Client, title: string): Promise<string | undefined> {
  const history = await client.read(READING, 'memoryLens/history', {});
  if (!history) return undefined;
  const paths = new Set([activeFile() ?? [], ...history.changes.map((change) => change.paths)].flat());
  const choices = [...paths].map((value) => ({ label: basename(value), description: shortPath(value), value }));
  return pickOne(title, choices, { placeHolder: 'Choose a file', none: 'No file has changed yet.' });
}

export function pathOf(given: Given): string | undefined {
  return given instanceof vscode.Uri ? given.fsPath : (given?.row?.changedFile ?? given?.row?.target?.path);
}
