import { dirname, relative } from 'node:path';
import * as vscode from 'vscode';
import { DIRECTIONS, type Operation, type Operations } from '../../protocol/changes';
import type { RowEntry } from '../../protocol/rows';
import type { Changes } from './changes';
import {
  askFolder,
  askNoteFields,
  askPaths,
  askText,
  type Clicked,
  type Pickers,
  pickFrom,
  selectionIn,
} from './pickers';

/** Gathers input, and names an operation unless the user backs out. */
export type Gather = (clicked: Clicked) => Promise<Operation | undefined | '' | false>;

const PROMOTIONS: readonly (vscode.QuickPickItem & { value: Operations['promote']['to'] })[] = [
  { value: 'project', label: 'CLAUDE.md', description: 'this project, for the whole team' },
  { value: 'local', label: 'CLAUDE.local.md', description: 'this project, for you alone' },
  { value: 'rule', label: 'A rule', description: 'this project, for all files or some' },
  { value: 'user', label: 'Your CLAUDE.md', description: 'every project' },
  { value: 'user-rule', label: 'A rule of your own', description: 'every project, for all files or some' },
  { value: 'personal', label: 'Personal memory', description: 'every project and agent, as a note' },
];

export function noteCommands(changes: Changes, pick: Pickers): Record<string, Gather> {
  const entryOf = async (
    clicked: Clicked,
    title: string,
    fits: (entry: RowEntry) => boolean = () => true,
  ): Promise<RowEntry | undefined> =>
    (
      await pick.row(
        clicked,
        title,
        ({ kind, about }) => kind === 'entry' && about.entry !== undefined && fits(about.entry),
        'MEMORY.md has no such entry.',
      )
    )?.entry;
  const onNote =
    (op: 'archive' | 'delete', title: string): Gather =>
    async (clicked) => {
      const { note } = (await pick.note(clicked, title)) ?? {};
      return note && { op, note };
    };
  const transfer =
    (op: 'move' | 'copy', title: string): Gather =>
    async (clicked) => {
      const { note, memoryDir } = (await pick.note(clicked, title)) ?? {};
      if (!note) return undefined;
      const projects = (await pick.projects()).filter(({ about }) => about.memoryDir !== memoryDir && !about.stranded);
      const items = projects.map(({ label, description, about }) => ({ label, description, value: about.memoryDir }));
      const chosen = await pickFrom(
        title,
        [...items, { label: 'Another folder…', alwaysShow: true, value: '' }],
        'The project that gets the note',
      );
      const to = chosen === '' ? await askFolder(title, dirname(changes.start)) : chosen;
      return to && { op, note, to };
    };

  return {
    async newNote(clicked) {
      const fields = await askNoteFields('New Note');
      return fields && { op: 'newNote', memoryDir: clicked?.row?.about?.memoryDir, ...fields };
    },
    async newPersonalNote() {
      const fields = await askNoteFields('New Personal Note');
      return fields && { op: 'newNote', personal: true, ...fields };
    },
    async promoteToPersonal(clicked) {
      const { note } = (await pick.note(clicked, 'Promote Note to Personal Memory')) ?? {};
      return note && { op: 'promote', note, to: 'personal' };
    },
    async editHook(clicked) {
      const entry = await entryOf(clicked, 'Edit Hook', ({ hook }) => hook !== undefined);
      const hook =
        entry &&
        (await askText('Edit Hook', 'What the note holds, and when Claude should open it', { value: entry.hook }));
      return entry && hook && { op: 'editHook', entry: entry.address, hook };
    },
    async pin(clicked) {
      const entry = await entryOf(clicked, 'Pin Entry', ({ pinned }) => !pinned);
      return entry && { op: 'pin', entry: entry.address };
    },
    async unpin(clicked) {
      const entry = await entryOf(clicked, 'Unpin Entry', ({ pinned }) => pinned);
      return entry && { op: 'unpin', entry: entry.address };
    },
    async reorder(clicked) {
      const entry = await entryOf(clicked, 'Move Entry');
      const labels = { top: 'To the top', up: 'Up', down: 'Down', bottom: 'To the bottom' };
      const to =
        entry &&
        (await pickFrom(
          'Move Entry',
          DIRECTIONS.map((value) => ({ label: labels[value], value })),
        ));
      return entry && to && { op: 'reorder', entry: entry.address, to };
    },
    async renameNote(clicked) {
      const { note, memoryDir = '' } = (await pick.note(clicked, 'Rename Note')) ?? {};
      const value = relative(memoryDir, note ?? '');
      const name =
        note &&
        (await askText('Rename Note', 'The new file name. Links to the note follow', {
          value,
          valueSelection: [0, value.length - '.md'.length],
        }));
      return note && name && { op: 'rename', note, name };
    },
    async mergeNote(clicked) {
      const from = await pick.note(clicked, 'Merge Note');
      const into = from && (await pick.otherNote(from, 'Merge Into'))?.note;
      return from?.note && into && { op: 'merge', note: from.note, into };
    },
    archiveNote: onNote('archive', 'Archive Note'),
    deleteNote: onNote('delete', 'Delete Note'),
    async restoreNote(clicked) {
      const { note } =
        (await pick.row(
          clicked,
          'Restore Note',
          ({ kind }) => kind === 'archived',
          'No note is archived in this project.',
        )) ?? {};
      return note && { op: 'restore', note };
    },
    moveNote: transfer('move', 'Move Note to Project'),
    copyNote: transfer('copy', 'Copy Note to Project'),
    async promoteNote(clicked) {
      const { note } = (await pick.note(clicked, 'Promote Note')) ?? {};
      const to = note && (await pickFrom('Promote Note', PROMOTIONS, 'Where Claude is to get its text'));
      const paths = to?.endsWith('rule') ? await askPaths('Promote Note', false) : [];
      return note && to && paths && { op: 'promote', note, to, paths };
    },
    async extractNote() {
      const selection = selected();
      const fields = selection && (await askNoteFields('Extract to Note'));
      return selection && fields && { op: 'extractNote', selection, ...fields };
    },
    async extractRule() {
      const selection = selected();
      const title = selection && (await askText('Extract to Rule', 'The name of the rule'));
      const paths = title && (await askPaths('Extract to Rule', true));
      return selection && title && paths && { op: 'extractRule', selection, title, paths };
    },
  };
}

function selected(): Operations['extractRule']['selection'] | undefined {
  const { document, selection } = vscode.window.activeTextEditor ?? {};
  if (document?.uri.scheme !== 'file' || !selection || selection.isEmpty) {
    void vscode.window.showInformationMessage('Select the text to extract in a file first.');
    return undefined;
  }
  return selectionIn(document, selection);
}
