import { INDEX_NAME } from '../model/notes';
import { ARCHIVE_NAME } from '../ops/archive';
import { bodyOf } from '../ops/noteText';
import { splitLines } from '../text/lines';
import type { Texts } from './files';
import { mergeNote } from './mergeText';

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

/** `editor`'s version of a note, under the name that `other` has given it. Archiving is no rename. */
export function followRename(
  name: string,
  base: Texts,
  editor: Texts,
  other: Texts,
): { name: string; text: string } | undefined {
  const body = bodyOf(base.get(name) ?? '');
  const isIt = ([newName, text]: [string, string]): boolean =>
    !base.has(newName) && !editor.has(newName) && !newName.startsWith(`${ARCHIVE_NAME}/`) && bodyOf(text) === body;
  const [found, rival] = body === '' ? [] : [...other].filter(isIt);
  if (!found || rival) return undefined;
  const text = mergeNote({ base: base.get(name), local: editor.get(name) ?? '', incoming: found[1] });
  return text === undefined ? undefined : { name: found[0], text };
}
