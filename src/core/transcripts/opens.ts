import type { Opens, World } from '../model/world';
import type { Activity } from './activity';

/** Undefined if no transcript is of a conversation that had this memory. */
export function opensOf({ files, paths }: World, dir: string, activities: readonly Activity[]): Opens | undefined {
  const spellings = [...new Set([dir, files.realPath(dir)])];
  const inFolder = (path = ''): string | undefined => {
    const folder = spellings.find((spelling) => paths.isBelow(spelling, path));
    return folder && paths.key(dir + path.slice(folder.length));
  };
  // A conversation that is forked starts as a copy of the other's rows, so a time counts once.
  const times = new Map<string, Set<number>>();
  const conversations = new Set<string>();
  let [from, to] = [Infinity, 0];
  for (const { conversation, deeds, first, last, index, start } of activities) {
    let isTouched = false;
    for (const { action, path, asked } of deeds) {
      const key = inFolder(path);
      isTouched ||= key !== undefined;
      if (key && action === 'open') times.set(key, (times.get(key) ?? new Set<number>()).add(asked));
    }
    // Not every transcript says which index was loaded.
    const isHome = index === undefined && start !== undefined && paths.basename(dir) === 'memory';
    if (first === undefined || !(isTouched || inFolder(index) || isHome)) continue;
    conversations.add(conversation);
    [from, to] = [Math.min(from, first), Math.max(to, last ?? first)];
  }
  if (conversations.size === 0) return undefined;
  const sorted = new Map([...times].map(([path, own]) => [path, [...own].sort((a, b) => b - a)]));
  return {
    from,
    to,
    conversations: conversations.size,
    of: (path) => sorted.get(paths.key(path)) ?? [],
  };
}
