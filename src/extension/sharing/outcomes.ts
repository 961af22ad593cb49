import { basename } from 'node:path';
import * as vscode from 'vscode';
import { counted } from '../../protocol/counted';
import { type SharingReport, sharingLines } from '../../protocol/sharing';
import type { Changes } from '../changes/changes';
import { type Buttons, inform, warn } from '../ui/notices';
import { shortPath, wrapped } from '../ui/words';
import { openFile } from '../ui/workbench';

/** The diff editor is slow with more. The page beside them counts them all. */
const MAX_DIFFS = 100;
const MAX_NAMED = 3;

/** Shows what would travel, and what would change here. */
export function confirm(changes: Changes, report: SharingReport): Promise<boolean> {
  const { title, notes, token } = report;
  const hidden = report.changes.length - MAX_DIFFS;
  const lines = [
    ...sharingLines(report, shortPath),
    '',
    ...notes.map(wrapped),
    ...(hidden > 0 ? [`${hidden} more files that come in are not shown.`] : []),
  ];
  const page = { path: '/What travels.txt', before: null, after: `${lines.join('\n').trimEnd()}\n` };
  const shown = [page, ...report.changes.slice(0, MAX_DIFFS)];
  const remarks = [trafficOf(report), ...heldBackIn(report)];
  return changes.previews.confirm({ title, changes: shown, notes: remarks, token, id: null });
}

export function tell(done: string, report: SharingReport, buttons: Buttons = {}): void {
  const { folders, notes } = report;
  const conflicts = folders.flatMap((folder) => folder.conflicts);
  const held = heldBackIn(report);
  const names = conflicts.map(({ path }) => basename(path));
  const message = [
    `${done} ${trafficOf(report)}`,
    ...(conflicts.length > 0
      ? [
          `Both sides changed ${names.slice(0, MAX_NAMED).join(', ')}${names.length > MAX_NAMED ? ' and more' : ''}, and both versions are kept.`,
        ]
      : []),
    ...held,
    ...notes.slice(0, MAX_NAMED),
  ].join(' ');
  const review = async (): Promise<void> => {
    for (const { path, copy } of conflicts.slice(0, 10)) {
      const file = vscode.Uri.file(path);
      if (!copy) await openFile(path, { preview: false });
      else
        await vscode.commands.executeCommand(
          'vscode.diff',
          vscode.Uri.file(copy),
          file,
          `${basename(path)}: other machine ↔ this one`,
          { preview: false },
        );
    }
  };
  const show = conflicts.length + held.length > 0 ? warn : inform;
  show(message, { ...(conflicts.length > 0 && { 'Review Conflicts': review }), ...buttons });
}

function heldBackIn({ folders }: SharingReport): string[] {
  const held = folders.flatMap(({ heldBack }) => heldBack.map(({ name, reason }) => `Held back: ${name} ${reason}.`));
  return held.length > MAX_NAMED ? [...held.slice(0, MAX_NAMED), `And ${held.length - MAX_NAMED} more.`] : held;
}

function trafficOf({ folders }: SharingReport): string {
  const parts = (['incoming', 'outgoing'] as const).flatMap((way) => {
    const files = folders.reduce((total, folder) => total + folder[way].length, 0);
    return files > 0 ? `${counted(files, 'file')} ${way === 'incoming' ? 'in' : 'out'}` : [];
  });
  const deleted = folders.flatMap((folder) => folder.deleted).length;
  return parts.length > 0
    ? `${[...parts, ...(deleted > 0 ? [`${deleted} deleted or moved here`] : [])].join(', ')}.`
    : 'No file differs.';
}
