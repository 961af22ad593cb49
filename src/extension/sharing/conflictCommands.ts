import { basename } from 'node:path';
import * as vscode from 'vscode';
import {
  type ConflictReport,
  type ConflictTarget,
  conflictWords,
  noteOfCopy,
  type SyncStatus,
  versionLabels,
} from '../../protocol/sharing';
import type { Changes } from '../changes/changes';
import type { Commands } from '../commands';
import { inform } from '../ui/notices';
import { pickOne } from '../ui/prompts';
import { shortPath } from '../ui/words';
import { openFile, setFlag } from '../ui/workbench';

const RESOLVE = 'Resolve Sync Conflict';

/** Follows the active tab for as long as a conflict is open in one. */
let tabWatch: vscode.Disposable | undefined;

export function conflictCommands(changes: Changes, askStatus: () => Promise<SyncStatus | undefined>): Commands {
  return {
    async resolveConflict(target: Partial<ConflictTarget> = {}) {
      const conflicts = (await askStatus())?.conflicts;
      const copy = conflicts && (target.copy ?? (await pickCopy(conflicts)));
      if (!copy) return;
      const path = target.note ?? noteOfCopy(copy) ?? copy;
      const ownLinesIn = conflicts.find((conflict) => conflict.copy === copy)?.ownLinesIn ?? null;
      if (await exists(path)) await reviewConflicts([{ path, copy, ownLinesIn }]);
      else inform(`${basename(path)} is gone. Rename ${basename(copy)}, or merge it into another note.`);
    },
    async finishConflict() {
      const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
      const sides = tab && conflictIn(tab);
      if (!sides) return inform(`Open the conflict first, with ${RESOLVE}.`);
      const note = await vscode.workspace.openTextDocument(sides.modified);
      if (note.isDirty && !(await note.save())) return;
      await vscode.window.tabGroups.close(tab);
      const merge = { op: 'merge', note: sides.original.fsPath, into: sides.modified.fsPath, keep: ['note'] } as const;
      await changes.run(merge, undefined, { preview: false });
    },
  };
}

/** Opens each copy beside its note, which is the side that can be edited. An index has both lines, and just opens. */
export async function reviewConflicts(conflicts: readonly ConflictReport[]): Promise<void> {
  for (const conflict of conflicts) {
    const { path, copy } = conflict;
    const labels = versionLabels(conflict);
    const title = `${basename(path)}: ${labels.copy} ↔ ${labels.note}`;
    const sides = [copy ?? path, path].map((file) => vscode.Uri.file(file));
    if (copy) await vscode.commands.executeCommand('vscode.diff', ...sides, title, { preview: false });
    else await openFile(path, { preview: false });
  }
  if (!conflicts.some(({ copy }) => copy)) return;
  followTabs();
  inform(
    'The right side is the note, and stays. To take lines from the left, choose Revert Block in the margin between the two, or edit the note. Then press Finish Resolving, which removes the copy.',
  );
}

export function exists(path: string): Thenable<boolean> {
  return vscode.workspace.fs.stat(vscode.Uri.file(path)).then(Boolean, () => false);
}

function pickCopy(conflicts: readonly ConflictReport[]): Promise<string | null | undefined> {
  const choices = conflicts.map((conflict) => ({
    label: basename(conflict.path),
    description: shortPath(conflict.path),
    detail: conflictWords(conflict),
    value: conflict.copy,
  }));
  return pickOne(RESOLVE, choices, { none: 'No sync conflict is open.' });
}

function conflictIn({ input }: vscode.Tab): vscode.TabInputTextDiff | undefined {
  const isConflict =
    input instanceof vscode.TabInputTextDiff &&
    input.original.scheme === 'file' &&
    noteOfCopy(input.original.fsPath) !== undefined;
  return isConflict ? input : undefined;
}

function followTabs(): void {
  const { tabGroups } = vscode.window;
  const update = (): void => {
    const { activeTab } = tabGroups.activeTabGroup;
    setFlag('resolving', activeTab !== undefined && conflictIn(activeTab) !== undefined);
    if (tabGroups.all.some(({ tabs }) => tabs.some(conflictIn))) return;
    tabWatch?.dispose();
    tabWatch = undefined;
  };
  tabWatch ??= vscode.Disposable.from(tabGroups.onDidChangeTabs(update), tabGroups.onDidChangeTabGroups(update));
  update();
}
