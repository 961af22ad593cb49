import { titleOf } from '../../core/model/entries';
import { editHook } from '../../core/ops/editHook';
import { findEntry } from '../../core/ops/findEntry';
import { pin, unpin } from '../../core/ops/pin';
import { reorder } from '../../core/ops/reorder';
import { shorten } from '../../core/text/figures';
import { maskIn } from '../../core/text/secrets';
import type { EntryAddress } from '../../protocol/changes';
import type { Scope, Table } from './scope';

export const ENTRY_OPERATIONS = {
  editHook(scope, { entry, hook }) {
    const { memory, address, title } = entryOf(scope, entry);
    editHook(scope.draft, memory, address, hook);
    return { title: `Edit the hook of ${title}` };
  },
  pin(scope, { entry }) {
    const { memory, address, title } = entryOf(scope, entry);
    pin(scope.draft, memory, address);
    return { title: `Pin ${title}` };
  },
  unpin(scope, { entry }) {
    const { memory, address, title } = entryOf(scope, entry);
    unpin(scope.draft, memory, address);
    return { title: `Unpin ${title}` };
  },
  reorder(scope, { entry, to }) {
    const { memory, address, title } = entryOf(scope, entry);
    const beside = (other: EntryAddress): EntryAddress => scope.entry(other, memory).address;
    reorder(
      scope.draft,
      memory,
      address,
      typeof to === 'string' ? to : 'after' in to ? { after: beside(to.after) } : { before: beside(to.before) },
    );
    return { title: `Move ${title}` };
  },
} satisfies Partial<Table>;

function entryOf(scope: Scope, given: EntryAddress): ReturnType<Scope['entry']> & { title: string } {
  const { memory, address } = scope.entry(given);
  const { entry } = findEntry(scope.draft, memory, address);
  return { memory, address, title: `"${shorten(maskIn(titleOf(entry)), 40)}"` };
}
