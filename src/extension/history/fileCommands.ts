import { basename } from 'node:path';
import * as vscode from 'vscode';
import { authorOf, localTime, type PurgeRequest, type VersionSummary } from '../../protocol/history';
import { asLabel, asPlainText } from '../../protocol/plainText';
import type { Row } from '../../protocol/rows';
import { orTell } from '../answers';
import type { Changes } from '../changes/changes';
import { askText, pickFrom } from '../changes/pickers';
import type { Client } from '../client';
import type { Diffs } from '../diffs';
import { activeFile } from '../startFolders';

type Given = { readonly row: Row } | vscode.Uri | undefined;

/** Show Versions and Purge, by the names of their commands. `diffs` is for the texts of versions. */
export function fileCommands(
  client: Client,
  changes: Changes,
  diffs: Diffs,
  others: Diffs,
): Record<string, (given: Given) => Promise<unknown>> {
  /** Deleted files are among them. */
  const pickFile = async (title: string): Promise<string | undefined> => {
    const { changes: all = [] } = (await client.ask('memoryLens/history', {})) ?? {};
    const paths = [...new Set([activeFile() ?? [], ...all.map((change) => change.paths)].flat())];
    const items = paths.map((value) => ({ label: asLabel(basename(value)), description: asLabel(value), value }));
    if (items.length > 0) return pickFrom(title, items, 'Choose a file');
    void vscode.window.showInformationMessage('No file has changed yet.');
    return undefined;
  };

  return {
    async showVersions(given) {
      const path = pathOf(given) ?? (await pickFile('Show Versions'));
      const { versions } = (path && (await client.ask('memoryLens/versions', { path }))) || {};
      if (!path || !versions) return;
      const name = basename(path);
      const items = versions.filter(({ bytes }) => bytes !== null).map(itemOf);
      if (items.length === 0)
        void vscode.window.showInformationMessage(asPlainText(`The history has no version of ${name}.`));
      const id =
        items.length > 0 &&
        (await pickFrom(`Versions of ${name}`, items, 'Choose one to see it beside the file as it is now'));
      const text = id && (await orTell(client.ask('memoryLens/version', { path, id })));
      if (text)
        await diffs.show(`${name}: version ${id} ↔ now`, [{ ...text, after: text.after ?? '' }], { fragment: id });
    },
    async restoreVersion(given) {
      if (!(given instanceof vscode.Uri)) return;
      const operation = { op: 'restoreVersion', path: given.fsPath, version: given.fragment } as const;
      if (await changes.run(operation, changes.start, { preview: false })) await diffs.close();
    },
    async purge(given) {
      if (!changes.mayWrite()) return;
      const request = await askPurge(pathOf(given), () => pickFile('Purge'));
      const plan = request && (await orTell(client.ask('memoryLens/purge', { request, write: false })));
      if (!request || !plan) return;
      const { showInformationMessage, showWarningMessage } = vscode.window;
      if (plan.paths.length === 0) {
        void showInformationMessage(
          asPlainText(['The history has nothing of that to purge.', ...plan.notes].join(' ')),
        );
        return;
      }
      const detail = [...plan.notes, 'This cannot be undone.'].join(' ');
      if (!(await showWarningMessage(`${plan.title}?`, { modal: true, detail }, 'Purge'))) return;
      if (!(await orTell(client.ask('memoryLens/purge', { request, write: true })))) return;
      await Promise.all([diffs.close(), others.close()]);
      void showInformationMessage(asPlainText(`Done: ${plan.title}.`));
    },
  };
}

async function askPurge(
  path: string | undefined,
  pickFile: () => Promise<string | undefined>,
): Promise<PurgeRequest | undefined> {
  if (path) return { path };
  const what = await pickFrom('Purge from History', [
    { label: 'A file’s versions…', value: 'file' },
    { label: 'A secret that I type…', value: 'typed' },
    { label: 'Every secret that Memory Lens recognises', value: 'recognised' },
  ] as const);
  if (what === 'recognised') return { recognised: true };
  const answer =
    what &&
    (what === 'file' ? await pickFile() : await askText('Purge from History', 'The secret', { password: true }));
  return answer ? (what === 'file' ? { path: answer } : { secret: answer }) : undefined;
}

function pathOf(given: Given): string | undefined {
  return given instanceof vscode.Uri ? given.fsPath : (given?.row.changedFile ?? given?.row.target?.path);
}

function itemOf({ id, time, change, bytes }: VersionSummary): vscode.QuickPickItem & { value: string } {
  return {
    label: localTime(change?.written ?? time),
    description: asLabel(`${change ? `${authorOf(change)} · ${change.title}` : 'as it was found'} · ${bytes} bytes`),
    detail: change?.alerts.length ? asLabel(change.alerts.join(' ')) : undefined,
    value: id,
  };
}
