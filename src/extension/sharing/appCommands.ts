import * as vscode from 'vscode';
import type { Access, AppChoice, DoctorReport } from '../../protocol/apps';
import { asLabel } from '../../protocol/plainText';
import type { Changes } from '../changes/changes';
import type { Client } from '../client';
import type { Memlens } from './memlens';

const ICONS = { works: 'pass', fails: 'error', off: 'circle-large-outline' };
const ACCESS: readonly (vscode.QuickPickItem & { key: keyof Access })[] = [
  { key: 'hook', label: 'Give memory at the start', description: 'a session-start hook, where the app has one' },
  {
    key: 'allProjects',
    label: 'Allow all projects',
    description: 'otherwise only the current one and personal memory',
  },
  { key: 'readOnly', label: 'Read only', description: 'otherwise they can save, and each change shows in Changes' },
];

export function appCommands(
  client: Client,
  changes: Changes,
  memlens: Memlens,
): Record<string, () => Promise<unknown>> {
  const allApps = async (): Promise<readonly AppChoice[]> => (await client.ask('memoryLens/apps', {})) ?? [];
  return {
    async connect() {
      const offered = (await allApps()).filter(({ id }) => id !== 'vscode');
      const apps = await pickApps('Connect Apps', offered, ({ installed, connected }) => installed && !connected);
      if (!apps?.length) return;
      const items = ACCESS.map((item) => ({ ...item, picked: apps.some(({ access }) => access[item.key]) }));
      const options = { title: 'Connect Apps', placeHolder: 'Options, if you want any', canPickMany: true } as const;
      const chosen = await vscode.window.showQuickPick(items, options);
      // An option that is left as it was stays as each app has it.
      const changed = items.filter(
        (item) => chosen?.includes(item) !== item.picked || (item.picked && apps.some(({ connected }) => !connected)),
      );
      const access = Object.fromEntries(changed.map((item) => [item.key, chosen?.includes(item)]));
      if (chosen) await changes.run({ op: 'connect', apps: apps.map(({ id }) => id), ...access });
    },
    async disconnect() {
      const connected = (await allApps()).filter((app) => app.connected);
      if (connected.length === 0) return void vscode.window.showInformationMessage('No app is connected.');
      const apps = await pickApps('Disconnect Apps', connected, () => connected.length === 1);
      if (apps?.length) await changes.run({ op: 'disconnect', apps: apps.map(({ id }) => id) });
    },
    async doctor() {
      const report = await memlens.ask<DoctorReport>('Starting what is registered', ['doctor']);
      if (report?.checks.length === 0) return void vscode.window.showInformationMessage('No other app was found here.');
      const items = (report?.checks ?? []).map(({ app, name, part, state, detail, advice }) => {
        const mends = advice?.includes(`memlens connect ${app}`) === true;
        return {
          label: `$(${ICONS[state]}) ${name}${part === 'hook' ? ', hook' : ''}`,
          description: mends ? `select to ${state === 'off' ? 'connect' : 'repair'}` : state,
          detail: asLabel([detail, !mends && part !== 'sync' && advice].filter(Boolean).join(' ')),
          app: mends ? app : undefined,
        };
      });
      const chosen = report && (await vscode.window.showQuickPick(items, { title: 'Check Connections' }));
      if (chosen?.app) await changes.run({ op: 'connect', apps: [chosen.app] });
    },
  };
}

async function pickApps(
  title: string,
  apps: readonly AppChoice[],
  isPicked: (app: AppChoice) => boolean,
): Promise<AppChoice[] | undefined> {
  const items = apps
    .toSorted((a, b) => Number(b.installed) - Number(a.installed))
    .map((app) => ({
      label: app.name,
      description: app.connected ? 'connected' : app.installed ? undefined : 'not found here',
      picked: isPicked(app),
      app,
    }));
  const options = { title, placeHolder: 'The chat of this editor needs no connecting', canPickMany: true } as const;
  return (await vscode.window.showQuickPick(items, options))?.map(({ app }) => app);
}
