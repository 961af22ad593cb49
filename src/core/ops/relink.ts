import { Memory } from '../model/memory';
import { noteReferences } from '../model/noteReferences';
import { INDEX_NAME } from '../model/notes';
import { byName, MAX_FILE_BYTES, MAX_TEXT_MIB, type World } from '../model/world';
import type { Draft } from '../plan/draft';
import { splice } from '../plan/edits';
import { Refusal } from '../refusal';
import { count, grouped } from '../text/figures';
import { addEntry, keepInView } from './addEntry';
import { ARCHIVE_NAME, archiveOf } from './archive';
import { retarget } from './links';
import { requireWithinLimit } from './listEdits';
import { mergeIndex } from './mergeIndex';
import { freePath } from './names';
import { entryFor } from './noteText';

const MAX_FILES = 10_000;
/** One look reads no more of a folder, and the rest would stay behind without its entries. */
const MAX_MIB = MAX_TEXT_MIB.folder;

/** Moves a memory folder into another. Of two different files with one name, both are kept. */
export function relink(draft: Draft, from: Memory, to: Memory): void {
  const { files, paths } = draft.world;
  const [source, target] = [files.realPath(from.dir), files.realPath(to.dir)];
  if (paths.same(source, target)) throw new Refusal('bad-path', `${from.dir} is already that project's memory.`);
  if (paths.contains(source, target) || paths.contains(target, source)) {
    throw new Refusal('bad-path', `One of ${from.dir} and ${to.dir} lies inside the other, so they cannot be merged.`);
  }
  requireWithinLimit(from.indexPath, draft.read(from.indexPath) ?? '');
  mergeFolder(draft, archiveOf(draft.world, from), archiveOf(draft.world, to));
  draft.note(`The index and ${count(from.noteFiles.length, 'note')} move, and the old memory folder is removed.`);
  mergeFolder(draft, from, to);
  keepInView(draft, to);
}

function mergeFolder(draft: Draft, from: Memory, to: Memory): void {
  const { world } = draft;
  const { paths } = world;
  const all = namesIn(draft, from.dir);
  const nestedIndexes = new Set(all.filter((name) => isMergeableIndex(draft, from, to, name)));
  const names = all.filter((name) => name !== INDEX_NAME && !nestedIndexes.has(name));
  const homes = homesFor(draft, from, to, names);
  const renamed = (path: string): string | undefined => {
    const home = homes.get(paths.relative(from.dir, path));
    return home && paths.basename(home) !== paths.basename(path) ? home : undefined;
  };
  const hasRenames = names.some((name) => renamed(paths.join(from.dir, name)));
  const withNewNames = (path: string, text: string): string =>
    splice(
      text,
      (hasRenames ? noteReferences(world, from, path, text) : []).flatMap((reference) => {
        const home = renamed(reference.target);
        return home ? [retarget(world, reference, paths.join(to.dir, paths.relative(from.dir, path)), home)] : [];
      }),
    );

  const index = draft.read(from.indexPath);
  const incoming = index === undefined ? undefined : withNewNames(from.indexPath, index);
  const nested = [...nestedIndexes].map((name) => {
    const path = paths.join(from.dir, name);
    return { path, home: paths.join(to.dir, name), text: withNewNames(path, draft.text(path)) };
  });
  const texts = new Map(
    from.notes.flatMap(({ path, name, content }) =>
      typeof content !== 'string' && content.validUtf8 ? [[name, withNewNames(path, content.text)]] : [],
    ),
  );
  for (const [name, home] of homes) {
    const path = paths.join(from.dir, name);
    const text = texts.get(name);
    const refusal = draft.attempt(() => {
      if (sameContent(world, path, home)) return removeCopy(draft, path, home);
      draft.move(path, home);
      if (text !== undefined) draft.write(home, text);
    });
    if (refusal?.code === 'not-writable' && !draft.exists(home)) draft.note(`${name} stays behind. ${refusal.why}`);
    else if (refusal && refusal.code !== 'not-writable') throw refusal;
    else if (renamed(path))
      draft.note(`Both folders have a ${name}. The incoming one becomes ${paths.basename(home)}.`);
  }

  for (const { path, home, text } of nested) {
    // As with a subagent's folder, nothing rebuilds such an index.
    mergeIndex(draft, new Memory(world, paths.dirname(home), 'subagent'), text, path);
    removeCopy(draft, path, home);
  }
  if (incoming !== undefined) {
    mergeIndex(draft, to, incoming, from.indexPath);
    if (!draft.isLink(from.indexPath)) removeCopy(draft, from.indexPath, to.indexPath);
  } else if (draft.exists(to.indexPath) && to.owner !== 'subagent') {
    const entries = from.notes.flatMap((note) => {
      const home = homes.get(note.name) ?? '';
      if (!draft.exists(home) || to.noteAt(home)) return [];
      draft.keepAsPrivate(to.indexPath, note.path);
      return [entryFor(note, paths.relative(to.dir, home))];
    });
    if (entries.length > 0) addEntry(draft, to, entries.join('\n'), { keep: false });
  }
}

