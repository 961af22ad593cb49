import { nestedAgentsFiles } from './agentsMd';
import { type Delivery, deliverAsHookOutput, deliverOnDemand } from './delivery';
import { type Launch, launchSlots } from './launch';
import { type Instruction, isScoped, Loader, type Trace } from './loader';
import { inScope } from './rulePaths';
import type { Session } from './session';
import type { Reason } from './skips';
import { folderSlots, launchFolders, managedSlots, userSlots } from './slots';

const OUTSIDE: Reason = { code: 'outside-on-demand' };

/** A file that loads later. A path-scoped rule waits for a file in its scope, the rest for any file in `folder`. */
export interface Deferred {
  readonly file: Instruction;
  readonly folder: string;
  /** What the model would get. */
  readonly delivery: Delivery;
}

export interface Triggered extends Delivery {
  /** The file whose Read added it. */
  readonly after: string;
}

/** What is added as the model Reads `reads`, one after the other. */
export function afterReads(session: Session, start: Launch, trace: Trace, reads: readonly string[]): Triggered[] {
  const { world, cwd } = session;
  const { paths } = world;
  // AGENTS.md files come by another route, which keeps its own record of what was sent.
  const [sent, agentsSent] = [launchedPaths(session, start), launchedPaths(session, start)];
  const unsent = (files: readonly Instruction[], record: Set<string>): Instruction[] =>
    files.filter(({ path }) => !record.has(paths.key(path)) && record.add(paths.key(path)));

  return reads.flatMap((after) => {
    for (const record of [sent, agentsSent]) record.add(paths.key(after));
    if (!paths.isBelow(cwd, after)) return [];
    const folders = paths.chain(paths.dirname(after)).filter((folder) => paths.isBelow(cwd, folder));
    const loader = new Loader(session, trace, OUTSIDE);
    const candidates = [
      ...personalRules(session, loader),
      ...folders.flatMap((folder) => nestedFiles(session, loader, folder)),
      ...launchRules(session, loader),
    ];
    const due = candidates.filter(({ rule }) => !rule?.scope || inScope(world, rule.scope, rule.base, after));
    const agents = nestedAgentsFiles(session, trace, folders, start.files, start.agentsVeto);
    return [
      ...unsent(due, sent).map((file) => deliverOnDemand(session, file)),
      ...deliverAsHookOutput(unsent(agents, agentsSent)),
    ].map((delivery) => ({ ...delivery, after }));
  });
}

/** Every file that some Read could add, given the folders below the start folder that hold instruction files. */
export function findDeferred(session: Session, start: Launch, trace: Trace, folders: readonly string[]): Deferred[] {
  const { world, cwd } = session;
  const rules = new Loader(session, trace, OUTSIDE);
  const defer = (files: readonly Instruction[], folder: string): Deferred[] =>
    files.map((file) => ({ file, folder, delivery: deliverOnDemand(session, file) }));
  const found = [
    ...defer([...personalRules(session, rules), ...launchRules(session, rules)], cwd),
    ...folders.flatMap((folder) => [
      ...defer(nestedFiles(session, new Loader(session, trace, OUTSIDE), folder), folder),
      ...nestedAgentsFiles(session, trace, [folder], start.files, start.agentsVeto).flatMap((file) =>
        deliverAsHookOutput([file]).map((delivery) => ({ file, folder, delivery })),
      ),
    ]),
  ];
  const listed = launchedPaths(session, start);
  return found.filter(({ file }) => !listed.has(world.paths.key(file.path)) && listed.add(world.paths.key(file.path)));
}

function launchedPaths({ world }: Session, start: Launch): Set<string> {
  return new Set(start.files.map(({ path }) => world.paths.key(path)));
}

function personalRules(session: Session, loader: Loader): Instruction[] {
  return [managedSlots(session), userSlots(session)].flatMap(([, rules]) => loader.load(rules)).filter(isScoped);
}

function launchRules(session: Session, loader: Loader): Instruction[] {
  return launchFolders(session)
    .flatMap((folder) => loader.load(launchSlots(session, folder, OUTSIDE).rules))
    .filter(isScoped);
}

function nestedFiles(session: Session, loader: Loader, folder: string): Instruction[] {
  const { shared, local, rules } = folderSlots(session, folder);
  const files = [...shared, local].flatMap((slot) => loader.load(slot));
  const found = loader.load(rules);
  return [...files, ...found.filter((file) => !isScoped(file)), ...found.filter(isScoped)];
}
