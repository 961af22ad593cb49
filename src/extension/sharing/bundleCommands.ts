import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { localTime } from '../../protocol/history';
import { asLabel } from '../../protocol/plainText';
import type { SharingReport } from '../../protocol/sharing';
import type { Changes } from '../changes/changes';
import { askFolder, askText, pickFrom } from '../changes/pickers';
import type { Memlens } from './memlens';
import { confirm, shortPath, tell } from './outcomes';
import { askStatus } from './syncCommands';

const [EXPORT, IMPORT] = ['Export Memory', 'Import Memory'];
const FILTERS = { 'Encrypted bundle': ['age'] };
const HIDDEN = { password: true, ignoreFocusOut: true };

export function bundleCommands(changes: Changes, memlens: Memlens): Record<string, () => Promise<unknown>> {
  return {
    async exportMemory() {
      const flags = await chooseContents(memlens);
      const defaultUri = vscode.Uri.file(join(homedir(), `memory-${localTime(Date.now()).replace(/[ :]/g, '-')}.age`));
      const file = flags && (await vscode.window.showSaveDialog({ title: EXPORT, defaultUri, filters: FILTERS }));
      const passphrase =
        file && (await askText(EXPORT, 'A passphrase. Without it, nobody can open the bundle', HIDDEN));
      const validateInput = (text: string): string | undefined =>
        text === passphrase ? undefined : 'That is not the same yet.';
      if (!passphrase || !(await askText(EXPORT, 'The passphrase once more', { ...HIDDEN, validateInput }))) return;
      const report = await memlens.ask<SharingReport>(
        'Encrypting',
        ['export', file.fsPath, ...flags, '--write'],
        passphrase,
      );
      if (report) void tell(`Exported to ${shortPath(file.fsPath)}.`, report);
    },

    async importMemory() {
      const [file] =
        (await vscode.window.showOpenDialog({
          title: IMPORT,
          defaultUri: vscode.Uri.file(homedir()),
          filters: FILTERS,
        })) ?? [];
      const passphrase = file && (await askText(IMPORT, 'The passphrase of the bundle', HIDDEN));
      if (!passphrase) return;
      const args = ['import', file.fsPath];
      const ask = (...more: string[]): Promise<SharingReport | undefined> =>
        memlens.ask('Decrypting', [...args, ...more], passphrase);
      let preview = await ask();
      const homes = preview && (await chooseHomes(changes, preview));
      const unsaved = preview && homes && (await changes.saveAmong(preview.changes.map(({ path }) => path)));
      if (!homes || unsaved === 'declined') return;
      args.push(...homes);
      if (homes.length > 0 || unsaved === 'saved') preview = await ask();
      if (preview?.changes.length === 0) return void tell('Nothing is imported.', preview);
      const report = preview && (await confirm(changes, preview)) && (await ask('--write', '--expect', preview.token));
      const undo = (): unknown =>
        report && changes.run({ op: 'undo', id: report.ids[0] }, changes.start, { preview: false });
      if (report) void tell('Imported.', report, { Undo: undo });
    },
  };
}

async function chooseContents(memlens: Memlens): Promise<string[] | undefined> {
  const some = await pickFrom(EXPORT, [
    { label: 'Everything', description: 'personal memory and that of every project', value: false },
    { label: 'Choose…', value: true },
  ]);
  if (!some) return some === false ? [] : undefined;
  const { projects } = (await askStatus(memlens)) ?? {};
  const items = projects?.map(({ root }) => ({ label: asLabel(shortPath(root)), root }));
  const picked =
    items &&
    (await vscode.window.showQuickPick([{ label: 'Personal memory', root: '' }, ...items], {
      title: EXPORT,
      canPickMany: true,
    }));
  if (!picked?.length) return undefined;
  const flags = picked.flatMap(({ root }) => (root ? `--project=${root}` : []));
  return flags.length === 0 ? ['--no-projects'] : flags.length === picked.length ? [...flags, '--no-personal'] : flags;
}

/** For the bundle's projects that were not found here. */
async function chooseHomes(changes: Changes, { unmatched }: SharingReport): Promise<string[] | undefined> {
  if (unmatched.length === 0) return [];
  const picked = await vscode.window.showQuickPick(
    unmatched.map(({ name }) => ({ label: asLabel(name), name })),
    {
      title: IMPORT,
      placeHolder: 'These were not found here. Pick those that you want to give a folder',
      canPickMany: true,
    },
  );
  const flags: string[] = [];
  for (const { name } of picked ?? []) {
    const dir = await askFolder(`The folder of ${name}`, dirname(changes.start));
    if (!dir) return undefined;
    flags.push(`--into=${name}=${dir}`);
  }
  return picked && flags;
}
