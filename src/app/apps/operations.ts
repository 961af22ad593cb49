import { APPS, type App, appOf, isInstalled } from '../../core/connect/apps';
import { connect, disconnect, hasHook } from '../../core/connect/connections';
import type { Launch } from '../../core/connect/entry';
import { launcherPath } from '../../core/connect/launcher';
import { displayPath } from '../../core/model/locations';
import type { World } from '../../core/model/world';
import { Draft } from '../../core/plan/draft';
import { orRefusal, Refusal } from '../../core/refusal';
import { inWords } from '../../core/text/figures';
import type { AppChoice } from '../../protocol/apps';
import type { Scope, Table } from '../changes/scope';

export const APP_OPERATIONS = {
  connect(scope, { apps: ids, ...access }) {
    const { draft, snapshot } = scope;
    const { world } = snapshot;
    const apps = ids?.map(appOf) ?? APPS.filter((app) => isInstalled(world, app) || isConnected(world, app));
    if (apps.length === 0)
      throw new Refusal('bad-input', `No app was found here. Name one: ${APPS.map(({ id }) => id).join(', ')}.`);
    const done = forEach(scope, apps, ids !== undefined, (app) => connect(draft, app, access));
    if (draft.toPlan('').changes.length === 0 && done.length > 0) draft.note('That is registered already.');
    else if (done.length > 0) {
      const bin = displayPath(world, world.paths.dirname(launcherPath(world)));
      draft.note(`The server runs from a copy in ${bin}, which outlasts updates. An app sees it after a restart.`);
    }
    for (const { name } of done.filter((app) => app.projectless && !access.allProjects && !isConnected(world, app)))
      draft.note(`${name} works in no project, so it gets personal memory alone unless you allow it all projects.`);
    return { title: `Connect ${namesOf(done)}` };
  },
  disconnect(scope, { apps: ids }) {
    const { draft, snapshot } = scope;
    const apps = ids?.map(appOf) ?? APPS.filter((app) => isConnected(snapshot.world, app));
    return { title: `Disconnect ${namesOf(forEach(scope, apps, ids !== undefined, (app) => disconnect(draft, app)))}` };
  },
} satisfies Partial<Table>;

export function appChoices(world: World): AppChoice[] {
  return APPS.map((app) => {
    const args = launchesOf(world, app).flatMap((launch) => launch.args);
    return {
      id: app.id,
      name: app.name,
      installed: isInstalled(world, app),
      connected: isConnected(world, app),
      access: {
        hook: hasHook(world, app.id),
        allProjects: args.includes('--all-projects'),
        readOnly: args.includes('--read-only'),
      },
    };
  });
}

function launchesOf(world: World, app: App): Launch[] {
  const found = app.servers(world).map((server) => orRefusal(() => server.find(new Draft(world))));
  return found.flatMap((launch) => (launch && !(launch instanceof Refusal) ? launch : []));
}

function isConnected(world: World, app: App): boolean {
  return launchesOf(world, app).length > 0 || hasHook(world, app.id);
}

/** A broken file costs only its own app, unless the user has named the apps. */
function forEach(scope: Scope, apps: readonly App[], areNamed: boolean, work: (app: App) => void): App[] {
  const { draft } = scope;
  return [...new Set(apps)].filter((app) => {
    scope.trust([...app.servers(draft.world), app.hook?.(draft.world) ?? []].flat().map(({ path }) => path));
    const refusal = draft.attempt(() => work(app));
    if (refusal && areNamed) throw refusal;
    if (refusal) draft.note(`${app.name} is left out. ${refusal.why}`);
    return !refusal;
  });
}

function namesOf(apps: readonly App[]): string {
  return inWords(apps.map(({ name }) => name)) || 'apps';
}
