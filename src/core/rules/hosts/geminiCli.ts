import { parse } from 'jsonc-parser';
import { firstOfEach } from '../../lists';
import { valueAt } from '../../model/settings';
import { readText, type World } from '../../model/world';
import { withoutBom } from '../../text/lines';
import { type Agent, type Host, homeOf, inRoot, type View } from './host';
import { identityOf, importsOf, present } from './reading';

export const geminiCli: Host = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  homes: (world) => [home(world)],
  signs: ['GEMINI.md', '.gemini'],
  extraNames: (world) => namesIn(world, world.paths.join(home(world), 'settings.json')) ?? [],
  project: [
    agent(
      ({ root }) => root,
      (view) => namesIn(view.world, inRoot(view, '.gemini/settings.json')) ?? view.names,
    ),
  ],
  global: [
    agent(
      ({ world }) => home(world),
      ({ names }) => names,
    ),
  ],
};

/** The variable stands for the home folder, not for `.gemini`. */
function home(world: World): string {
  return world.paths.join(homeOf(world, 'GEMINI_CLI_HOME'), '.gemini');
}

function namesIn(world: World, settings: string): string[] | undefined {
  const text = readText(world, settings);
  const names = text && valueAt(world.parser.run(parse, withoutBom(text)), ['context', 'fileName']);
  return names ? [names].flat().filter((name) => typeof name === 'string') : undefined;
}

function agent(folderOf: (view: View) => string, namesOf: (view: View) => readonly string[]): Agent {
  return {
    slots: (view) => [{ path: view.world.paths.join(folderOf(view), 'GEMINI.md') }],
    reads(view) {
      const { world } = view;
      const paths = [...namesOf(view), 'GEMINI.md'].map((name) => world.paths.join(folderOf(view), name));
      const reads = firstOfEach(
        paths.flatMap((path) => present(world, path)),
        ({ path }) => identityOf(world, path),
      );
      return reads.flatMap((read) => [read, ...importsOf(world, [read])]);
    },
  };
}
