import type { World } from './world';

/** Where Memory Lens keeps its own files. */
export function dataDir({ env, paths }: World): string {
  const chosen = env.variables.MEMLENS_HOME;
  return chosen ? paths.resolve(chosen) : paths.join(env.home, '.memlens');
}

/** Where a project keeps those that are meant to be committed. */
export function projectDataDir({ paths }: World, root: string): string {
  return paths.join(root, '.memlens');
}

export function personalDir(world: World): string {
  return world.paths.join(dataDir(world), 'memory');
}

export function syncStatePath(world: World): string {
  return world.paths.join(dataDir(world), 'machines', 'state.json');
}
