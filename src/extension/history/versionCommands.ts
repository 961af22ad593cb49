import { basename } from 'node:path';
import type * as vscode from 'vscode';
import { authorOf, localTime, type VersionSummary } from '../../protocol/history';
import type { Changes } from '../changes/changes';
import type { Client } from '../client';
import { type Commands, needingTrust } from '../commands';
import type { Diffs } from '../ui/diffs';
import { type Choice, pickOne } from '../ui/prompts';
import { type Given, pathOf, pickFile, READING } from './files';

export function versionCommands(client: Client, changes: Changes, diffs: Diffs): Commands {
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
    }),
  };
}

function choiceOf({ id, time, change, bytes }: VersionSummary): Choice<string> {
  return {
    label: localTime(change?.written ?? time),
    description: `${change ? `${authorOf(change)} · ${change.title}` : 'as it was found'} · ${bytes} bytes`,
    detail: change?.alerts.join(' ') || undefined,
    value: id,
  };
}
