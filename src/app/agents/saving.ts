import { entryLists, plainText, titleOf } from '../../core/model/entries';
import type { Memory } from '../../core/model/memory';
import { INDEX_NAME, readNote } from '../../core/model/notes';
import { isSetAside } from '../../core/model/reach';
import { sectionNamed, sectionsOf } from '../../core/ops/entrySection';
import { requireNoSecret } from '../../core/ops/hiddenSecrets';
import { indexOf } from '../../core/ops/listEdits';
import { newNote } from '../../core/ops/newNote';
import { bodyOf, splitNote } from '../../core/ops/noteText';
import type { Draft } from '../../core/plan/draft';
import { NOTHING_WRITTEN, Refusal } from '../../core/refusal';
import { likeness, wordingOf } from '../../core/search/likeness';
import { inWords, shorten } from '../../core/text/figures';
import { findHeader } from '../../core/text/frontMatter';
import { oneLine } from '../../core/text/lines';
import type { Citation, NoteToSave } from '../../protocol/agents';
import { cite } from '../search/citations';
import { documentsIn, type ServedDocument } from './reading';
import type { Served } from './served';
import { gistOf, type Made } from './writing';

/** Lower than for a repeat, since the agent can judge for itself. */
const SIMILAR_SHARE = 0.6;
const MAX_SIMILAR = 3;
const MAX_HEADINGS = 20;
const MAX_HEADING_UNITS = 60;
/** Claude Code often starts a note's name with its type. */
const TYPE_PREFIX = /^(?:user|feedback|project|reference)[_-]/;

export function saveNote(served: Served, draft: Draft, note: NoteToSave): Made {
  const { title, text, description, tags = [], source } = note;
  requireNoSecret(served.world, title, text, description, source, ...tags);
  if (text.trim() === '') throw new Refusal('bad-input', `A note needs some text.${NOTHING_WRITTEN}`);
  if (/^\uFEFF?---\s*\n[\w-]+:/.test(text) && findHeader(text))
    throw new Refusal(
      'bad-input',
      `Give the text without front matter, and its fields as arguments.${NOTHING_WRITTEN}`,
    );
  const folder = served.home(note);
  const wording = wordingOf(text);
  const folders = [...new Set([folder, ...served.within({ scope: 'personal' })])];
  const others = documentsIn(served, folders).filter(({ name }) => name !== INDEX_NAME);
  const citation = (other: ServedDocument): Citation => cite(other.path, other.text, undefined, served.allowed);
  const memory = served.snapshot.memory(folder);
  const namesakes = withTitle(
    draft,
    memory,
    title,
    others.filter((other) => other.folder === folder),
  );
  const same = namesakes.find((other) => bodyOf(other.text) === bodyOf(`\n${text}`));
  if (same) {
    draft.note('This very note is saved already.');
    return { title: '', path: same.path, similar: [citation(same)] };
  }
  if (namesakes[0])
    throw new Refusal(
      'name-taken',
      `${namesakes[0].path} has that title already. Read it, and change it with memory_update. For another subject, choose a title that tells them apart.${NOTHING_WRITTEN}`,
    );
  const similar = others
    .map((other) => ({ ...other, share: likeness(wording, wordingOf(other.text)) }))
    .filter(({ share }) => share >= SIMILAR_SHARE)
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_SIMILAR)
    .map(citation);
  if (similar.length > 0)
    draft.note('A near-duplicate exists: see "similar". If it is the same fact, update that note and forget this one.');
  const offBy = folder === served.folders[0] && folder.owner === 'main' && served.choice?.autoMemory.offBy;
  if (offBy) draft.note(`Auto memory is off here, by ${offBy}, so Claude Code does not load this.`);
  const type = note.type ?? (folder.owner === 'personal' ? 'user' : 'project');
  const hook = description || gistOf(text);
  const section = note.section || undefined;
  if (section) noteIfMissing(draft, memory, section);
  const path = newNote(draft, memory, { title, type, hook, body: text, tags, source, section });
  // A label and its value may have come in two fields.
  requireNoSecret(served.world, draft.text(path));
  return { title: `Add the note "${oneLine(title)}"`, path, similar };
}

/** The notes that have this title in their entry, their header or their file's name. */
function withTitle(draft: Draft, memory: Memory, title: string, notes: readonly ServedDocument[]): ServedDocument[] {
  const wanted = comparable(title);
  const listed = entryLists(draft.world, memory)
    .flatMap(({ entries }) => entries)
    .filter((entry) => entry.references.length > 0 && comparable(titleOf(entry)) === wanted)
    .map(({ references }) => references[0]?.target);
  const hasTitle = ({ path, name, text }: ServedDocument): boolean => {
    const inHeader = /^name: *["']?(.*?)["']?\r?$/m.exec(splitNote(text).fields)?.[1] ?? '';
    const stem = name.replace(/^.*\/|\.md$/g, '');
    return listed.includes(path) || [inHeader, stem, stem.replace(TYPE_PREFIX, '')].map(comparable).includes(wanted);
  };
  return notes.filter((note) => hasTitle(note) && !isSetAside(readNote(draft.world, note)));
}

/** Letter case, and the marks that part words, make no other title. `C#` and `C++` stay apart. */
function comparable(title: string): string {
  return title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\-–—:,.!?'"`*\\]+/g, ' ')
    .trim();
}

function noteIfMissing(draft: Draft, memory: Memory, section: string): void {
  const index = indexOf(draft, memory);
  if (sectionNamed(index, section)) return;
  const names = sectionsOf(index).map(({ text }) => `"${shorten(plainText(text), MAX_HEADING_UNITS)}"`);
  draft.note(`MEMORY.md has no such heading. It has ${inWords(names.slice(0, MAX_HEADINGS)) || 'none'}.`);
}
