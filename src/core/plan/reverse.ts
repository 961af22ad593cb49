import { NOTHING_WRITTEN, Refusal } from '../refusal';
import { findHeader } from '../text/frontMatter';
import { bomOf, splitLines, withoutBom } from '../text/lines';
import type { Paths } from '../text/paths';
import { mergeStamped, mergeStampedKeepingBoth, partsOf } from './mergeStamped';
import type { FileChange, Plan } from './plan';

/** A file as it is now, in the encoding of its change. */
type ReadCurrent = (change: FileChange) => string | null;

/**
 * The plan that takes `changes` back, merged with whatever has been written since. Refuses if that would lose text,
 * unless it is to `keepBoth`: the earlier text then comes back beside the later one.
 */
export function reverse(
  paths: Paths,
  title: string,
  changes: readonly FileChange[],
  read: ReadCurrent,
  { keepBoth = false } = {},
): Plan {
  const notes: string[] = [];
  const current = new Map(changes.map((change) => [change.path, read(change)]));
  const now = ({ path }: FileChange): string | null => current.get(path) ?? null;
  const nameOf = ({ path }: FileChange): string => paths.basename(path);
  const movedTo = new Map(changes.filter(({ moved }) => moved).map((change) => [change.source, change]));
  const origins = new Set(changes.filter(({ after }) => after === null).map(({ path }) => path));

  const refuse = (change: FileChange, what: string): never => {
    const { path, after, binary } = change;
    throw new Refusal(
      'conflict',
      `${nameOf(change)} ${what} after "${title}", and undoing would lose that.${NOTHING_WRITTEN}`,
      binary ? undefined : { path, before: after, after: now(change) },
    );
  };
  // Two versions of a line would break a file of settings.
  const mayKeepBoth = ({ path, binary }: FileChange): boolean => keepBoth && !binary && /\.mdc?$/i.test(path);
  const both = (change: FileChange, base: string, text: string, target: string): string => {
    const result = mergeStampedKeepingBoth(base, text, target);
    if (target !== '')
      notes.push(`${nameOf(change)} gets both the earlier and the later text. Delete what is outdated.`);
    if (target !== '' && result.keptHeader)
      notes.push(`The header of ${nameOf(change)} stays as it is now. The earlier one is in the history.`);
    return result.text;
  };
  const merged = (change: FileChange, target: string): string => {
    const text = now(change);
    if (text === change.after) return target;
    if (text === null && !keepBoth) return refuse(change, 'was deleted');
    if (text === null) {
      notes.push(`${nameOf(change)} was deleted since, and comes back.`);
      return target;
    }
    if (change.binary) return refuse(change, 'was changed');
    const result = mergeStamped(change.after ?? '', text, target);
    if (typeof result === 'string') return result;
    return mayKeepBoth(change)
      ? both(change, change.after ?? '', text, target)
      : refuse(change, `was edited at line ${result.line}`);
  };

  const uncreate = (change: FileChange): string | null => {
    const text = now(change);
    // What was written to a moved file since goes back with it.
    if (text === null || (change.moved && origins.has(change.source ?? ''))) return null;
    const rest = merged(change, '');
    if (withoutBom(rest).trim() === '') return null;
    notes.push(`${nameOf(change)} stays, with only the text that was added to it later.`);
    return findHeader(rest) ? rest : partsOf(text).header + rest;
  };
  const undelete = (change: FileChange, before: string): string => {
    const twin = movedTo.get(change.path);
    const text = twin && now(twin) !== null ? merged(twin, before) : before;
    const other = now(change);
    if (other === null || other === text) return text;
    // An append to a missing index makes a new one. Any other file of that name is a different text.
    if (nameOf(change) === 'MEMORY.md') return merged(change, text);
    return mayKeepBoth(change) ? both(change, partsOf(text).header, other, text) : refuse(change, 'was created again');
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
