import type { Paths } from '../text/paths';
import { nestedAgentsFiles } from './agentsMd';
import { type Delivery, deliverAsHookOutput, deliverOnDemand } from './delivery';
import { type Launch, launchSlots } from './launch';
import { type Instruction, isScoped, Loader, type Trace } from './loader';
import { isOwnWorktree, twinOutside, wayIn } from './ownWorktrees';
import { inScope } from './rulePaths';
import type { Session } from './session';
import type { Reason } from './skips';
import { folderSlots, launchFolders, managedSlots, userSlots, withVeto } from './slots';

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
  const [sent, agentsSent] = [new Sent(session, start), new Sent(session, start)];

  return reads.flatMap((after) => {
    for (const record of [sent, agentsSent]) record.noteRead(after);
    if (!paths.isBelow(cwd, after)) return [];
    const folders = paths.chain(paths.dirname(after)).filter((folder) => paths.isBelow(cwd, folder));
    const worktree = folders.find((folder) => isOwnWorktree(paths, folder));
    const passed = worktree ? wayIn(paths, worktree) : [];
    const loader = new Loader(session, trace, OUTSIDE);
    const candidates = [
      ...personalRules(session, loader),
      ...folders.filter((folder) => !passed.includes(folder)).flatMap((folder) => nestedFiles(session, loader, folder)),
      ...launchRules(session, loader),
    ];
    const spellings = worktree ? [after, twinOutside(paths, worktree, after)] : [after];
    const due = candidates.filter(
      ({ rule }) => !rule?.scope || spellings.some((path) => inScope(world, rule.scope ?? [], rule.base, path)),
    );
    const agents = nestedAgentsFiles(session, trace, folders, start.files, start.agentsVeto);
    return [
      ...due.filter((file) => !sent.hasTwin(file) && sent.admit(file)).map((file) => deliverOnDemand(session, file)),
      ...deliverAsHookOutput(agents.filter((file) => agentsSent.admit(file))),
    ].map((delivery) => ({ ...delivery, after }));
  });
}

/** Every file that some Read could add, given the folders below the start folder that hold instruction files. */
export function findDeferred(session: Session, start: Launch, trace: Trace, folders: readonly string[]): Deferred[] {
  const rules = new Loader(session, trace, OUTSIDE);
  const defer = (files: readonly Instruction[], folder: string): Deferred[] =>
    files.map((file) => ({ file, folder, delivery: deliverOnDemand(session, file) }));
  const found = [
    ...defer([...personalRules(session, rules), ...launchRules(session, rules)], session.cwd),
    ...folders.flatMap((folder) => [
      ...defer(nestedFiles(session, new Loader(session, trace, OUTSIDE), folder), folder),
      ...nestedAgentsFiles(session, trace, [folder], start.files, start.agentsVeto).flatMap((file) =>
        deliverAsHookOutput([file]).map((delivery) => ({ file, folder, delivery })),
      ),
    ]),
  ];
  const listed = new Sent(session, start);
  return found.filter(({ file }) => listed.admit(file));
}

/** The files that the model has had, by reported path, with their text unless it Read them itself. */
class Sent {
  private readonly texts = new Map<string, string | undefined>();
  private readonly paths: Paths;

  constructor({ world }: Session, start: Launch) {
    this.paths = world.paths;
    for (const file of start.files) this.admit(file);
  }

  noteRead(path: string): void {
    if (!this.texts.has(this.paths.key(path))) this.texts.set(this.paths.key(path), undefined);
  }

  /** Whether the file lies in a worktree, and the main checkout's was sent with the same text. */
  hasTwin({ path, body }: Instruction): boolean {
    const { paths, texts } = this;
    const worktree = paths.chain(paths.dirname(path)).find((folder) => isOwnWorktree(paths, folder));
    return worktree !== undefined && texts.get(paths.key(twinOutside(paths, worktree, path))) === body.text;
  }

  /** Records a file, unless it was sent before. */
  admit({ path, body }: Instruction): boolean {
    const key = this.paths.key(path);
    if (this.texts.has(key)) return false;
    this.texts.set(key, body.text);
    return true;
  }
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
  const veto: Reason | undefined = isOwnWorktree(session.world.paths, folder) ? { code: 'worktree-top' } : undefined;
  const files = [...shared, local].flatMap((slot) => loader.load(withVeto(slot, veto)));
  const found = loader.load(withVeto(rules, veto));
  return [...files, ...found.filter((file) => !isScoped(file)), ...found.filter(isScoped)];
}
