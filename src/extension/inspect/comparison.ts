import * as vscode from 'vscode';
import { localTime } from '../protocol/history';
import { asLabel } from '../protocol/plainText';
import { type ComparedFile, VERDICTS } from '../protocol/transcripts';
import { orTell } from './answers';
import { pickFrom } from './changes/pickers';
import type { Client } from './client';
import type { Diffs } from './diffs';

const ICONS = { different: 'error', edited: 'edit', same: 'pass' } as const;

/** Compare with Last Session: a list of the files, differences first, each of which opens as a diff. */
export async function showComparison(client: Client, diffs: Diffs, start: string): Promise<void> {
  const report = await orTell(client.ask('memoryLens/compare', { start }));
  if (!report) return;
  const { time, version, summary, advice, files } = report;
  if (advice || files.length === 0) void vscode.window.showInformationMessage(advice ?? summary);
  if (files.length === 0) return;
  const order = ({ verdict }: ComparedFile): number => Object.keys(ICONS).indexOf(verdict);
  const items = files
    .toSorted((a, b) => order(a) - order(b))
    .map((value) => ({
      label: `$(${ICONS[value.verdict]}) ${asLabel(value.label)}`,
      description: `${VERDICTS[value.verdict]}${value.when === 'start' ? '' : ' · on demand'}`,
      detail: asLabel(value.reason) || undefined,
      value,
    }));
  const title = `Last session: ${localTime(time)}${version ? `, Claude Code ${version}` : ''}`;
  const file = await pickFrom(title, items, summary);
  if (file)
    await diffs.show('Loaded then ↔ predicted now', [{ path: file.path, before: file.loaded, after: file.predicted }]);
}
