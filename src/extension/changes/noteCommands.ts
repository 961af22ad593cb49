import { basename, dirname, relative } from 'node:path';
import * as vscode from 'vscode';
import type { Operations } from '../../protocol/changes';
import { type ConflictTarget, noteOfCopy, RESOLVE_COMMAND } from '../../protocol/sharing';
import type { Commands } from '../commands';
import { exists } from '../sharing/conflictCommands';
import type { StartFolders } from '../startFolders';
import { inform } from '../ui/notices';
import { askText, type Choice, pickFolder, pickOne } from '../ui/prompts';
import type { Clicked } from '../views/clicks';
import type { Changes } from './changes';
import { askNoteFields, askPaths, type Gather, selectionIn } from './forms';
import type { Meant, Pickers } from './pickers';

const PROMOTIONS: readonly Choice<Operations['promote']['to']>[] = [
  { value: 'project', label: 'CLAUDE.md', description: 'this project, for the whole team' },
  { value: 'local', label: 'CLAUDE.local.md', description: 'this project, for you alone' },
  { value: 'rule', label: 'A rule', description: 'this project, for all files or some' },
  { value: 'user', label: 'Your CLAUDE.md', description: 'every project' },
  { value: 'user-rule', label: 'A rule of your own', description: 'every project, for all files or some' },
  { value: 'personal', label: 'Personal memory', description: 'every project and agent, as a note' },
];

export function noteCommands(starts: StartFolders, changes: Changes, pick: Pickers): Commands {
  const run = async (gathered: ReturnType<Gather<never>>, start?: string): Promise<void> => {
    const operation = await gathered;
    if (operation) await changes.run(operation, start);
  };
  const onNote = (title: string, gather: Gather<Meant & { note: string }>) => async (clicked: Clicked) => {
    const meant = await pick.note(clicked, title);
    if (meant?.note) await run(gather({ ...meant, note: meant.note }, title), meant.start);
  };
  const onSelection = (title: string, gather: Gather<Operations['extractRule']['selection']>) => async () => {
    const { document, selection } = vscode.window.activeTextEditor ?? {};
    if (document?.uri.scheme !== 'file' || !selection || selection.isEmpty)
      return inform('Select the text to extract in a file first.');
    await run(gather(selectionIn(document, selection), title), starts.any);
  };
  const transfer = (op: 'move' | 'copy', title: string) =>
    onNote(title, async ({ note, memoryDir, start }) => {
      const choices = (await pick.projects())
        ?.filter(({ about }) => about.memoryDir !== memoryDir && !about.stranded)
        .map(({ label, description, about }) => ({ label, description, value: about.memoryDir }));
      const to = choices && (await pickFolder(title, choices, 'The project that gets the note', dirname(start)));
      return to && { op, note, to };
    });

  return {
    async newNote(clicked: Clicked) {
      const start = await pick.start(clicked, 'New Note');
      const memoryDir = clicked?.row?.about?.memoryDir;
      // It is written with no preview, so the form says where, unless the user has just clicked the place.
      const fields = start && (await askNoteFields(memoryDir ? 'New Note' : `New Note in ${basename(start)}`));
      if (fields) await run({ op: 'newNote', memoryDir, ...fields }, start);
    },
    async newPersonalNote() {
      const fields = await askNoteFields('New Personal Note');
      if (fields) await run({ op: 'newNote', personal: true, ...fields });
    },
    renameNote: onNote('Rename Note', async ({ note, memoryDir }, title) => {
      const value = relative(memoryDir, note);
      const options: vscode.InputBoxOptions = { value, valueSelection: [0, value.length - '.md'.length] };
      const name = await askText(title, 'The new file name. Links to the note follow', options);
      return name && { op: 'rename', note, name };
    }),
    mergeNote: onNote('Merge Note', async (from) => {
      const original = noteOfCopy(from.note);
      const into = original && (await exists(original)) ? original : (await pick.otherNote(from, 'Merge Into'))?.note;
      if (!into || !original) return into && { op: 'merge', note: from.note, into };
      await vscode.commands.executeCommand(RESOLVE_COMMAND, { copy: from.note, note: into } satisfies ConflictTarget);
      return undefined;
    }),
    archiveNote: onNote('Archive Note', ({ note }) => ({ op: 'archive', note })),
    deleteNote: onNote('Delete Note', ({ note }) => ({ op: 'delete', note })),
    async restoreNote(clicked: Clicked) {
      const none = 'No note is archived in this project.';
      const meant = await pick.row(clicked, 'Restore Note', ({ kind }) => kind === 'archived', none);
      if (meant?.note) await run({ op: 'restore', note: meant.note }, meant.start);
    },
    moveNote: transfer('move', 'Move Note to Project'),
    copyNote: transfer('copy', 'Copy Note to Project'),
    promoteNote: onNote('Promote Note', async ({ note }, title) => {
      const to = await pickOne(title, PROMOTIONS, { placeHolder: 'Where Claude is to get its text' });
      const paths = to?.endsWith('rule') ? await askPaths(title, true) : [];
      return to && paths && { op: 'promote', note, to, paths };
    }),
    promoteToPersonal: onNote('Promote Note to Personal Memory', ({ note }) => ({
      op: 'promote',
      note,
      to: 'personal',
    })),
    extractNote: onSelection('Extract to Note', async (selection, title) => {
      const fields = await askNoteFields(title);
      return fields && { op: 'extractNote', selection, ...fields };
    }),
    extractRule: onSelection('Extract to Rule', async (selection, title) => {
      const name = await askText(title, 'The name of the rule');
      const paths = name && (await askPaths(title, false));
      return name && paths && { op: 'extractRule', selection, title: name, paths };
    }),
  };
}
