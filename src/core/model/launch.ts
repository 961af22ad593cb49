import { agentsVeto, withAgentsFiles } from './agentsMd';
import { approvalReason, type Instruction, isScoped, Loader, type Trace } from './loader';
import { verbatim } from './markdown';
import { type Session, withSources } from './session';
import type { Reason } from './skips';
import { type FolderSlots, folderSlots, launchFolders, managedSlots, type Slot, userSlots, withVeto } from './slots';

export const MANAGED_SETTINGS_PATH = '<managed-settings>';

export interface Launch {
  /** In the order the model gets them. */
  readonly files: readonly Instruction[];
  /** Why no AGENTS.md loads in this session, if none does. */
  readonly agentsVeto?: Reason;
  /** Whether the start has already taken a file, even if only to find it empty or path-scoped. */
  took(path: string): boolean;
}

export function launch(session: Session, trace: Trace): Launch {
  const loader = new Loader(session, trace, approvalReason(session));
  const load = (slot: Slot): Instruction[] => loader.load(slot).filter((file) => !isScoped(file));
  const managedOnly: Reason | undefined =
    session.agentsMode === 'managed-only' ? { code: 'switched-off', subject: 'the managed-only mode' } : undefined;
  const [managedFile, managedRules] = managedSlots(session);
  const others = [
    ...userSlots(session),
    ...launchFolders(session).flatMap((folder) => inOrder(launchSlots(session, folder))),
    ...addedSlots(session),
  ];
  const files = [
    ...load(managedFile),
    ...managedSetting(session),
    ...load(managedRules),
    ...others.flatMap((slot) => load(withVeto(slot, managedOnly))),
  ];
  const veto = managedOnly ?? agentsVeto(session, files);
  return { files: withAgentsFiles(session, trace, files, veto), agentsVeto: veto, took: (path) => loader.has(path) };
}

/** A launch folder's rules need approval if `.claude` or `rules` is a link that leaves the start folder. */
export function launchSlots(session: Session, folder: string, outside = approvalReason(session)): FolderSlots {
  const { files, paths } = session.world;
  const slots = folderSlots(session, folder);
  const real = files.realPath(slots.rules.path);
  const leaves = !paths.same(real, slots.rules.path) && !paths.contains(session.cwd, real);
  return { ...slots, rules: withVeto(slots.rules, leaves ? outside : undefined) };
}

function inOrder({ shared, rules, local }: FolderSlots): Slot[] {
  return [...shared, rules, local];
}

function managedSetting({ settings, filesOffBy }: Session): Instruction[] {
  const text = settings.get(['claudeMd'], ['managed'])?.value;
  if (filesOffBy || typeof text !== 'string' || text.trim() === '') return [];
  return [{ path: MANAGED_SETTINGS_PATH, kind: 'managed', content: { text, validUtf8: true }, body: verbatim(text) }];
}

/** `--setting-sources` does not reach the shared files of an added folder. */
function addedSlots(session: Session): Slot[] {
  const { world, cwd, flags, settings } = session;
  const variable = 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD';
  const off: Reason | undefined = settings.switch(variable)
    ? undefined
    : { code: 'switched-off', subject: `the lack of ${variable}=1` };
  return flags.addDirs
    .flatMap((folder) => inOrder(folderSlots(withSources(session, 'project'), world.paths.resolve(cwd, folder))))
    .map((slot) => withVeto(slot, off));
}
