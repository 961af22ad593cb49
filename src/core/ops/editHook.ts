import { hookOf } from '../model/hooks';
import type { Memory } from '../model/memory';
import type { Draft } from '../plan/draft';
import { replace, splice } from '../plan/edits';
import { Refusal } from '../refusal';
import { oneLine } from '../text/lines';
import { type EntryAddress, findEntry } from './findEntry';

export function editHook(draft: Draft, memory: Memory, address: EntryAddress, typed: string): void {
  const { list, entry } = findEntry(draft, memory, address);
  const span = hookOf(list, entry);
  if (!span) throw new Refusal('bad-input', 'No part of this line is clearly a hook. Edit it in the file.');
  const hook = entry.block.kind === 'row' ? oneLine(typed).replace(/(?<!\\)\|/g, '\\|') : oneLine(typed);
  const dropped = entry.references.find(
    ({ start, text }) => start >= span.start && start < span.end && !hook.includes(text),
  );
  if (dropped)
    throw new Refusal(
      'bad-input',
      `This line also links ${dropped.text}, which the new hook would drop. Edit it in the file.`,
    );
  if (hook === oneLine(list.text.slice(span.start, span.end))) return;
  draft.write(list.path, splice(list.text, [replace(span, span.separator + hook)]));
}
