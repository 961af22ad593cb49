import { basename } from 'node:path';
import * as vscode from 'vscode';
import { authorOf, localTime, type PurgeRequest, type VersionSummary } from '../../protocol/history';
import type { Changes } from '../changes/changes';
import type { Client } from '../client';
import { type Commands, needingTrust } from '../commands';
import type { Diffs } from '../ui/diffs';
import { agrees, inform } from '../ui/notices';
import { askText, type Choice, pickOne } from '../ui/prompts';
import { activeFile } from '../ui/workbench';
import type { Clicked } from '../views/clicks';

type Given = Clicked | vscode.Uri;

const READING = 'Reading the history…';
const PURGE = 'Purge from History';

/** Show Versions and Purge. `diffs` is for the texts of versions, and `others` are closed by a purge too. */
export function fileCommands(client: Client, changes: Changes, diffs: Diffs, others: Diffs): Commands {
  return {
    async showVersions(given: Given) {
      const path = pathOf(given) ?? (await pickFile(client, 'Show Versions'));
      const report = path && (await client.read(READING, 'memoryLens/versions', { path }));
      if (!path || !report) return;
      const name = basename(path);
      const choices = report.versions.filter(({ bytes }) => bytes !== null).map(choiceOf);
      const id = await pickOne(`Versions of ${name}`, choices, {
        placeHolder: 'Choose one to see it beside the file as it is now',
        none: `The history has no version of ${name}.`,
      });
      const text = id && (await client.read(READING, 'memoryLens/version', { path, id }));
      if (text)
        await diffs.show(`${name}: version ${id} ↔ now`, [{ ...text, after: text.after ?? '' }], { fragment: id });
    },
    ...needingTrust({
      async restoreVersion({ fsPath: path, fragment: version }: vscode.Uri) {
        if (await changes.run({ op: 'restoreVersion', path, version }, undefined, { preview: false }))
          await diffs.close();
      },
      async purge(given: Given) {
        const path = pathOf(given);
        const request = path ? { path } : await askPurge(client);
        const plan = request && (await client.read(READING, 'memoryLens/purge', { request, write: false }));
        if (!request || !plan) return;
        if (plan.paths.length === 0)
          return inform(['The history has nothing of that to purge.', ...plan.notes].join(' '));
        if (!(await agrees(`${plan.title}?`, [...plan.notes, 'This cannot be undone.'].join(' '), 'Purge'))) return;
        if (!(await client.write('Purging…', 'memoryLens/purge', { request, write: true }))) return;
        await Promise.all([diffs.close(), others.close()]);
        inform(`Done: ${plan.title}.`);
      },
    }),
  };
}

/** Deleted files are among them. */
async function pickFile(client: Client, title: string): Promise<string | undefined> {
  const history = await client.read(READING, 'memoryLens/history', {});
  if (!history) return undefined;
  const paths = new Set([activeFile() ?? [], ...history.changes.map((change) => change.paths)].flat());
  const choices = [...paths].map((value) => ({ label: basename(value), description: value, value }));
  return pickOne(title, choices, { placeHolder: 'Choose a file', none: 'No file has changed yet.' });
}

async function askPurge(client: Client): Promise<PurgeRequest | undefined> {
  const what = await pickOne(PURGE, [
    { label: 'A file’s versions…', value: 'file' },
    { label: 'A secret that I type…', value: 'typed' },
    { label: 'Every secret that Memory Lens recognises', value: 'recognised' },
  ] as const);
  if (what === 'recognised') return { recognised: true };
  const answer =
    what && (await (what === 'file' ? pickFile(client, PURGE) : askText(PURGE, 'The secret', { password: true })));
  return answer ? (what === 'file' ? { path: answer } : { secret: answer }) : undefined;
}

function pathOf(given: Given): string | undefined {
  return given instanceof vscode.Uri ? given.fsPath : (given?.row?.changedFile ?? given?.row?.target?.path);
}

function choiceOf({ id, time, change, bytes }: VersionSummary): Choice<string> {
  return {
    label: localTime(change?.written ?? time),
    description: `${change ? `${authorOf(change)} · ${change.title}` : 'as it was found'} · ${bytes} bytes`,
    detail: change?.alerts.join(' ') || undefined,
    value: id,
  };
}
