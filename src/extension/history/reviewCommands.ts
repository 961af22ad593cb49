import { dirname } from 'node:path';
import type * as vscode from 'vscode';
import { counted } from '../../protocol/counted';
import { authorOf, type ChangeSummary, keptText, localTime } from '../../protocol/history';
import type { Row } from '../../protocol/rows';
import type { Changes } from '../changes/changes';
import type { Client } from '../client';
import { type Commands, needingTrust } from '../commands';
import type { Diffs } from '../ui/diffs';
import { inform } from '../ui/notices';
import { type Choice, pickMany, pickOne } from '../ui/prompts';
import { shortPath } from '../ui/words';
import type { ChangesView } from './changesView';
import { READING } from './files';

interface OnRow {
  readonly row: Row;
}

/** A row of the view, the address of an open diff, or a change's id. From the palette there is none. */
type Given = OnRow | vscode.Uri | string | undefined;

const MAX_FOLDERS = 3;
const IN_LISTS = { matchOnDescription: true, matchOnDetail: true };

/** Show, Keep and Revert. */
export function reviewCommands(client: Client, changes: Changes, view: ChangesView, diffs: Diffs): Commands {
  const choices = async (wanted: (change: ChangeSummary) => boolean): Promise<Choice<string>[] | undefined> =>
    (await client.read(READING, 'memoryLens/history', {}))?.changes.filter(wanted).map(choiceOf);
  const pickNew = async (title: string): Promise<string | undefined> => {
    const list = await choices((change) => change.new);
    return list && pickOne(title, list, { none: 'No change is new.', ...IN_LISTS });
  };
  /** The editor passes the selected rows too, if the one that was clicked is among them. */
  const idsOf = async (title: string, given: Given, selected?: readonly OnRow[]): Promise<string[]> => {
    if (given && typeof given === 'object' && 'row' in given) {
      // A project's row stands for changes that may not be in sight, so it counts only if it is itself clicked.
      const rows = (selected ?? [given])
        .map(({ row }) => row)
        .filter((row) => row.kind !== 'changes' || given.row.kind === 'changes');
      return [...new Set(rows.flatMap((row) => row.changes ?? []))];
    }
    const id = typeof given === 'string' ? given : (given && diffs.fragmentOf(given)) || (await pickNew(title));
    return id ? [id] : [];
  };
  const mark = async (ids: readonly string[], undo = false): Promise<readonly ChangeSummary[] | undefined> => {
    const answer = await client.write(undo ? 'Undoing…' : 'Keeping…', 'memoryLens/keep', { ids, undo });
    if (answer) await Promise.all([view.tree.update(), diffs.close(ids)]);
    return answer?.changes;
  };
  const keepAndSay = async (ids: readonly string[], elsewhere: readonly string[] = []): Promise<void> => {
    const kept = await mark(ids);
    if (!kept) return;
    const those = kept.length > 0 ? 'Keep Those Too' : 'Keep Those';
    inform(keptText(kept, elsewhere.length), {
      ...(kept.length > 0 && {
        Undo: () =>
          mark(
            kept.map(({ id }) => id),
            true,
          ),
      }),
      ...(elsewhere.length > 0 && { [those]: () => keepAndSay(elsewhere) }),
    });
  };
  const revert = async (ids: readonly string[] = []): Promise<void> => {
    if (ids.length > 0 && (await changes.run({ op: 'undo', ids }, undefined, { preview: false })))
      await Promise.all([view.tree.update(), diffs.close(ids)]);
  };
  const pickDeleted = async (): Promise<string[] | undefined> => {
    const list = await choices(
      ({ deleted, undone, undoes, author }) => !!deleted && !undone && !undoes && author !== 'git',
    );
    const placeHolder = `Choose among ${counted(list?.length ?? 0, 'deletion')}`;
    return list && pickMany('Restore Deleted Notes', list, { placeHolder, none: 'Nothing was deleted.', ...IN_LISTS });
  };
  return {
    async showChange(given: Given) {
      const [id] = await idsOf('Show Change', given);
      const change = id && (await client.read('Reading the change…', 'memoryLens/change', { id }));
      if (!change) return;
      if (change.files.length === 0) inform(change.alerts.join(' '));
      else await diffs.show(`${authorOf(change)} · ${change.title}`, change.files, { fragment: change.id });
    },
    ...needingTrust({
      async keepChange(given: Given, selected?: readonly OnRow[]) {
        const ids = await idsOf('Keep Change', given, selected);
        // A single row goes before the user's eyes.
        if (ids.length > 1) await keepAndSay(ids);
        else if (ids.length === 1) await mark(ids);
      },
      keepAll: () => keepAndSay(view.shown, view.elsewhere),
      revertChange: async (given: Given, selected?: readonly OnRow[]) =>
        revert(await idsOf('Revert Change', given, selected)),
      restoreDeleted: async (given: Given, selected?: readonly OnRow[]) =>
        revert(await idsOf('Restore', given, selected)),
      restoreDeletedNotes: async () => revert(await pickDeleted()),
      async showHistory() {
        const list = await choices(() => true);
        const options = { placeHolder: 'Choose a change to preview its undo', none: 'Nothing has changed yet.' };
        const id = list && (await pickOne('History', list, { ...options, ...IN_LISTS }));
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
