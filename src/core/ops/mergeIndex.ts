import type { Entry, EntryList } from '../model/entries';
import type { Memory } from '../model/memory';
import type { Draft } from '../plan/draft';
import { splice } from '../plan/edits';
import { ancestorsOf, joinBlocks } from '../text/blocks';
import { withoutBom } from '../text/lines';
import { withLf } from '../text/spans';
import { endOfSection } from './addEntry';
import { indexOf, insertLines, requireResolved, takenApart, titleEntry, topOf } from './listEdits';

/**
 * Puts an older index in front of a folder's own, as if it had always been one file. Its loose lines go before the
 * loose ones and its sections before the sections, so nothing comes to stand under another heading.
 */
export function mergeIndex(draft: Draft, to: Memory, text: string, source: string): void {
  const own = indexOf(draft, to);
  if (withoutBom(own.text).trim() === '') {
    draft.write(to.indexPath, text, source);
    return;
  }
  const incoming = takenApart(draft, to, source, text);
  requireResolved(own, own.path);
  requireResolved(incoming, source);
  const known = new Set(own.entries.map((entry) => meaningOf(own, entry)));
  const title = titleEntry(incoming);
  const hasTitle = title !== undefined && known.has(meaningOf(incoming, title));
  const blocks = incoming.entries.map(({ block }) => block).filter((block) => !hasTitle || block !== title.block);
  const fresh = incoming.entries.filter((entry) => !known.has(meaningOf(incoming, entry))).map(({ block }) => block);
  // A second title starts a section like any other heading.
  const onTop = hasTitle || !titleEntry(own) ? title?.block : undefined;
  const isLoose = (block: Entry['block']): boolean =>
    [...ancestorsOf(block), block].every((above) => above.kind !== 'heading' || above === onTop);
  const loose = joinBlocks(text, blocks, fresh.filter(isLoose));
  const sections = joinBlocks(
    text,
    blocks.filter((block) => block !== onTop),
    fresh.filter((block) => !isLoose(block)),
  );

  const withSections =
    sections === ''
      ? own.text
      : splice(own.text, [insertLines(own.text, endOfSection(own, '') ?? own.text.length, sections)]);
  draft.write(
    to.indexPath,
    loose === '' ? withSections : splice(withSections, [insertLines(withSections, topOf(own), loose)]),
    source,
  );
}

/** A fact depends on the headings above it. An entry that opens with its link does not. */
function meaningOf(list: EntryList, { block, text, references }: Entry): string {
  const above =
    references.length > 0 && /^\W*\[/.test(text) ? [] : ancestorsOf(block).filter((parent) => parent.level !== 1);
  return withLf([...above, block].map(({ start, end }) => list.text.slice(start, end).trimEnd()).join('\n'));
}
