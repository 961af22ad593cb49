import { lstatSync, type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from './files';

/**
 * When a file came to be at its path by a move or a link, if that was after `other` last changed, and else 0. Both
 * are status times, so a home that was copied whole, which renews them all, does not count as moved.
 */
export function movedSince(path: string, other: string): number {
  const statsOf = (at: string, stat = statSync): Stats[] =>
    [attempt(() => stat(at))].filter((stats) => typeof stats === 'object');
  const times = [...statsOf(path), ...statsOf(path, lstatSync)].map(({ ctimeMs }) => ctimeMs);
  // A new entry changes both times of a folder, and a rename only one.
  for (let folder = dirname(path); /[/\\]rules(?:[/\\]|$)/.test(folder); folder = dirname(folder))
    times.push(
      ...statsOf(folder, lstatSync).flatMap((stats) =>
        stats.ctimeMs > stats.mtimeMs || stats.isSymbolicLink() ? stats.ctimeMs : [],
      ),
    );
  const latest = Math.max(0, ...times);
  return statsOf(other).some(({ ctimeMs }) => latest > ctimeMs) ? latest : 0;
}
