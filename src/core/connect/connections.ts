import * as v from 'valibot';
import { dataDir } from '../model/ownData';
import type { World } from '../model/world';
import { Draft } from '../plan/draft';
import { orRefusal } from '../refusal';
import { readStored } from '../storedFile';
import { type App, appOf } from './apps';
import { type Entry, type Launch, PRIVATE, SERVER_NAME, unusable } from './entry';
import { hookCommand, launchOf, ownArguments } from './launcher';

const Connections = v.object({ format: v.literal(1), made: v.array(v.string()) });

export interface Access {
  readonly allProjects?: boolean;
  readonly readOnly?: boolean;
  /** Undefined leaves the session-start hook as it is. */
  readonly hook?: boolean;
}

export function connect(draft: Draft, app: App, { allProjects, readOnly, hook }: Access): void {
  const { world } = draft;
  const flags = {
    '--no-project': app.projectless,
    '--all-projects': allProjects,
    '--read-only': readOnly,
  };
  withRecord(draft, (made) => {
    for (const server of app.servers(world)) {
      const old = server.find(draft);
      if (old && !isOurs(world, server, old, made))
        throw unusable(server.path, `has a "${SERVER_NAME}" server that you registered yourself. Remove it first`);
      // What is not said stays, so that connecting again never widens what an app may do.
      const args = Object.entries(flags).flatMap(([flag, on]) => ((on ?? old?.args.includes(flag)) ? flag : []));
      server.put(draft, launchOf(world, ['mcp', ...args]), made);
      made.add(idOf(server));
    }
    const entry = app.hook?.(world);
    const wanted = hook ?? hasHook(world, app.id);
    const refusal = draft.attempt(() => {
      if (wanted) entry?.put(draft, hookCommand(world, app.id), made);
      else if (hook === false) entry?.remove(draft, made);
    });
    if (refusal) draft.note(`${app.name}'s hook stays as it is. ${refusal.why}`);
    else if (hook && !entry) draft.note(`${app.name} has no session-start hook.`);
    else if (hook && entry?.advice) draft.note(entry.advice);
  });
}

export function disconnect(draft: Draft, app: App): void {
  const { world } = draft;
  withRecord(draft, (made) => {
    if (hasHook(world, app.id)) app.hook?.(world)?.remove(draft, made);
    for (const server of app.servers(world)) {
      const old = server.find(draft);
      if (old && isOurs(world, server, old, made)) server.remove(draft, made);
      else if (old) draft.note(`${server.path} keeps the "${SERVER_NAME}" server that you registered yourself.`);
      made.delete(idOf(server));
    }
  });
}

export function hasHook(world: World, id: string): boolean {
  return typeof orRefusal(() => appOf(id).hook?.(world)?.find(new Draft(world))) === 'string';
}

/** Connect wrote this entry, whatever it has been changed to since. */
export function wasConnected(world: World, server: Entry<Launch>): boolean {
  return readRecord(world).has(idOf(server));
}

function isOurs(world: World, server: Entry<Launch>, launch: Launch, made: ReadonlySet<string>): boolean {
  return made.has(idOf(server)) || ownArguments(world, launch) !== undefined;
}

function idOf({ path }: Entry<Launch>): string {
  return `${path}@${SERVER_NAME}`;
}

function recordPath(world: World): string {
  return world.paths.join(dataDir(world), 'connections.json');
}

/** Without it, Disconnect leaves an empty key or file behind, and nothing worse. */
function readRecord(world: World): Set<string> {
  return new Set(readStored(world, recordPath(world), Connections, 'Mend or delete it')?.made);
}

function withRecord(draft: Draft, work: (made: Set<string>) => void): void {
  const [path, made] = [recordPath(draft.world), readRecord(draft.world)];
  work(made);
  if (made.size > 0)
    draft.writeWithMode(path, `${JSON.stringify({ format: 1, made: [...made].sort() }, undefined, 2)}\n`, PRIVATE);
  else if (draft.exists(path)) draft.remove(path);
}
