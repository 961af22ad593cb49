import { INDEX_NAME, type NoteFile } from './notes';
import { byName, type Fault, type FolderEntry, MAX_FILES, MAX_FOLDERS, type World } from './world';

/** All that lies in a folder, at any depth. Names are relative to it, with forward slashes. */
export interface FolderTree {
  /** Everything but folders. A symlink is listed, and never followed. */
  readonly files: readonly FolderEntry[];
  readonly folders: readonly string[];
  /** These are git's own folders, which are not looked into. */
  readonly repositories: readonly string[];
  /** The content of these folders is missing from the other lists. */
  readonly unlisted: readonly { readonly name: string; readonly fault: Fault }[];
}

/** The archive is a tree of its own, with the same limits as the notes. */
export const MAX_TREE_FOLDERS = 2 * MAX_FOLDERS;
const MAX_TREE_FILES = 2 * MAX_FILES;

/** File managers and Claude Code keep these for themselves, and make them anew. Nobody would miss one. */
const LITTER = /^(?:\.DS_Store|Thumbs\.db|desktop\.ini|\.consolidate-lock)$/i;

export function listTree(world: World, root: string): FolderTree {
  const files: FolderEntry[] = [];
  const folders: string[] = [];
  const repositories: string[] = [];
  const unlisted: FolderTree['unlisted'][number][] = [];
  const visit = (path: string, folder: string): void => {
    const { entries, fault } = world.files.list(path);
    if (fault && fault !== 'missing') unlisted.push({ name: folder, fault });
    if (files.length + entries.length > MAX_TREE_FILES) {
      unlisted.push({ name: folder, fault: 'too-many-files' });
      return;
    }
    for (const entry of entries.toSorted(byName)) {
      const name = folder === '' ? entry.name : `${folder}/${entry.name}`;
      if (entry.name.toLowerCase() === '.git') repositories.push(name);
      else if (entry.type !== 'folder') {
        if (!LITTER.test(entry.name)) files.push({ name, type: entry.type });
      } else if (folders.length >= MAX_TREE_FOLDERS) unlisted.push({ name, fault: 'too-many-folders' });
      else {
        folders.push(name);
        visit(world.paths.child(path, entry.name), name);
      }
    }
  };
  visit(root, '');
  return { files, folders, repositories, unlisted };
}

/** The indexes in a memory's subfolders, such as `team/MEMORY.md`, which a listing of notes leaves out. */
export function nestedIndexesIn(world: World, dir: string): NoteFile[] {
  const isShown = (name: string): boolean => !/(?:^|\/)\./.test(name);
  if (!world.files.list(dir).entries.some(({ name, type }) => type === 'folder' && isShown(name))) return [];
  return listTree(world, dir)
    .files.filter(({ name }) => name.endsWith(`/${INDEX_NAME}`) && isShown(name))
    .map((file) => ({ ...file, path: world.paths.join(dir, file.name) }));
}
