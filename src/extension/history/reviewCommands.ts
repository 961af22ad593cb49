import { basename } from 'node:path';
import * as vscode from 'vscode';
import { authorOf, type ChangeSummary, localTime } from '../../protocol/history';
import { asLabel } from '../../protocol/plainText';
import type { Row } from '../../protocol/rows';
import { orTell } from '../answers';
import type { Changes } from '../changes/changes';
import { pickFrom } from '../changes/pickers';
import type { Client } from '../client';
import type { Diffs } from '../diffs';
import type { ChangesView } from './changesView';

/** A row of the view, the address of an open diff, or a change's id. From the palette there is none. */
type Given = { readonly row: Row } | vscode.Uri | string | undefined;

/** Show, Keep and Revert, by the names of their commands. */
export function reviewCommands(
  client: Client,
  changes: Changes,
  view: ChangesView,
  diffs: Diffs,
): Record<string, (given: Given) => Promise<unknown>> {
  const pick = async (title: string, onlyNew: boolean, placeHolder?: string): Promise<string | undefined> => {
    const { changes: all = [] } = (await client.ask('memoryLens/history', {})) ?? {};
    const items = all.filter((change) => change.new || !onlyNew).map(itemOf);
    if (items.length > 0) return pickFrom(title, items, placeHolder);
    void vscode.window.showInformationMessage(onlyNew ? 'No change is new.' : 'Nothing has changed yet.');
    return undefined;
  };
  const idsOf = async (given: Given, title: string): Promise<readonly string[]> => {
    if (typeof given === 'object' && 'row' in given) return given.row.changes ?? [];
    const id = typeof given === 'string' ? given : given?.fragment || (await pick(title, true));
    return id ? [id] : [];
  };
  const keep = async (ids: readonly string[]): Promise<void> => {
    if (ids.length === 0 || !changes.mayWrite() || !(await orTell(client.ask('memoryLens/keep', { ids })))) return;
    await Promise.all([view.update(), diffs.close(ids)]);
  };
  const revert = async (given: Given): Promise<void> => {
    const [id] = await idsOf(given, 'Revert Change');
    if (id && (await changes.run({ op: 'undo', id }, changes.start, { preview: false })))
      await Promise.all([view.update(), diffs.close([id])]);
  };
  const showChange = async (given: Given): Promise<void> => {
    const [id] = await idsOf(given, 'Show Change');
    const change = id && (await orTell(client.ask('memoryLens/change', { id })));
    if (change) await diffs.show(`${authorOf(change)}: ${change.title}`, change.files, { fragment: change.id });
  };
  return {
    showChange,
    keepChange: async (given) => keep(await idsOf(given, 'Keep Change')),
    keepAll: () => keep(view.ids),
    revertChange: revert,
    restoreDeleted: revert,
    async showHistory() {
      const id = await pick('History', false, 'Choose a change to preview its undo');
      if (id) await changes.run({ op: 'undo', id });
    },
  };
}

function itemOf(change: ChangeSummary): vscode.QuickPickItem & { value: string } {
  const { id, written, title, paths, undone, alerts } = change;
  const names = paths.slice(0, 10).map((path) => basename(path));
  return {
    label: asLabel(title),
    description: `${authorOf(change)} · ${localTime(written)}${undone ? ' · undone' : ''}`,
    detail: asLabel(alerts.join(' ') || names.join(', ')),
    value: id,
  };
}
