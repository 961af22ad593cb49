// What a click in a view hands to a command.
import { contributes } from '../../../package.json';
import type { Commands } from '../commands';
import { warn } from '../ui/notices';
import type { Node } from './rowTree';

/** What a tree or a quick fix passes to a command. A view's title bar passes only a place, and the palette nothing. */
export type Clicked = Partial<Pick<Node, 'row' | 'parent'>> | undefined;

const ON_ROWS = new Set(contributes.menus['view/item/context'].map(({ command }) => command));
const IN_TITLES = new Set(contributes.menus['view/title'].map(({ command }) => command));

/**
 * The editor passes `undefined` for a row that it is redrawing or that has gone, where the palette passes nothing.
 * Such a click is refused, since any guess may be another project. A title bar passes `undefined` too while no row
 * has the focus, so there a command of the rows has a second id.
 */
export function mindingRows(commands: Commands): Commands {
  const minding: Record<string, (...given: [Clicked?, (readonly Clicked[])?]) => unknown> = {};
  for (const [name, command] of Object.entries(commands)) {
    if (!ON_ROWS.has(`memoryLens.${name}`)) continue;
    const run = command as (clicked: Clicked, selected?: readonly Clicked[]) => unknown;
    minding[name] = (...given) =>
      (given.length > 0 && !given[0]) || (Array.isArray(given[1]) && given[1].includes(undefined))
        ? warn('That row has just changed, so nothing was done. Try again.')
        : run(given[0], Array.isArray(given[1]) ? given[1] : undefined);
    if (IN_TITLES.has(`memoryLens.title.${name}`))
      minding[`title.${name}`] = (focused) => run({ parent: focused as Node | undefined });
  }
  return { ...commands, ...minding };
}

/** The start folder that a row stands under, in a workspace of several folders. */
export function startAbove(clicked: Clicked): string | undefined {
  return clicked?.row?.kind === 'folder' ? clicked.row.key : clicked?.parent && startAbove(clicked.parent);
}
