import type { MemoryChoice } from '../model/autoMemory';
import { findCheckout } from '../model/locations';
import { OWN_SCOPES } from '../model/settings';
import { realOf, type World } from '../model/world';
import type { Guard } from '../plan/draft';
import { NOTHING_WRITTEN, orRefusal, Refusal } from '../refusal';
import { foreignMemoryDir, isApproved } from './approvals';

/** A cloned repository's settings and symlinks can name any file of the user's. This keeps them from steering a write. */
export function guardFor(contexts: readonly MemoryChoice[], ownFolders: readonly string[]): Guard {
  return (path) => {
    for (const context of contexts) {
      const dir = foreignMemoryDir(context);
      if (!dir || !context.world.paths.contains(dir, path) || isApproved(context)) continue;
      throw new Refusal(
        'needs-approval',
        `${context.autoMemory.chosenIn?.path} puts this project's memory in ${dir}, outside the project. Nothing is written there until you approve it.`,
      );
    }
    const [first] = contexts;
    if (!first) return;
    const { world } = first;
    const chosen = contexts.filter(
      (context) => foreignMemoryDir(context) || OWN_SCOPES.includes(context.autoMemory.chosenIn?.scope ?? 'project'),
    );
    const own = [...ownFolders, first.session.config.dir, ...chosen.map(({ autoMemory }) => autoMemory.dir)];
    // A plugin is a clone inside the user's own folder.
    const isClone = world.paths.contains(world.paths.join(first.session.config.dir, 'plugins'), path);
    if (!isClone && own.some((folder) => world.paths.contains(folder, path))) return;
    const escaping = escapingLink(
      world,
      path,
      contexts.map(({ session }) => session.cwd),
    );
    if (escaping) {
      throw new Refusal(
        'not-writable',
        `${escaping} is a symlink that leads out of the project, to ${world.files.realPath(escaping)}.${NOTHING_WRITTEN}`,
      );
    }
  };
}

/** Why a start's memory folder is neither served nor synced, if a cloned repository could have chosen it. */
export function objectionTo(choice: MemoryChoice): Refusal | undefined {
  const { world, autoMemory } = choice;
  return orRefusal(() => guardFor([choice], [])(world.paths.join(autoMemory.dir, '.any'))) ?? undefined;
}

/** Lets a plan write only what really lies in one of these folders. */
export function confinedTo(world: World, folders: readonly string[]): Guard {
  const reals = folders.map((folder) => realOf(world, folder));
  return (path) => {
    if (reals.some((folder) => world.paths.contains(folder, realOf(world, path)))) return;
    throw new Refusal('not-writable', `${path} leads out of its memory folder, through a symlink.${NOTHING_WRITTEN}`);
  };
}

/** The first symlink on the way to `path` that leaves the project it lies in, or enters its `.git`. */
function escapingLink(world: World, path: string, starts: readonly string[]): string | undefined {
  const { env, files, paths } = world;
  return paths.chain(path).find((step) => {
    const folder = files.realPath(paths.dirname(step));
    const real = files.realPath(step);
    if (!files.stat(step) || paths.same(real, paths.join(folder, paths.basename(step)))) return false;
    const project =
      findCheckout(world, folder).gitRoot ??
      starts.find((start) => paths.contains(start, folder)) ??
      paths.dirname(
        paths.chain(folder).find((dir) => paths.basename(dir) === '.claude') ?? paths.join(folder, '.claude'),
      );
    // Links in the home folder and above it are the user's own, even if that folder is a repository.
    if (paths.contains(project, files.realPath(env.home))) return false;
    return !paths.contains(project, real) || paths.contains(paths.join(project, '.git'), real);
  });
}
