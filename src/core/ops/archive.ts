import { entryLists, listFiles } from '../model/entries';
import { nestedIndexesIn } from '../model/folderTree';
import { Memory } from '../model/memory';
import { noteLinks } from '../model/noteLinks';
import type { Note } from '../model/notes';
import { readText, type World } from '../model/world';
import type { Draft } from '../plan/draft';
import { splice } from '../plan/edits';
import { linesOnlyIn } from '../plan/merge';
import { appendBlock, withoutBom } from '../text/lines';
import { addEntry, endOfSection } from './addEntry';
import { retarget, rewriteReferences } from './links';
import { indexOf, insertLines } from './listEdits';
import { freePath } from './names';
import { entryFor } from './noteText';
import { requireOrdinary, takeEntries } from './takeEntries';

/** Hidden, so that Claude Code leaves it out when it rebuilds an index. Its own MEMORY.md keeps the entries. */
export const ARCHIVE_NAME = '.archive';

export function archiveOf(world: World, { dir }: Memory): Memory {
  // As with a subagent's folder, nothing rebuilds its index.
  return new Memory(world, world.paths.join(dir, ARCHIVE_NAME), 'subagent');
}

/** The entry keeps its heading, so that it can go back there. */
export function archiveNote(draft: Draft, memory: Memory, note: Note, { bareOnly = false } = {}): void {
  const { world } = draft;
  requireOrdinary(draft, memory, note);
  const archive = archiveOf(world, memory);
  const path = freePath(draft, world.paths.join(archive.dir, note.name));
  const { lines, section = '' } = takeEntries(draft, memory, note, {
    name: world.paths.relative(archive.dir, path),
    bareOnly,
  });
  rewriteReferences(draft, memory, note.path, (reference, from) =>
    reference.form === 'link' ? retarget(world, reference, from, path) : undefined,
  );
  draft.move(note.path, path);
  if (lines === '') return;
  const list = indexOf(draft, archive);
  const offset = endOfSection(list, section);
  const text =
    offset === undefined
      ? appendBlock(list.text, `${section}\n${lines}`)
      : splice(list.text, [insertLines(list.text, offset, lines)]);
  draft.write(list.path, text, memory.indexPath);
}

/** Returns the note's path in the memory folder. */
export function restoreNote(draft: Draft, memory: Memory, note: Note): string {
  const { world } = draft;
  const archive = archiveOf(world, memory);
  const path = freePath(draft, world.paths.join(memory.dir, note.name));
  const name = world.paths.relative(memory.dir, path);
  const { lines, section } = takeEntries(draft, archive, note, { name });
  relinkFromArchive(draft, memory, note.path, path);
  draft.move(note.path, path);
  draft.vacate(archive.dir);
  const named = entryLists(world, memory.in(world)).some((list) =>
    list.entries.some(({ references }) => references.some(({ target }) => target === path)),
  );
  if (lines !== '' || !named) {
    draft.keepAsPrivate(memory.indexPath, lines === '' ? note.path : archive.indexPath);
    addEntry(draft, memory, lines || entryFor(note, name), { type: note.type, section });
  }
  if (draft.exists(archive.indexPath) && isSpent(draft, memory, archive)) draft.remove(archive.indexPath);
  return path;
}

/** All that the archive's index still has are headings and table heads, which the memory has too. */
function isSpent(draft: Draft, memory: Memory, archive: Memory): boolean {
  const { entries, text } = indexOf(draft, archive);
  const lists = listFiles(draft.world, memory.in(draft.world)).map((list) => withoutBom(list.text));
  return (
    entries.every(({ block }) => block.kind === 'heading' || block.kind === 'tableHead') &&
    linesOnlyIn(text, lists.join('\n')).length === 0
  );
}

function relinkFromArchive(draft: Draft, memory: Memory, archived: string, path: string): void {
  const others = [...memory.noteFiles, ...nestedIndexesIn(draft.world, memory.dir)];
  for (const file of [memory.indexPath, ...others.map((other) => other.path)]) {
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
