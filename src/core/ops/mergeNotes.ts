import type { Memory } from '../model/memory';
import type { Note } from '../model/notes';
import type { Draft } from '../plan/draft';
import { linesOnlyIn } from '../plan/merge';
import { Refusal } from '../refusal';
import { appendBlock, ended } from '../text/lines';
import { withLf } from '../text/spans';
import { partOf } from './links';
import { splitNote } from './noteText';
import type { Surroundings } from './relocation/holders';
import { Relocation } from './relocation/relocation';
import { linkedLists, requireOrdinary, takeEntries } from './takeEntries';

/** Appends one note to another. What its front matter and its entry said is kept there too, as a quotation. */
export function mergeNotes(draft: Draft, surroundings: Surroundings, memory: Memory, note: Note, into: Note): void {
  const { world } = draft;
  if (note.path === into.path) throw new Refusal('bad-input', 'Choose two different notes.');
  if (world.files.realPath(note.path) === world.files.realPath(into.path))
    throw new Refusal(
      'bad-input',
      `${note.name} and ${into.name} are one file, through a symlink. Delete the link instead.`,
    );
  for (const either of [note, into]) requireOrdinary(draft, memory, either);
  const [index] = linkedLists(draft, memory);
  const hasEntry = index?.entries.some(({ references }) => references[0]?.target === into.path);
  const lines = hasEntry ? takeEntries(draft, memory, [note.path], { bareOnly: true }).lines : '';
  const [source, original] = [draft.text(note.path), draft.text(into.path)];
  const [own, other] = [splitNote(source), splitNote(original)];
  const relocation = new Relocation(draft, surroundings, memory);
  const entries = relocation.lift(memory.indexPath, lines);
  const lifted = relocation.lift(note.path, partOf(world, own.body, { start: 0, end: own.body.length }, original));
  relocation.remove(note.path, into.path);
  relocation.follow();

  const target = draft.text(into.path);
  const body = relocation.put(lifted, into.path);
  const isBeside = world.paths.dirname(note.path) === world.paths.dirname(into.path);
  const isThere = hasBlock(splitNote(target).body, body) || (isBeside && hasBlock(other.body, own.body));
  const quoted = ended(relocation.put(entries, into.path) + linesOnlyIn(own.fields, other.fields).join(''), '\n');
  const fence = '`'.repeat((quoted.match(/`+/g) ?? []).reduce((ticks, { length }) => Math.max(ticks, length + 1), 3));
  const blocks = [
    quoted === '' ? '' : `${fence}text\n${quoted}${fence}\n`,
    isThere || body.trim() === '' ? '' : body,
  ].filter((block) => block !== '');
  const heading = `## From ${note.name.replace(/\.md$/, '')}`;
  if (blocks.length > 0) draft.write(into.path, [heading, ...blocks].reduce(appendBlock, target), note.path);
}

function hasBlock(text: string, block: string): boolean {
  return `\n${withLf(text).trim()}\n`.includes(`\n${withLf(block).trim()}\n`);
}
