import type { Memory } from '../model/memory';
import type { Note } from '../model/notes';
import type { Draft } from '../plan/draft';
import { linesOnlyIn } from '../plan/merge';
import { Refusal } from '../refusal';
import { appendBlock, ended } from '../text/lines';
import { withLf } from '../text/spans';
import { retarget, rewriteReferences } from './links';
import { listsOf } from './listEdits';
import { splitNote } from './noteText';
import { requireOrdinary, takeEntries } from './takeEntries';

/** Appends one note to another. What its front matter and its entry said is kept there too, as a quotation. */
export function mergeNotes(draft: Draft, memory: Memory, note: Note, into: Note): void {
  const { world } = draft;
  if (note.path === into.path) throw new Refusal('bad-input', 'Choose two different notes.');
  if (world.files.realPath(note.path) === world.files.realPath(into.path))
    throw new Refusal(
      'bad-input',
      `${note.name} and ${into.name} are one file, through a symlink. Delete the link instead.`,
    );
  for (const either of [note, into]) requireOrdinary(draft, memory, either);
  const hasEntry = listsOf(draft, memory)[0]?.entries.some(({ references }) => references[0]?.target === into.path);
  const entries = hasEntry ? takeEntries(draft, memory, note, { bareOnly: true }).lines : '';
  rewriteReferences(draft, memory, note.path, (reference, from) => retarget(world, reference, from, into.path));

  const target = draft.text(into.path);
  const [own, other] = [splitNote(draft.text(note.path)), splitNote(target)];
  const quoted = ended(entries + linesOnlyIn(own.fields, other.fields).join(''), '\n');
  const fence = '`'.repeat((quoted.match(/`+/g) ?? []).reduce((ticks, { length }) => Math.max(ticks, length + 1), 3));
  const blocks = [
    quoted === '' ? '' : `${fence}text\n${quoted}${fence}\n`,
    `\n${withLf(other.body).trim()}\n`.includes(`\n${withLf(own.body).trim()}\n`) || own.body.trim() === ''
      ? ''
      : own.body,
  ].filter((block) => block !== '');
  const heading = `## From ${note.name.replace(/\.md$/, '')}`;
  if (blocks.length > 0) draft.write(into.path, [heading, ...blocks].reduce(appendBlock, target), note.path);
  draft.remove(note.path);
}
