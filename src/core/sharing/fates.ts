import { groupBy } from '../lists';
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

/** Finds `editor`'s version of a note, under the name that `other` has given it. Archiving is no rename. */
export function renamesIn(
  base: Texts,
  editor: Texts,
  other: Texts,
): (name: string) => { name: string; text: string } | undefined {
  const isNew = ([name]: [string, string]): boolean =>
    !base.has(name) && !editor.has(name) && !name.startsWith(`${ARCHIVE_NAME}/`);
  const newcomers = groupBy(base.size > 0 ? [...other].filter(isNew) : [], ([, text]) => bodyOf(text));
  newcomers.delete('');
  return (name) => {
    const [found, rival] = newcomers.get(bodyOf(base.get(name) ?? '')) ?? [];
    if (!found || rival) return undefined;
    const text = mergeNote({ base: base.get(name), local: editor.get(name) ?? '', incoming: found[1] });
    return text === undefined ? undefined : { name: found[0], text };
  };
}
