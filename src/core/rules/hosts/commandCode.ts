import type { World } from '../../model/world';
import { type Host, inRoot, type Read } from './host';
import { firstPresent, importsOf } from './reading';

export const commandCode: Host = {
  id: 'command-code',
  name: 'Command Code',
  homes: (world) => [home(world)],
  signs: ['.commandcode'],
  project: [
    {
      slots: (view) => [
        { path: inRoot(view, 'AGENTS.md'), mayHide: true },
        { path: inRoot(view, '.commandcode/AGENTS.md') },
      ],
      reads: (view) => first(view.world, inRoot(view, 'AGENTS.md'), inRoot(view, '.commandcode/AGENTS.md')),
    },
  ],
  global: [
    {
      slots: ({ world }) => [{ path: world.paths.join(home(world), 'AGENTS.md') }],
      reads: ({ world }) => first(world, world.paths.join(home(world), 'AGENTS.md')),
    },
  ],
};

function home({ env, paths }: World): string {
  return paths.join(env.home, '.commandcode');
}

function first(world: World, ...paths: string[]): Read[] {
  const reads = firstPresent(world, ...paths);
  return [...reads, ...importsOf(world, reads)];
}
