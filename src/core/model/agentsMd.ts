import { approvalReason, type Instruction, Loader, type Trace, UNHEARD } from './loader';
import { type Session, withSources } from './session';
import type { Reason } from './skips';
import { folderSlots, launchFolders, userSlots, withVeto } from './slots';

const CLAUDE_NAMES = ['CLAUDE.md', 'CLAUDE.local.md'];

/** Why no AGENTS.md loads in this session, if none does. */
export function agentsVeto(session: Session, launched: readonly Instruction[]): Reason | undefined {
  const { paths } = session.world;
  if (session.agentsMode === 'claude-md')
    return { code: 'switched-off', subject: 'the settings of the AGENTS.md plugin' };
  if (session.agentsMode !== 'claude-md-or-agents-md') return undefined;
  const blocks = (file: Instruction): boolean =>
    isOfProject(file) &&
    !file.parent &&
    CLAUDE_NAMES.includes(paths.basename(file.path)) &&
    paths.contains(folderOf(session, file, launched), session.cwd);
  const blocker = launched.find(blocks) ?? claudeFiles(session, launchFolders(session))[0];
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
  const loader = separateLoader(session, trace);
  const result = [...launched];
  for (const slot of launchFolders(session).flatMap((folder) => folderSlots(session, folder).agents)) {
    const found = notAmong(session, trace, loader.load(withVeto(slot, veto)), launched);
    const folder = folderOf(session, slot, launched);
    const deeper = launched.find(
      (file) => isOfProject(file) && paths.isBelow(folder, folderOf(session, file, launched)),
    );
    result.splice(deeper ? result.indexOf(deeper) : result.length, 0, ...found);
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
  const loader = separateLoader(session, trace);
  const claude = veto ? [] : claudeFiles(session, folders);
  const found = folders.flatMap((folder) => {
    const { shared, local, agents } = folderSlots(session, folder);
    const own = claude.find((file) => !file.parent && [...shared, local].some(({ path }) => path === file.path));
    const shadow: Reason | undefined =
      own && session.agentsMode === 'claude-md-or-agents-md' ? { code: 'shadowed', subject: own.path } : undefined;
    // The AGENTS.md inside a `.claude` folder has had its turn with the folder around that.
    const isDotClaude = session.world.paths.basename(folder) === '.claude';
    return agents.slice(isDotClaude ? 1 : 0).flatMap((slot) => loader.load(withVeto(slot, veto ?? shadow)));
  });
  return notAmong(session, trace, found, [...launched, ...claude]);
}

/** AGENTS.md support makes passes of its own, which know nothing of the start but the user's CLAUDE.md. */
function separateLoader(session: Session, trace: Trace): Loader {
  const loader = new Loader(session, trace, approvalReason(session));
  loader.take(userSlots(session)[0].path);
  return loader;
}

/** The CLAUDE.md files as AGENTS.md support sees them: a CLAUDE.local.md counts whatever `--setting-sources` says. */
function claudeFiles(session: Session, folders: readonly string[]): Instruction[] {
  const loader = separateLoader(session, UNHEARD);
  return folders.flatMap((folder) => {
    const { shared, local } = folderSlots(withSources(session, 'local'), folder);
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
function folderOf(
  session: Session,
  file: Pick<Instruction, 'path' | 'parent'>,
  listed: readonly Instruction[],
): string {
  if (file.parent && listed.some((other) => other === file)) return folderOf(session, file.parent, listed);
  const { paths } = session.world;
  const dotClaude = paths.chain(file.path).findLast((path) => paths.basename(path) === '.claude');
  return paths.dirname(dotClaude ?? file.path);
}
