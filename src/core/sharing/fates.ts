import { INDEX_NAME } from '../model/notes';
import { ARCHIVE_NAME } from '../ops/archive';
import { bodyOf } from '../ops/noteText';
import { splitLines } from '../text/lines';
import type { Texts } from './files';

/** Deleting a folder's only note, with its entry, is ordinary. */
const MIN_LOST = 3;

/** Whether nothing is left of what a folder held. Claude may have begun a new one in its place since. */
export function isWiped(base: Texts, now: Texts): boolean {
  const partsOf = (texts: Texts): string[][] =>
    [...texts].flatMap(([name, text]) =>
      name.endsWith(INDEX_NAME)
        ? splitLines(text).flatMap((line) => (/^\uFEFF?(?:#|\s*$)/.test(line) ? [] : [[line.trim()]]))
        : [[name, bodyOf(text)]],
    );
  const [before, left] = [partsOf(base), new Set(partsOf(now).flat().filter(Boolean))];
  return now.size === 0 || (before.length >= MIN_LOST && !before.flat().some((part) => left.has(part)));
}

/** The new name of a note that `side` has renamed and not edited. Archiving is no rename: an edit brings a note back. */
export function newNameOf(name: string, base: Texts, side: Texts): string | undefined {
  const body = bodyOf(base.get(name) ?? '');
  const isIt = ([other, text]: [string, string]): boolean =>
    !base.has(other) && !other.startsWith(`${ARCHIVE_NAME}/`) && bodyOf(text) === body;
  const [found, rival] = body === '' ? [] : [...side].filter(isIt);
  return rival ? undefined : found?.[0];
}
