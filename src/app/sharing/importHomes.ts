import { findConfig } from '../../core/model/config';
import type { Memory } from '../../core/model/memory';
import { isFolder } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import type { BundleFolder } from '../../core/sharing/bundle';
import { evidenceOfMatch, type Identity, sharesHistory } from '../../core/sharing/identity';
import { PERSONAL } from '../../core/sharing/names';
import type { Snapshot } from '../snapshot';
import type { LocalProjects } from './projects';

/** Where one part of a bundle goes on this machine. */
export interface Home {
  readonly memory: Memory;
  readonly root?: string;
  readonly matchedBy?: string;
}

/** `chosen` is the project that the user has named. Undefined if only the user can tell. */
export function homeOf(
  snapshot: Snapshot,
  local: LocalProjects,
  folder: BundleFolder,
  chosen?: string,
): Home | undefined {
  const { world } = snapshot;
  const at = (dir: string, matchedBy: string): Home => {
    const root = local.rootOf(snapshot.requireFolder(dir));
    return { memory: local.memoryOf(root), root, matchedBy };
  };
  if (chosen) return at(chosen, 'your choice');
  if (folder.name === PERSONAL) return { memory: snapshot.personal };
  const { root, slug } = folder;
  const isHere =
    root !== undefined && world.paths.resolveWritten(world.env.home, root) === root && isFolder(world, root);
  const matches = local.matching(folder);
  const atOldPath = matches.filter((one) => one.root === root);
  const [match, other] = atOldPath.length > 0 ? atOldPath : matches;
  if (other) throw new Refusal('bad-input', `Both ${match?.root} and ${other.root} could be that project.`);
  if (match) return at(match.root, match.evidence);
  const evidence = isHere ? evidenceAtOldPath(local.identityOf(root), folder) : undefined;
  if (isHere && evidence) return at(root, evidence);
  const dir = slug && world.paths.join(findConfig(world).projectsDir, slug);
  if (isHere || !dir || !isFolder(world, dir)) return undefined;
  return {
    memory: snapshot.memory({ dir: world.paths.join(dir, 'memory'), owner: 'main' }),
    matchedBy: 'the name of its memory folder',
  };
}

/** Every clone of a starter has its first commit, so that counts only for a repository that has never had an origin. */
function evidenceAtOldPath(here: Identity, there: Identity): string | undefined {
  if (here.origin && there.origin) return evidenceOfMatch(here, there);
  if (!there.origin && !there.firstCommit) return 'its path';
  return !here.origin && !there.origin && sharesHistory(here, there) ? 'its path and its first commit' : undefined;
}
