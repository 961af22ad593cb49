import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { counted } from '../../protocol/counted';
import { localTime } from '../../protocol/history';
import type { SharingReport } from '../../protocol/sharing';
import type { Changes } from '../changes/changes';
import { saveAmong } from '../changes/unsaved';
import type { Commands } from '../commands';
import type { StartFolders } from '../startFolders';
import { askText, pickFolder, pickMany, pickOne } from '../ui/prompts';
import { shortPath } from '../ui/words';
import type { Memlens } from './memlens';
import { confirm, detailsButton, tell } from './outcomes';
import { askStatus } from './syncCommands';

const [EXPORT, IMPORT] = ['Export Memory', 'Import Memory'];
const FILTERS = { 'Encrypted bundle': ['age'] };
const HIDDEN = { password: true, ignoreFocusOut: true };

export function bundleCommands(starts: StartFolders, changes: Changes, memlens: Memlens): Commands {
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
      // The bundle appears in one step at the end, so this can be cancelled.
      const report = await memlens.read<SharingReport>(
        'Encrypting the bundle…',
        ['export', file.fsPath, ...flags, '--write'],
        passphrase,
      );
      if (report) tell(`Exported to ${shortPath(file.fsPath)}.`, report, detailsButton(changes, report));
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
      const look = (): Promise<SharingReport | undefined> => memlens.read('Opening the bundle…', args, passphrase);
      let preview = await look();
      const homes = preview && (await chooseHomes(starts, preview));
      const unsaved = preview && homes && (await saveAmong(preview.changes.map(({ path }) => path)));
      if (!homes || unsaved === 'declined') return;
      args.push(...homes);
      if (homes.length > 0 || unsaved === 'saved') preview = await look();
      if (preview?.changes.length === 0) return tell('Nothing is imported.', preview, detailsButton(changes, preview));
      if (!preview || !(await confirm(changes, preview))) return;
      const expecting = [...args, '--expect', preview.token];
      const report = await memlens.write<SharingReport>('Importing memory…', expecting, passphrase);
      const left = preview.unmatched.length;
      const done = left > 0 ? `Imported, but for ${counted(left, 'project')} not found here.` : 'Imported.';
      if (report) tell(done, report, { ...detailsButton(changes, report), Undo: () => changes.undo(report.ids[0]) });
    },
  };
}

async function chooseContents(memlens: Memlens): Promise<string[] | undefined> {
  const some = await pickOne(EXPORT, [
    { label: 'Everything', description: 'the memory, rules and settings of every project, and your own', value: false },
    { label: 'Choose projects…', value: true },
  ]);
  if (!some) return some === false ? [] : undefined;
  const { projects } = (await askStatus(memlens)) ?? {};
  const choices = projects?.map(({ root }) => ({ label: shortPath(root), value: root }));
  const picked =
    choices &&
    (await pickMany(EXPORT, [
      { label: 'Personal memory', description: 'with your rules for everywhere and your settings', value: '' },
      ...choices,
    ]));
  if (!picked?.length) return undefined;
  const flags = picked.flatMap((root) => (root ? `--project=${root}` : []));
  return flags.length === 0 ? ['--no-projects'] : flags.length === picked.length ? [...flags, '--no-personal'] : flags;
}

/** For the bundle's projects that were not found here. */
async function chooseHomes(starts: StartFolders, { unmatched }: SharingReport): Promise<string[] | undefined> {
  if (unmatched.length === 0) return [];
  const choices = unmatched.map((part) => ({
    label: part.name,
    description: part.project ? `may be ${shortPath(part.project)}, which has the same first commit` : undefined,
    value: part,
  }));
  const placeHolder = 'Tick those to give a folder. The rest are left out';
  const picked = await pickMany(`${IMPORT}: Projects Not Found Here`, choices, { placeHolder, ignoreFocusOut: true });
  const flags: string[] = [];
  for (const { name, project } of picked ?? []) {
    const likely = project ? [{ label: shortPath(project), value: project }] : [];
    const hint = 'Projects from one starter have the same first commit too';
    const dir = await pickFolder(`The folder of ${name}`, likely, hint, dirname(starts.any));
    if (!dir) return undefined;
    flags.push(`--into=${name}=${dir}`);
  }
  return picked && flags;
}
