import type { Access, AppChoice, DoctorReport } from '../../protocol/apps';
import type { Changes } from '../changes/changes';
import type { Client } from '../client';
import type { Commands } from '../commands';
import { type Choice, pickMany, pickOne } from '../ui/prompts';
import type { Memlens } from './memlens';

const ICONS = { works: 'pass', fails: 'error', off: 'circle-large-outline' };
const ACCESS: readonly Choice<keyof Access>[] = [
  { value: 'hook', label: 'Give memory at the start', description: 'a session-start hook, where the app has one' },
  {
    value: 'allProjects',
    label: 'Allow all projects',
    description: 'otherwise only the current one and personal memory',
  },
  { value: 'readOnly', label: 'Read only', description: 'otherwise they can save, and each change shows in Changes' },
];

export function appCommands(client: Client, changes: Changes, memlens: Memlens): Commands {
  const allApps = (): Promise<readonly AppChoice[] | undefined> => client.read('Finding apps…', 'memoryLens/apps', {});
  return {
    async connect() {
      const offered = (await allApps())?.filter(({ id }) => id !== 'vscode');
      const apps =
        offered && (await pickApps('Connect Apps', offered, ({ installed, connected }) => installed && !connected));
      if (!apps?.length) return;
      const choices = ACCESS.map((item) => ({ ...item, picked: apps.some(({ access }) => access[item.value]) }));
      const chosen = await pickMany('Connect Apps', choices, { placeHolder: 'Options, if you want any' });
      if (!chosen) return;
      // An option that is left as it was stays as each app has it.
      const changed = choices.filter(
        ({ value, picked }) =>
          chosen.includes(value) !== picked || (picked && apps.some(({ connected }) => !connected)),
      );
      const access = Object.fromEntries(changed.map(({ value }) => [value, chosen.includes(value)]));
      await changes.run({ op: 'connect', apps: apps.map(({ id }) => id), ...access });
    },
    async disconnect() {
      const connected = (await allApps())?.filter((app) => app.connected);
      const apps = connected && (await pickApps('Disconnect Apps', connected, () => connected.length === 1));
      if (apps?.length) await changes.run({ op: 'disconnect', apps: apps.map(({ id }) => id) });
    },
    async doctor() {
      const report = await memlens.read<DoctorReport>('Checking each connection…', ['doctor']);
      const choices = report?.checks.map(({ app, name, part, state, detail, advice }) => {
        const mends = advice?.includes(`memlens connect ${app}`) === true;
        return {
          icon: ICONS[state],
          label: `${name}${part === 'hook' ? ', hook' : ''}`,
          description: mends ? `select to ${state === 'off' ? 'connect' : 'repair'}` : state,
          detail: [detail, !mends && part !== 'sync' && advice].filter(Boolean).join(' '),
          value: mends ? app : undefined,
        };
      });
      const app = choices && (await pickOne('Check Connections', choices, { none: 'No other app was found here.' }));
      if (app) await changes.run({ op: 'connect', apps: [app] });
    },
  };
}

function pickApps(
  title: string,
  apps: readonly AppChoice[],
  isPicked: (app: AppChoice) => boolean,
): Promise<AppChoice[] | undefined> {
  const choices = apps
    .toSorted((a, b) => Number(b.installed) - Number(a.installed))
    .map((app) => ({
      label: app.name,
      description: app.connected ? 'connected' : app.installed ? undefined : 'not found here',
      picked: isPicked(app),
      value: app,
    }));
  const options = { placeHolder: 'Tick the apps. This editor’s chat has memory already', none: 'No app is connected.' };
  return pickMany(title, choices, options);
}
