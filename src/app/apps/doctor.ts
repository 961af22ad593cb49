import { version } from '../../../package.json';
import { APPS, type App, isInstalled } from '../../core/connect/apps';
import { wasConnected } from '../../core/connect/connections';
import type { Entry, Launch } from '../../core/connect/entry';
import { hookCommand, launchOf, ownArguments } from '../../core/connect/launcher';
import { isProgramOutdated } from '../../core/connect/programCopy';
import { parseJson } from '../../core/model/jsonFile';
import { displayPath } from '../../core/model/locations';
import { valueAt } from '../../core/model/settings';
import type { World } from '../../core/model/world';
import { Draft } from '../../core/plan/draft';
import { orRefusal, Refusal } from '../../core/refusal';
import { count } from '../../core/text/figures';
import { maskIn } from '../../core/text/secrets';
import { tryProgram } from '../../host/tryProgram';
import type { DoctorReport, Examination } from '../../protocol/apps';
import { examineSync } from '../sharing/status';
import type { Snapshot } from '../snapshot';

type Finding = Pick<Examination, 'state' | 'detail'> & { readonly advice?: string };

const message = (fields: object): string => JSON.stringify({ jsonrpc: '2.0', ...fields });
const HANDSHAKE = [
  message({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'memlens doctor', version } },
  }),
  `${message({ method: 'notifications/initialized' })}\n${message({ id: 2, method: 'tools/list' })}`,
];

/** Starts what each app has registered. Only our own launcher is ever run, whatever a file says. */
export async function doctor(snapshot: Snapshot): Promise<DoctorReport> {
  const { world } = snapshot;
  const checks: Examination[] = [];
  for (const app of APPS) {
    const add = (part: Examination['part'], finding?: Finding): void => {
      if (!finding) return;
      const { state, detail, advice = null } = finding;
      checks.push({ app: app.id, name: app.name, part, state, detail: maskIn(detail), advice });
    };
    for (const server of app.servers(world)) add('server', await examineServer(world, app, server));
    add('hook', await examineHook(world, app));
  }
  return { checks: [...checks, ...examineSync(snapshot)] };
}

async function examineServer(world: World, app: App, server: Entry<Launch>): Promise<Finding | undefined> {
  const found = orRefusal(() => server.find(new Draft(world)));
  const [file, command] = [displayPath(world, server.path), `memlens connect ${app.id} --write`];
  const again = `Run: ${command}`;
  if (found instanceof Refusal) return { state: 'fails', detail: found.why };
  const was = orRefusal(() => wasConnected(world, server));
  if (was instanceof Refusal) return { state: 'fails', detail: was.why };
  if (!found && was) return { state: 'fails', detail: `The entry is gone from ${file}.`, advice: again };
  if (!found)
    return isInstalled(world, app) ? { state: 'off', detail: 'It is not connected.', advice: again } : undefined;
  const args = ownArguments(world, found);
  if (args?.[0] !== 'mcp') {
    const detail = `${file} starts ${found.command}, which Connect did not register, so it was not tried.`;
    return { state: was ? 'fails' : 'off', detail, advice: was ? again : `Remove that entry. Then run: ${command}` };
  }
  const trial = await tryProgram(found, HANDSHAKE);
  const tools = 'line' in trial && valueAt(parseJson(world, trial.line).values, ['result', 'tools']);
  if (!Array.isArray(tools)) {
    const cause = 'fault' in trial ? trial.fault : 'it listed no tools';
    return { state: 'fails', detail: `The server does not start: ${cause}.`, advice: again };
  }
  const detail = `${[count(tools.length, 'tool'), ...args.slice(1)].join(' ')}, registered in ${file}.`;
  return {
    state: 'works',
    detail,
    advice: isProgramOutdated(world, version) ? `Its copy is out of date. ${again}` : undefined,
  };
}

async function examineHook(world: World, app: App): Promise<Finding | undefined> {
  const hook = app.hook?.(world);
  const command = orRefusal(() => hook?.find(new Draft(world)));
  if (command instanceof Refusal) return { state: 'fails', detail: command.why };
  if (!hook || !command) return undefined;
  const [file, advice] = [displayPath(world, hook.path), `Run: memlens connect ${app.id} --hook --write`];
  if (command !== hookCommand(world, app.id))
    return { state: 'fails', detail: `The command in ${file} is not the one that Connect writes.`, advice };
  const trial = await tryProgram(launchOf(world, ['hook', app.id]), ['{}']);
  return 'fault' in trial
    ? { state: 'fails', detail: `The hook does not run: ${trial.fault}.`, advice }
    : { state: 'works', detail: `It answers, registered in ${file}.`, advice: hook.advice };
}
