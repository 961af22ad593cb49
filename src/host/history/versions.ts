import { isUtf8 } from 'node:buffer';
import { basename, dirname } from 'node:path';
import { Refusal } from '../../core/refusal';
import { readCurrent, requireUndiverted } from '../writing/target';
import { bytesOf } from './differences';
import type { Entry, RecordedFile } from './formats';
import type { Journal, RecordedChange } from './journal';
import { expectedIn } from './seen';
import { type Change, listChanges } from './undo';

/** One text that a file has had. */
export interface Version extends Pick<RecordedFile, 'binary' | 'mode'> {
  /** The change that made it, or `ID^` for what that change found, or `start` for a file that has never changed. */
  readonly id: string;
  /** Null where it was deleted. */
  readonly text: string | null;
  /** The file's own time, in milliseconds. */
  readonly time: number;
  readonly change?: Change;
}

/** The paths that a file has had, each with the last change in which it was this file's. */
export function namesOf(changes: readonly Entry[], path: string): Map<string, number> {
  const names = new Map([[path, Infinity]]);
  for (const { id, files } of changes)
    for (const file of files)
      if (file.moved && file.source && names.has(file.path) && !names.has(file.source))
        names.set(file.source, Number(id));
  return names;
}

/** Where the file that was last at a path has been moved to, or else that path. */
export function latestName(changes: readonly Entry[], path: string): string {
  let name = path;
  for (const { files } of changes.toReversed()) {
    if (files.some((file) => file.path === path && file.after !== null)) name = path;
    else name = files.find(({ moved, source }) => moved && source === name)?.path ?? name;
  }
  return name;
}

/** Newest first, and through renames. */
export function versionsOf(journal: Journal, path: string): Version[] {
  const changes = listChanges(journal);
  const names = namesOf(changes, path);
  const versions: Version[] = [];
  for (const change of changes.toReversed()) {
    const own = change.files.filter((file) => !file.redacted && Number(change.id) <= (names.get(file.path) ?? 0));
    const [from, to] = [own.find(({ before }) => before !== null), own.find(({ after }) => after !== null)];
    const time = to?.written ?? Date.parse(change.time);
    const { binary, mode } = from ?? to ?? {};
    if (from && from.before !== versions.at(-1)?.text)
      versions.push({ id: `${change.id}^`, text: from.before, time: from.modified ?? time, binary, mode });
    if (own.length > 0) versions.push({ id: change.id, text: to?.after ?? null, time, binary, mode, change });
  }
  const known = versions.length === 0 && expectedIn(journal, [], [dirname(path)])[0]?.files.get(basename(path));
  return known ? [{ ...known, id: 'start', time: known.modified ?? 0 }] : versions.reverse();
}

/** The change that gives a file the whole text of one of its versions. */
export function changeToVersion(journal: Journal, path: string, id: string): RecordedChange {
  const { text, binary: wasBinary, mode, time } = versionsOf(journal, path).find((version) => version.id === id) ?? {};
  if (!text) {
    const cause =
      text === null
        ? `Change ${id} deleted ${basename(path)}. Choose the version before it.`
        : `The history has no version ${id} of ${path}.`;
    throw new Refusal('bad-input', cause);
  }
  const stored = journal.texts.get(text);
  if (stored === undefined)
    throw new Refusal('conflict', `The text of version ${id} in ${journal.dir} is missing or damaged.`);
  requireUndiverted(path);
  const current = readCurrent({ path, binary: true });
  const sides = [current === null ? null : Buffer.from(current, 'base64'), bytesOf({ stored, binary: wasBinary })];
  const binary = sides.some((bytes) => bytes && !isUtf8(bytes)) || undefined;
  const [before = null, after = null] = sides.map((bytes) => bytes?.toString(binary ? 'base64' : 'utf8'));
  return { path, before, after, binary, mode, modified: time };
}
