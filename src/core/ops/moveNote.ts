import { entryLists, isListed, isOnlyAbout, overflowNotes } from '../model/entries';
import { Memory } from '../model/memory';
import { noteLinks } from '../model/noteLinks';
import type { Note } from '../model/notes';
import { readText, type World } from '../model/world';
import type { Draft } from '../plan/draft';
import { splice } from '../plan/edits';
import { Refusal } from '../refusal';
import { ended, eolOf, splitLines, withoutBom } from '../text/lines';
import { addEntry } from './addEntry';
import { standAlone } from './entryOps';
import { retarget, rewriteReferences, unlink } from './links';
import { insertLines, listsOf, removeLines } from './listEdits';
import { freePath } from './names';
import { entryFor } from './noteText';

/** Hidden, so that Claude Code leaves it out when it rebuilds an index. Its own MEMORY.md keeps the entries. */
export function archiveOf(world: World, { dir, owner }: Memory): Memory {
  return new Memory(world, world.paths.join(dir, ARCHIVE_NAME), owner);
}

export const ARCHIVE_NAME = '.archive';

/**
 * The entries that are about one note alone, as they would read with the note under another `name`.
 * With `remove`, they also leave their files.
 */
export function takeEntries(draft: Draft, folder: Memory, note: Note, { name = note.name, remove = true }): string {
  const { world } = draft;
  let taken = '';
  for (const list of listsOf(draft, folder)) {
    const parents = new Set(list.entries.map(({ block }) => block.parent));
    const own = list.entries.filter(
      (entry) =>
        isListed(entry) &&
        isOnlyAbout(entry, note.path) &&
        !parents.has(entry.block) &&
        opensWithIt(entry.text, entry.references[0], entry.block.start),
    );
    for (const entry of own) {
      const { start } = entry.block;
      const edits = (name === note.name ? [] : entry.references)
        .map((reference) => retarget(world, reference, list.path, world.paths.join(folder.dir, name)))
        .map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
      taken += ended(standAlone(list, entry, splice(entry.text, edits)), eolOf(list.text));
    }
    if (remove)
      draft.edit(
        list.path,
        own.map(({ block }) => removeLines(list.text, block)),
      );
  }
  return taken;
}

/** A sentence that ends with "see the note" is a fact of its own, and stays when the note goes. */
function opensWithIt(text: string, link: { start: number } | undefined, start: number): boolean {
  const lead = text.slice(0, (link?.start ?? start) - start).replace(/\[[^\n]*$/, '');
  return text.trimStart().startsWith('|') || (lead.match(/\p{L}+/gu)?.length ?? 0) <= 1;
}

/** Returns the new path. */
export function transferNote(draft: Draft, from: Memory, note: Note, to: Memory, mode: 'move' | 'copy'): string {
  const { paths, files } = draft.world;
  if (paths.same(files.realPath(from.dir), files.realPath(to.dir))) {
    throw new Refusal('bad-path', `${note.name} is already in that project's memory.`);
  }
  requireOrdinary(draft, from, note);
  const path = freePath(draft, paths.join(to.dir, note.name));
  const name = paths.relative(to.dir, path);
  if (name !== note.name) draft.note(`That project has a ${note.name} of its own, so this one becomes ${name}.`);
  const entries = takeEntries(draft, from, note, { name, remove: mode === 'move' });
  if (mode === 'move') {
    rewriteReferences(draft, from, note.path, unlink);
    draft.move(note.path, path);
  } else draft.copy(note.path, path);
  addEntry(draft, to, entries || entryFor(note, name), { type: note.type });
  return path;
}

export function archiveNote(draft: Draft, memory: Memory, note: Note): void {
  const { world } = draft;
  requireOrdinary(draft, memory, note);
  const archive = archiveOf(world, memory);
  const path = freePath(draft, world.paths.join(archive.dir, note.name));
  const entries = takeEntries(draft, memory, note, { name: world.paths.relative(archive.dir, path) });
  rewriteReferences(draft, memory, note.path, (reference, from) =>
    reference.form === 'link' ? retarget(world, reference, from, path) : undefined,
  );
  draft.move(note.path, path);
  const listed = draft.read(archive.indexPath) ?? '';
  if (entries !== '')
    draft.write(archive.indexPath, splice(listed, [insertLines(listed, listed.length, entries)]), memory.indexPath);
}

/** Returns the note's path in the memory folder. */
export function restoreNote(draft: Draft, memory: Memory, note: Note): string {
  const { world } = draft;
  const archive = archiveOf(world, memory);
  const path = freePath(draft, world.paths.join(memory.dir, note.name));
  const name = world.paths.relative(memory.dir, path);
  const entries = takeEntries(draft, archive, note, { name });
  if (withoutBom(draft.read(archive.indexPath) ?? '.').trim() === '') draft.remove(archive.indexPath);
  relinkFromArchive(draft, memory, note.path, path);
  draft.move(note.path, path);
  draft.vacate(archive.dir);
  const named = entryLists(world, memory.in(world)).some((list) =>
    list.entries.some(({ references }) => references.some(({ target }) => target === path)),
  );
  if (entries !== '' || !named) addEntry(draft, memory, entries || entryFor(note, name), { type: note.type });
  return path;
}

export function deleteNote(draft: Draft, memory: Memory, note: Note): void {
  requireOrdinary(draft, memory, note);
  const lines = splitLines(takeEntries(draft, memory, note, {})).length;
  rewriteReferences(draft, memory, note.path, unlink);
  draft.remove(note.path);
  draft.note(
    `${note.name}${lines > 0 ? ' and its index entry' : ''} will be only in the history. Archive keeps a note on disk.`,
  );
}

function requireOrdinary({ world }: Draft, memory: Memory, note: Note): void {
  if (!overflowNotes(world, memory).some(({ path }) => path === note.path)) return;
  throw new Refusal('bad-input', `${note.name} holds entries of MEMORY.md. Without it, Claude would lose their notes.`);
}

function relinkFromArchive(draft: Draft, memory: Memory, archived: string, path: string): void {
  for (const file of [memory.indexPath, ...memory.noteFiles.map((other) => other.path)]) {
    const text = readText(draft.world, file) ?? '';
    const links = text.includes(ARCHIVE_NAME)
      ? noteLinks(draft.world, file, text).filter(({ target }) => target === archived)
      : [];
    draft.edit(
      file,
      links.map((link) => retarget(draft.world, { ...link, form: 'link' }, file, path)),
    );
  }
}
