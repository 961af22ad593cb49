import { DIRECTIONS } from '../../protocol/changes';
import type { RowEntry } from '../../protocol/rows';
import type { Commands } from '../commands';
import { askText, pickOne } from '../ui/prompts';
import type { Clicked } from '../views/clicks';
import type { Changes } from './changes';
import { type Gather, HOOK_PROMPT } from './forms';
import type { Pickers } from './pickers';

const MOVES = { top: 'To the top', up: 'Up', down: 'Down', bottom: 'To the bottom' };

/** The commands that change one entry of an index. */
export function entryCommands(changes: Changes, pick: Pickers): Commands {
  const onEntry =
    (title: string, fits: (entry: RowEntry) => boolean, gather: Gather<RowEntry>) => async (clicked: Clicked) => {
      const meant = await pick.row(
        clicked,
        title,
        ({ kind, about: { entry } }) => kind === 'entry' && entry !== undefined && fits(entry),
        'MEMORY.md has no such entry.',
      );
      const operation = meant?.entry && (await gather(meant.entry, title));
      if (operation) await changes.run(operation, meant.start);
    };

  return {
    editHook: onEntry(
      'Edit Hook',
      ({ hook }) => hook !== undefined,
      async (entry, title) => {
        const hook = await askText(title, HOOK_PROMPT, { value: entry.hook });
        return hook && { op: 'editHook', entry: entry.address, hook };
      },
    ),
    pin: onEntry(
      'Pin Entry',
      ({ pinned }) => !pinned,
      ({ address }) => ({ op: 'pin', entry: address }),
    ),
    unpin: onEntry(
      'Unpin Entry',
      ({ pinned }) => pinned,
      ({ address }) => ({ op: 'unpin', entry: address }),
    ),
    reorder: onEntry(
      'Move Entry',
      () => true,
      async ({ address }, title) => {
        const choices = DIRECTIONS.map((value) => ({ label: MOVES[value], value }));
        const to = await pickOne(title, choices);
        return to && { op: 'reorder', entry: address, to };
      },
    ),
  };
}
