import { dirname } from 'node:path';
import type * as vscode from 'vscode';
import { authorOf, type ChangeSummary, localTime } from '../../protocol/history';
import type { Row } from '../../protocol/rows';
import type { Changes } from '../changes/changes';
import type { Client } from '../client';
import { type Commands, needingTrust } from '../commands';
import type { Diffs } from '../ui/diffs';
import { type Choice, pickOne } from '../ui/prompts';
import { shortPath } from '../ui/words';
import type { ChangesView } from './changesView';
import { READING } from './files';

/** A row of the view, the address of an open diff, or a change's id. From the palette there is none. */
type Given = { readonly row: Row } | vscode.Uri | string | undefined;

const MAX_FOLDERS = 3;

/** Show, Keep and Revert. */
export function reviewCommands(client: Client, changes: Changes, view: ChangesView, diffs: Diffs): Commands {
  const pick = async (title: string, onlyNew: boolean, placeHolder?: string): Promise<string | undefined> => {
    const history = await client.read(READING, 'memoryLens/history', {});
    const choices = history?.changes.filter((change) => change.new || !onlyNew).map(choiceOf);
    const none = onlyNew ? 'No change is new.' : 'Nothing has changed yet.';
    return choices && pickOne(title, choices, { placeHolder, none, matchOnDescription: true, matchOnDetail: true });
  };
  const idsOf = async (given: Given, title: string): Promise<readonly string[]> => {
    if (given && typeof given === 'object' && 'row' in given) return given.row.changes ?? [];
    const id = typeof given === 'string' ? given : given?.fragment || (await pick(title, true));
    return id ? [id] : [];
  };
  const keep = async (ids: readonly string[]): Promise<void> => {
    if (ids.length > 0 && (await client.write('Keeping…', 'memoryLens/keep', { ids })))
      await Promise.all([view.tree.update(), diffs.close(ids)]);
  };
  const revert = async (given: Given): Promise<void> => {
    const [id] = await idsOf(given, 'Revert Change');
    if (id && (await changes.undo(id))) await Promise.all([view.tree.update(), diffs.close([id])]);
  };
  return {
    async showChange(given: Given) {
      const [id] = await idsOf(given, 'Show Change');
      const change = id && (await client.read('Reading the change…', 'memoryLens/change', { id }));
      if (change) await diffs.show(`${authorOf(change)}: ${change.title}`, change.files, { fragment: change.id });
    },
    ...needingTrust({
      keepChange: async (given: Given) => keep(await idsOf(given, 'Keep Change')),
      keepAll: () => keep(view.ids),
      revertChange: revert,
      restoreDeleted: revert,
      async showHistory() {
        const id = await pick('History', false, 'Choose a change to preview its undo');
        if (id) await changes.run({ op: 'undo', id });
      },
    }),
  };
}

function choiceOf(change: ChangeSummary): Choice<string> {
  const { id, written, title, paths, undone, alerts } = change;
  // The title names the file, and every project has a MEMORY.md.
  const folders = new Set(paths.map((path) => shortPath(dirname(path))));
  return {
    label: title,
    description: `${authorOf(change)} · ${localTime(written)}${undone ? ' · undone' : ''}`,
    detail: [...alerts, [...folders].slice(0, MAX_FOLDERS).join(', ')].join(' '),
    value: id,
  };
}
