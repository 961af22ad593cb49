import { withIndex } from '../model/entries';
import { nestedIndexesIn } from '../model/folderTree';
import type { Memory } from '../model/memory';
import { linkTo } from '../model/noteLinks';
import { type NoteReference, noteReferences } from '../model/noteReferences';
import { readNote } from '../model/notes';
import type { World } from '../model/world';
import type { Draft } from '../plan/draft';
import { type Edit, replace } from '../plan/edits';
import { requireLegible } from './listEdits';

/** What a reference becomes, if it changes. `from` and `text` are those of the file that holds it. */
type Rewrite = (reference: NoteReference, from: string, text: string) => Edit | undefined;

/** Rewrites references to a note in the indexes and in every other note. Call it while the note is still in place. */
export function rewriteReferences(draft: Draft, folder: Memory, note: string, rewrite: Rewrite): void {
  const memory = folder.in(draft.world);
  requireLegible(draft, memory);
  const nested = nestedIndexesIn(draft.world, memory.dir).map((file) => readNote(draft.world, file));
  for (const { path, text } of withIndex(memory, [...memory.notes, ...nested])) {
    const references = noteReferences(draft.world, memory, path, text).filter(({ target }) => target === note);
    draft.edit(
      path,
      references.flatMap((reference) => rewrite(reference, path, text) ?? []),
    );
  }
}

/** Points a reference at `to`, in the way that it was written. */
export function retarget(
  { paths }: World,
  reference: Pick<NoteReference, 'start' | 'end' | 'text' | 'form'>,
  from: string,
  to: string,
): Edit {
  const { form, text } = reference;
  const name = (text.startsWith('./') ? './' : '') + paths.relative(paths.dirname(from), to);
  if (form === 'link')
    return replace(reference, linkTo(name) + (/#.*|:\d+(?:-\d+)?$/.exec(text.replace(/^.*?\.md/i, ''))?.[0] ?? ''));
  if (form === 'name') return replace(reference, name);
  return replace(reference, /\.md$/i.test(text) ? paths.basename(to) : paths.basename(to).slice(0, -'.md'.length));
}

/** Leaves a link's title as plain words. A name in prose, and a `[[link]]`, may dangle. */
export const unlink: Rewrite = ({ form, start, end }, _from, text) => {
  const opening =
    form === 'link' && /\[((?:\\.|[^[\]\\\n])*)\]\([ \t]*<?$/.exec(text.slice(Math.max(0, start - 2000), start));
  return opening
    ? replace({ start: start - opening[0].length, end: text.indexOf(')', end) + 1 }, opening[1] ?? '')
    : undefined;
};
