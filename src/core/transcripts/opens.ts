import { remember } from '../lists';
import type { Opens, World } from '../model/world';
import type { Activity } from './activity';

/** When a file was opened, by the key of its path without symlinks. */
export type OpenTimes = Map<string, { readonly path: string; readonly times: Set<number> }>;

/** Moves opens to the notes' present names. `dir` has no symlinks, and no open is older than `since`. */
type Follow = (dir: string, opened: OpenTimes, since: number) => void;

/** Undefined if no transcript is of a conversation that had this memory. */
export function opensOf(world: World, dir: string, activities: readonly Activity[], follow: Follow): Opens | undefined {
  const { files, paths } = world;
  const real = files.realPath(dir);
  const spellings = [...new Set([dir, real])];
  const inFolder = (path = ''): string | undefined => {
    const folder = spellings.find((spelling) => paths.isBelow(spelling, path));
    return folder && real + path.slice(folder.length);
  };
  // A conversation that is forked starts as a copy of the other's rows, so a time counts once.
  const opened: OpenTimes = new Map();
  const conversations = new Set<string>();
  let [from, to] = [Infinity, 0];
  for (const { conversation, deeds, first, last, index, start } of activities) {
    let isTouched = false;
    for (const { action, path, asked } of deeds) {
      const own = inFolder(path);
      isTouched ||= own !== undefined;
      if (own && action === 'open')
        remember(opened, paths.key(own), () => ({ path: own, times: new Set<number>() })).times.add(asked);
    }
    // Not every transcript says which index was loaded.
    const isHome = index === undefined && start !== undefined && paths.basename(dir) === 'memory';
    if (first === undefined || !(isTouched || inFolder(index) || isHome)) continue;
    conversations.add(conversation);
    [from, to] = [Math.min(from, first), Math.max(to, last ?? first)];
  }
  if (conversations.size === 0) return undefined;
  if (opened.size > 0) follow(real, opened, from);
  const sorted = new Map([...opened].map(([key, { times }]) => [key, [...times].sort((a, b) => b - a)]));
  return {
    from,
    to,
    conversations: conversations.size,
    of: (path) => sorted.get(paths.key(inFolder(path) ?? path)) ?? [],
  };
}
