import { type Content, type Files, type FolderEntry, realOf, type World } from '../model/world';
import type { FileChange } from './plan';

/** Later than any file on disk. */
const JUST_WRITTEN = Number.MAX_SAFE_INTEGER;

/** The files as they would be after the changes, which `keyOf` finds by path. */
export function filesWith(
  saved: World,
  changes: () => ReadonlyMap<string, FileChange>,
  keyOf: (path: string) => string,
): Files {
  const { files, paths } = saved;
  const changeAt = (path: string): FileChange | undefined =>
    changes().size > 0 ? changes().get(keyOf(path)) : undefined;
  const createdBelow = (folder: string): FileChange[] => {
    const found: FileChange[] = [];
    const outer = changes().size > 0 ? keyOf(folder) : folder;
    for (const [key, change] of changes())
      if (change.before === null && change.after !== null && key.startsWith(outer) && paths.isBelow(outer, key))
        found.push(change);
    return found;
  };
  const contentOf = ({ binary }: FileChange, text: string): Content =>
    binary ? { text: '', validUtf8: false, base64: text } : { text, validUtf8: true };
  return {
    realPath: (path) => (changeAt(path) ? realOf(saved, path) : files.realPath(path)),
    stat(path) {
      const change = changeAt(path);
      if (!change)
        return (
          files.stat(path) ?? (createdBelow(path).length > 0 ? { type: 'folder', bytes: 0, modified: 0 } : undefined)
        );
      if (change.after === null) return undefined;
      const modified = files.stat(change.moved ? (change.source ?? path) : path)?.modified ?? JUST_WRITTEN;
      return { type: 'file', bytes: change.after.length, modified, inode: files.stat(path)?.inode };
    },
    read(path, maxBytes) {
      const change = changeAt(path);
      if (!change) return files.read(path, maxBytes);
      return change.after === null ? 'missing' : contentOf(change, change.after);
    },
    list(folder) {
      const listing = files.list(folder);
      if (changes().size === 0) return listing;
      const entries = new Map<string, FolderEntry>(
        listing.entries
          .filter(({ name }) => changeAt(paths.child(folder, name))?.after !== null)
          .map((entry) => [entry.name, entry]),
      );
      for (const { path } of createdBelow(folder)) {
        const [name = '', deeper] = paths.relative(realOf(saved, folder), realOf(saved, path)).split('/');
        if (!entries.has(name)) entries.set(name, { name, type: deeper ? 'folder' : 'file' });
      }
      return entries.size > 0 ? { entries: [...entries.values()] } : { ...listing, entries: [] };
    },
  };
}
