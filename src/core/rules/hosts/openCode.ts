import picomatch from 'picomatch';
import { firstOfEach } from '../../lists';
import { displayPath } from '../../model/locations';
import { dataDir } from '../../model/ownData';
import { readText, type World } from '../../model/world';
import { type Host, homeOf, inRoot, type Read, type Slot, type View } from './host';
import { CONFIGS, instructionsIn, listedIn } from './openCodeConfig';
import { filesIn, firstPresent, inNested, present } from './reading';

const NAMES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];

const OWN_NAME = 'opencode.md';

export const openCode: Host = {
  id: 'opencode',
  name: 'OpenCode',
  homes: (world) => [home(world), usualHome(world)],
  signs: ['.opencode', ...CONFIGS],
  project: [
    {
      slots: (view) => [
        { path: inRoot(view, 'AGENTS.md'), mayHide: true },
        { path: inRoot(view, 'CLAUDE.md'), mayHide: true, ifThere: true },
        listed(view.world, view.root, inRoot(view, `.memlens/${OWN_NAME}`), `.memlens/${OWN_NAME}`),
      ],
      reads(view) {
        const { world, root } = view;
        const configs = [...CONFIGS, ...CONFIGS.map((name) => `.opencode/${name}`)].map((name) => inRoot(view, name));
        const later = inNested(view, startingIn);
        const entries = configs.flatMap((path) => instructionsIn(world, path) ?? []);
        return firstOfEach([...startingIn(view, root), ...named(view, entries), ...later], ({ path }) => path);
      },
    },
  ],
  global: [
    {
      slots({ world }) {
        const own = world.paths.join(dataDir(world), OWN_NAME);
        return [
          { path: world.paths.join(home(world), 'AGENTS.md'), mayHide: true },
          listed(world, home(world), own, displayPath(world, own)),
        ];
      },
      reads(view) {
        const { world } = view;
        const { env, paths } = world;
        // CLAUDE_CONFIG_DIR does not move the fallback.
        const fallback = paths.join(env.home, '.claude', 'CLAUDE.md');
        const entries = [home(world), usualHome(world)].flatMap(
          (folder) => instructionsIn(world, configIn(world, folder)) ?? [],
        );
        const anchored = entries.filter((entry) => entry.startsWith('~/') || paths.isAbsolute(entry));
        const reads = [
          ...firstPresent(world, paths.join(home(world), 'AGENTS.md'), fallback),
          ...named(view, anchored),
        ];
        return firstOfEach(reads, ({ path }) => path);
      },
    },
  ],
};

function usualHome(world: World): string {
  return world.paths.join(homeOf(world, 'XDG_CONFIG_HOME', '.config'), 'opencode');
}

function home(world: World): string {
  return world.env.variables.OPENCODE_CONFIG_DIR ? homeOf(world, 'OPENCODE_CONFIG_DIR') : usualHome(world);
}

/** A file that OpenCode reads because its `instructions` name it, and that no other agent reads. */
function listed(world: World, folder: string, path: string, entry: string): Slot {
  const configs = CONFIGS.map((name) => world.paths.join(folder, name));
  return { path, companion: listedIn(configIn(world, folder), configs, entry) };
}

/** In the user's own folder, the list of the second file replaces that of the first. */
function configIn(world: World, folder: string): string {
  const [json = '', jsonc = ''] = CONFIGS.map((name) => world.paths.join(folder, name));
  const withList = [jsonc, json].find((path) => instructionsIn(world, path));
  return withList ?? [jsonc, json].find((path) => readText(world, path) !== undefined) ?? json;
}

/** Every file on the way down that has the first name which any of them has. */
function startingIn({ world, root }: View, start: string): Read[] {
  const { paths } = world;
  const folders = paths.chain(start).filter((folder) => paths.contains(root, folder));
  const found = NAMES.map((name) => present(world, ...folders.map((folder) => paths.join(folder, name))));
  return found.find((reads) => reads.length > 0) ?? [];
}

/** A glob is followed through hidden folders, where rules are kept, but not through a project's source. */
function named({ world, root }: View, entries: readonly string[]): Read[] {
  const { env, parser, paths } = world;
  return entries.flatMap((entry) => {
    const { base, glob } = picomatch.scan(entry);
    const start = base.startsWith('~/') ? paths.join(env.home, base.slice(2)) : paths.resolveWritten(root, base);
    if (glob === '') return present(world, start);
    const files = filesIn(world, start, /./, /^(?:~\/)?\.\w/.test(base) ? undefined : 0);
    return (
      parser.withGlobs([glob], () =>
        files.filter(({ path }) => picomatch.isMatch(paths.relative(start, path), glob)),
      ) ?? []
    );
  });
}