/** Under another name, an index in a subfolder would no longer be the one that links lead to. */
function isMergeableIndex(draft: Draft, from: Memory, to: Memory, name: string): boolean {
  const { files, paths } = draft.world;
  if (!name.endsWith(`/${INDEX_NAME}`) || draft.isLink(paths.join(from.dir, name))) return false;
  const [incoming, own] = [from, to].map(({ dir }) => files.read(paths.join(dir, name), MAX_FILE_BYTES));
  const isText = (content: typeof own): boolean => typeof content === 'object' && content.validUtf8;
  return isText(incoming) && (own === 'missing' || isText(own));
}

/** A file that `kept` is a link to is no copy, but the only one. */
function removeCopy(draft: Draft, path: string, kept: string): void {
  const { files, paths } = draft.world;
  if (!paths.same(files.realPath(path), files.realPath(kept))) draft.remove(path);
  else if (!draft.isLink(path)) draft.note(`${path} stays, because ${kept} leads to it.`);
}

/** Where each file goes. One that is there already, with the same content, keeps its name. */
function homesFor(draft: Draft, from: Memory, to: Memory, names: readonly string[]): Map<string, string> {
  const { world } = draft;
  const { paths } = world;
  // On macOS and Windows, a new name must not be another note's in other letters.
  const wanted = new Set(names.map((name) => paths.join(to.dir, name).toLowerCase()));
  return new Map(
    names.map((name) => {
      const home = paths.join(to.dir, name);
      if (!draft.exists(home) || sameContent(world, paths.join(from.dir, name), home)) return [name, home];
      const free = freePath(draft, home, (path) => wanted.has(path.toLowerCase()));
      wanted.add(free.toLowerCase());
      return [name, free];
    }),
  );
}

/** Every file below a folder, hidden ones too, but not the archive, which is merged on its own. */
function namesIn(draft: Draft, root: string): string[] {
  const { files, paths } = draft.world;
  const names: string[] = [];
  let [seen, bytes] = [0, 0];
  const visit = (folder: string, prefix: string): void => {
    draft.vacate(folder);
    for (const { name, type } of files.list(folder).entries.toSorted(byName)) {
      if (++seen > MAX_FILES)
        throw new Refusal(
          'bad-path',
          `${root} holds more than ${grouped(MAX_FILES)} files, so it is no memory folder.`,
        );
      if (name === '.git')
        draft.note(`${paths.child(folder, name)} stays behind, and with it the folder that it is in.`);
      if (name === '.git' || name === ARCHIVE_NAME) continue;
      if (type === 'folder') visit(paths.child(folder, name), `${prefix}${name}/`);
      else names.push(prefix + name);
      if (type === 'file') bytes += files.stat(paths.child(folder, name))?.bytes ?? 0;
      if (bytes > MAX_MIB * 2 ** 20)
        throw new Refusal('bad-path', `${root} holds more than ${MAX_MIB} MiB, so it is no memory folder.`);
    }
  };
  visit(root, '');
  return names;
}

function sameContent({ files }: World, a: string, b: string): boolean {
  const contentOf = (path: string): string | undefined => {
    const content = files.read(path, MAX_FILE_BYTES);
    return typeof content === 'string' ? undefined : (content.base64 ?? content.text);
  };
  const second = contentOf(b);
  return second !== undefined && second === contentOf(a);
}
