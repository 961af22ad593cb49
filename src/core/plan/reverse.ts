import { NOTHING_WRITTEN, Refusal } from '../refusal';
import { findHeader } from '../text/frontMatter';
import { bomOf, splitLines, withoutBom } from '../text/lines';
import type { Paths } from '../text/paths';
import { merge } from './merge';
import type { FileChange, Plan } from './plan';

/** A file as it is now, in the encoding of its change. */
type ReadCurrent = (change: FileChange) => string | null;

/** The plan that takes `changes` back, merged with whatever has been written since. Refuses if that would lose text. */
export function reverse(paths: Paths, title: string, changes: readonly FileChange[], read: ReadCurrent): Plan {
  const notes: string[] = [];
  const current = new Map(changes.map((change) => [change.path, read(change)]));
  const now = ({ path }: FileChange): string | null => current.get(path) ?? null;
  const movedTo = new Map(changes.filter(({ moved }) => moved).map((change) => [change.source, change]));
  const origins = new Set(changes.filter(({ after }) => after === null).map(({ path }) => path));

  const refuse = (change: FileChange, what: string): never => {
    const { path, after, binary } = change;
    throw new Refusal(
      'conflict',
      `${paths.basename(path)} ${what} after "${title}", and undoing would lose that.${NOTHING_WRITTEN}`,
      binary ? undefined : { path, before: after, after: now(change) },
    );
  };
  const merged = (change: FileChange, target: string): string => {
    const text = now(change) ?? refuse(change, 'was deleted');
    if (text === change.after) return target;
    const result = change.binary ? refuse(change, 'was changed') : merge(change.after ?? '', text, target);
    return typeof result === 'string' ? result : refuse(change, `was edited at line ${result.line}`);
  };

  const uncreate = (change: FileChange): string | null => {
    // What was written to a moved file since goes back with it.
    if (now(change) === null || (change.moved && origins.has(change.source ?? ''))) return null;
    const rest = merged(change, '');
    if (withoutBom(rest).trim() === '') return null;
    notes.push(`${paths.basename(change.path)} stays, with only the text that was added to it later.`);
    const created = change.after ?? '';
    return findHeader(rest) ? rest : created.slice(0, findHeader(created)?.removed.end ?? 0) + rest;
  };
  const undelete = (change: FileChange, before: string): string => {
    const twin = movedTo.get(change.path);
    const text = twin && now(twin) !== null ? merged(twin, before) : before;
    if (now(change) === null || now(change) === text) return text;
    // An append to a missing index makes a new one. Any other file of that name is a different text.
    return paths.basename(change.path) === 'MEMORY.md' ? merged(change, text) : refuse(change, 'was created again');
  };

  // A file that stays needs the line that links it, which is therefore treated as if it had been written later.
  const remains = new Map(
    changes.filter(({ before }) => before === null).map((change) => [change.path, uncreate(change)]),
  );
  const links = [...remains].flatMap(([path, text]) => (text === null ? [] : [`](${paths.basename(path)})`]));
  const unedit = (change: FileChange, before: string, after: string): string => {
    const keeps = (line: string): boolean => links.some((link) => line.includes(link) && !before.includes(link));
    const base = splitLines(after)
      .filter((line) => !keeps(line))
      .join('');
    return merged(
      base === after || change.binary ? change : { ...change, after: bomOf(after) + withoutBom(base) },
      before,
    );
  };

  const reversed = changes.map((change): FileChange => {
    const { path, before, after, binary } = change;
    const twin = movedTo.get(path);
    const restored =
      before === null
        ? (remains.get(path) ?? null)
        : after === null
          ? undelete(change, before)
          : unedit(change, before, after);
    const origin = twin && now(twin) !== null && now(change) === null ? { source: twin.path, moved: true } : {};
    return { path, before: now(change), after: restored, binary, ...origin };
  });
  return { title: `Undo "${title}"`, changes: reversed.filter(({ before, after }) => before !== after), notes };
}
