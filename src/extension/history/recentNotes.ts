import * as vscode from 'vscode';
import { localTime } from '../../protocol/history';
import type { Pickers } from '../changes/pickers';
import type { Commands } from '../commands';
import type { StartFolders } from '../startFolders';
import { pickOne } from '../ui/prompts';
import { openFile } from '../ui/workbench';

const TITLE = 'Recent Notes';

/** For what Claude wrote before the history began, of which only the files' times tell. */
export function recentNotesCommand(starts: StartFolders, pick: Pickers): Commands {
  return {
    async showRecentNotes() {
      const start = await starts.ask(TITLE);
      const notes = start && (await pick.notes(start));
      if (!notes) return;
      const dated = await Promise.all(
        notes.map(async ({ label, about: { note = '' } }) => {
          const time = await vscode.workspace.fs.stat(vscode.Uri.file(note)).then(
            ({ mtime }) => mtime,
            () => undefined,
          );
          return time === undefined ? [] : { label, description: localTime(time), time, value: note };
        }),
      );
      const choices = dated.flat().sort((a, b) => b.time - a.time);
      const options = { placeHolder: 'Newest first', none: 'This project has no notes yet.', matchOnDescription: true };
      const note = await pickOne(TITLE, choices, options);
      if (note) await openFile(note);
    },
  };
}
