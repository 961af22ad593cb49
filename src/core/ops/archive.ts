import { groupBy } from '../lists';
import type { Entry, EntryList } from '../model/entries';
import type { Memory } from '../model/memory';
import { ARCHIVE_NAME, INDEX_NAME, type Note } from '../model/notes';
import type { World } from '../model/world';
import type { Draft } from '../plan/draft';
import { eolOf, withoutEnd } from '../text/lines';
import { ArchiveIndex, type Filed, framesOf, isFrame } from './archiving/archiveIndex';
import { withWords } from './archiving/mentions';
import { spotsOf } from './archiving/spots';
import { stemOf } from './links';
import { joinPieces, piecesOf, withEmptied, without } from './listPieces';
import { freePath } from './names';
import { entryLine } from './noteText';
import type { Surroundings } from './relocation/holders';
import { Relocation } from './relocation/relocation';
import { spelledFor } from './relocation/respelling';
import { entriesAbout, linkedLists, requireOrdinary } from './takeEntries';

/** Returns the note's path in the archive. With `bareOnly`, an entry that has facts nested in it stays in its list. */
export function archiveNote(
  draft: Draft,
  surroundings: Surroundings,
  folder: Memory,
  note: Note,
  { bareOnly = false } = {},
): string {
  const { world } = draft;
  requireOrdinary(draft, folder, note);
  const isCut = folder.in(world).index?.cut !== undefined;
  const path = freePath(draft, world.paths.join(folder.dir, ARCHIVE_NAME, note.name));
  const relocation = new Relocation(draft, surroundings, folder);
  relocation.move(note.path, path);
  relocation.follow();

  const memory = folder.in(world);
  const index = new ArchiveIndex(draft, memory);
  // An index that fits only because entries have been archived is cut again once they are back.
  const wasCut = isCut || index.spotsIn(INDEX_NAME).some((spot) => spot.wasCut);
  const lists = linkedLists(draft, memory);
  const own = groupBy(entriesAbout(lists, [path], bareOnly), ({ list }) => list);
  const names = ({ references }: Entry): boolean => references.some(({ target }) => target === path);
  const naming = lists.filter(({ entries }) => entries.some(names));
  for (const list of naming) {
    const going = withEmptied(list, own.get(list)?.map(({ entry }) => entry) ?? []);
    fileEntries(world, memory, index, list, going, wasCut);
    const pieces = piecesOf(list).map((piece) => {
      if (!piece.entry || going.has(piece.entry) || !names(piece.entry)) return piece;
      const { text, mentions } = withWords(world, list, piece.entry, (target) => target === path);
      for (const { link, id } of mentions)
        index.addMention(spelledFor(world, memory, link, list.path, index.list.path), id);
      return { ...piece, text: withoutEnd(text) };
    });
    draft.write(list.path, joinPieces(without(pieces, ({ entry }) => !!entry && going.has(entry), eolOf(list.text))));
    draft.keepAsPrivate(index.list.path, list.path);
  }
  if (naming.length === 0) {
    const name = world.paths.relative(memory.archive.dir, path);
    index.add({ kind: 'item', text: entryLine(stemOf(name), name), mark: { kind: 'unlisted' } });
  }
  index.save();
  return path;
}

/** Copies blocks of a list to the archive's index, each under its headings and with a mark of where it stood. */
function fileEntries(
  world: World,
  memory: Memory,
  index: ArchiveIndex,
  list: EntryList,
  going: ReadonlySet<Entry>,
  wasCut: boolean,
): void {
  const name = world.paths.relative(memory.dir, list.path);
  const copyOf = ({ kind, level, start, end }: Entry['block'], indent = ''): Pick<Filed, 'kind' | 'level' | 'text'> => {
    const lines = withoutEnd(list.text.slice(start, end)).replace(new RegExp(`^${indent}`, 'gm'), '');
    return { kind, level, text: spelledFor(world, memory, lines, list.path, index.list.path) };
  };
  for (const [{ block }, spot] of spotsOf(list, going, index.spotsIn(name), { list: name, wasCut })) {
    let parent: Filed | undefined;
    for (const frame of framesOf(block)) parent = index.frame(copyOf(frame), parent);
    const marked = { ...copyOf(block, spot.indent), mark: { kind: 'place' as const, ...spot } };
    if (isFrame(block)) index.frame(marked, parent);
    else index.add(marked, parent);
  }
}
