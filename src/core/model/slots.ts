import { managedDir } from './locations';
import type { Session } from './session';
import type { Reason } from './skips';

export type Kind = 'managed' | 'user' | 'project' | 'local' | 'auto';

/** A place where Claude Code looks for one file, or for a folder of rules. */
export interface Slot {
  readonly type: 'file' | 'rules';
  readonly path: string;
  readonly kind: Exclude<Kind, 'auto'>;
  /** The folder that `paths` patterns start from. */
  readonly base: string;
  /** Why nothing is taken from here. */
  readonly veto?: Reason;
}

export interface FolderSlots {
  readonly shared: readonly Slot[];
  readonly rules: Slot;
  readonly local: Slot;
  readonly agents: readonly Slot[];
}

export function managedSlots(session: Session): [file: Slot, rules: Slot] {
  const dir = managedDir(session.world);
  const slot = slotMaker(session, dir, session.cwd);
  return [slot('file', 'managed', 'CLAUDE.md'), slot('rules', 'managed', '.claude', 'rules')];
}

export function userSlots(session: Session): [file: Slot, rules: Slot] {
  const slot = slotMaker(session, session.config.dir, session.cwd);
  return [slot('file', 'user', 'CLAUDE.md'), slot('rules', 'user', 'rules')];
}

export function folderSlots(session: Session, folder: string): FolderSlots {
  const slot = slotMaker(session, folder, folder);
  return {
    shared: [slot('file', 'project', 'CLAUDE.md'), slot('file', 'project', '.claude', 'CLAUDE.md')],
    rules: slot('rules', 'project', '.claude', 'rules'),
    local: slot('file', 'local', 'CLAUDE.local.md'),
    agents: [slot('file', 'project', 'AGENTS.md'), slot('file', 'project', '.claude', 'AGENTS.md')],
  };
}

/** The folders that are read at start, outermost first. */
export function launchFolders({ world, cwd }: Session): string[] {
  return world.paths.chain(cwd);
}

export function withVeto(slot: Slot, veto: Reason | undefined): Slot {
  return { ...slot, veto: slot.veto ?? veto };
}

function slotMaker(
  session: Session,
  folder: string,
  base: string,
): (type: Slot['type'], kind: Slot['kind'], ...names: string[]) => Slot {
  return (type, kind, ...names) => {
    const path = names.reduce((parent, name) => session.world.paths.child(parent, name), folder);
    const veto = switchedOff(session, kind) ?? (kind === 'project' ? projectVeto(session, folder, path) : undefined);
    return { type, path, kind, base, veto };
  };
}

function switchedOff({ filesOffBy, flags }: Session, kind: Slot['kind']): Reason | undefined {
  if (filesOffBy) return { code: 'switched-off', subject: filesOffBy };
  if (kind === 'managed' || flags.sources.includes(kind)) return undefined;
  return { code: 'switched-off', subject: flags.restricted ? '--restricted' : '--setting-sources' };
}

function projectVeto(
  { world, cwd, config, gitRoot, projectRoot }: Session,
  folder: string,
  path: string,
): Reason | undefined {
  const { env, paths } = world;
  const aroundWorktree = gitRoot && paths.contains(projectRoot, folder) && paths.isBelow(folder, gitRoot);
  if (aroundWorktree) return { code: 'main-checkout' };
  if (!config.moved) return undefined;
  const usualConfig = paths.join(env.home, '.claude');
  const replaced =
    !paths.same(config.dir, usualConfig) && paths.isBelow(folder, cwd) && paths.contains(usualConfig, path);
  return replaced ? { code: 'switched-off', subject: 'CLAUDE_CONFIG_DIR' } : undefined;
}
