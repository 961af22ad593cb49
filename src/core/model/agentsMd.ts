import { approvalReason, type Instruction, Loader, type Trace } from './loader';
import type { Session } from './session';
import type { Reason } from './skips';
import { folderSlots, launchFolders, withVeto } from './slots';

const CLAUDE_NAMES = ['CLAUDE.md', 'CLAUDE.local.md'];
const UNHEARD: Trace = { read: () => {}, skip: () => {} };

/** Why no AGENTS.md loads in this session, if none does. */
export function agentsVeto(session: Session, launched: readonly Instruction[]): Reason | undefined {
  const { paths } = session.world;
  if (session.agentsMode === 'claude-md')
    return { code: 'switched-off', subject: 'the settings of the AGENTS.md plugin' };
  if (session.agentsMode !== 'claude-md-or-agents-md') return undefined;
  const userFile = paths.join(session.config.dir, 'CLAUDE.md');
  const blocker =
    launched.find((file) => isOfProject(file) && !file.parent && CLAUDE_NAMES.includes(paths.basename(file.path))) ??
    claudeFiles(session, launchFolders(session)).find((file) => !file.parent && !paths.same(file.path, userFile));
  return blocker && { code: 'shadowed', subject: blocker.path };
}

/** Puts each launch folder's AGENTS.md files before the first project file that belongs to a deeper folder. */
export function withAgentsFiles(
  session: Session,
  trace: Trace,
  launched: readonly Instruction[],
  veto: Reason | undefined,
): Instruction[] {
  const { paths } = session.world;
  const loader = new Loader(session, trace, approvalReason(session));
  const result = [...launched];
  for (const folder of launchFolders(session)) {
    const found = folderSlots(session, folder).agents.flatMap((slot) => loader.load(withVeto(slot, veto)));
    const deeper = result.findIndex((file) => isOfProject(file) && paths.isBelow(folder, folderOf(session, file)));
    result.splice(deeper < 0 ? result.length : deeper, 0, ...notAmong(session, trace, found, launched));
  }
  return result;
}

/** The AGENTS.md files, with their imports, of folders below the start folder. */
export function nestedAgentsFiles(
  session: Session,
  trace: Trace,
  folders: readonly string[],
  launched: readonly Instruction[],
  veto: Reason | undefined,
): Instruction[] {
  const loader = new Loader(session, trace, approvalReason(session));
  const claude = veto ? [] : claudeFiles(session, folders);
  const found = folders.flatMap((folder) => {
    const { shared, local, agents } = folderSlots(session, folder);
    const own = claude.find((file) => !file.parent && [...shared, local].some(({ path }) => path === file.path));
    const shadow: Reason | undefined =
      own && session.agentsMode === 'claude-md-or-agents-md' ? { code: 'shadowed', subject: own.path } : undefined;
    return agents.flatMap((slot) => loader.load(withVeto(slot, veto ?? shadow)));
  });
  return notAmong(session, trace, found, [...launched, ...claude]);
}

/** A look of its own at the CLAUDE.md files, blind to what the start has already taken under another role. */
function claudeFiles(session: Session, folders: readonly string[]): Instruction[] {
  const loader = new Loader(session, UNHEARD, approvalReason(session));
  return folders.flatMap((folder) => {
    const { shared, local } = folderSlots(session, folder);
    return [...shared, local].flatMap((slot) => loader.load(slot));
  });
}

function notAmong(
  session: Session,
  trace: Trace,
  found: readonly Instruction[],
  loaded: readonly Instruction[],
): Instruction[] {
  return found.filter((file) => {
    if (loaded.some(({ path }) => session.world.paths.same(path, file.path))) return false;
    const twin = loaded.find((other) => isOfProject(other) && other.body.text.trim() === file.body.text.trim());
    if (twin) trace.skip({ path: file.path, code: 'same-text', subject: twin.path, parent: file.parent?.path });
    return !twin;
  });
}

function isOfProject({ kind }: Instruction): boolean {
  return kind === 'project' || kind === 'local';
}

/** An import belongs where its importer does, and a file in `.claude` to the folder around that. */
function folderOf(session: Session, file: Instruction): string {
  if (file.parent) return folderOf(session, file.parent);
  const { paths } = session.world;
  const dotClaude = paths.chain(file.path).findLast((path) => paths.basename(path) === '.claude');
  return paths.dirname(dotClaude ?? file.path);
}
