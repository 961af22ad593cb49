import { type Entry, entryList, isListed, plainText, titleOf } from '../model/entries';
import type { Memory } from '../model/memory';
import { noteLinks } from '../model/noteLinks';
import type { World } from '../model/world';
import { count, inWords, shorten } from '../text/figures';
import { findHeader } from '../text/frontMatter';
import { splitLines } from '../text/lines';
import { maskIn } from '../text/secrets';

/** A file has shrunk if it has lost this share of its text, and more than a sentence. */
const SHRINK_SHARE = 0.4;
const SHRINK_UNITS = 100;
const MAX_NAMED = 3;

/** Front matter alone is no text. */
export function isEmptied(text: string): boolean {
  return text.slice(findHeader(text)?.removed.end).trim() === '';
}

export function shrinkAlerts(name: string, before: string, after: string): string[] {
  const [was, is] = [before, after].map((text) => text.replace(/\s+/g, '').length) as [number, number];
  if (isEmptied(after) && !isEmptied(before)) return [`${name} was emptied.`];
  if (was - is < Math.max(SHRINK_UNITS, was * SHRINK_SHARE)) return [];
  const lines = `from ${count(splitLines(before).length, 'line')} to ${splitLines(after).length}`;
  return [`${name} shrank by ${Math.floor((100 * (was - is)) / was)}%, ${lines}.`];
}

/** What a new text of an index has cost: entries that are gone, and lines that are now past the cut. */
export function indexAlerts(world: World, memory: Memory, before: string, after: string): string[] {
  const gone = vanished(world, memory, before, after).map(({ text }) => titleOf({ text: maskIn(text) }));
  const lostBefore = new Map<string, number>();
  for (const { text } of memory.loadOf(before).cut?.entries ?? [])
    lostBefore.set(text, (lostBefore.get(text) ?? 0) + 1);
  const pushed = (memory.loadOf(after).cut?.entries ?? []).filter(({ text }) => {
    const times = lostBefore.get(text) ?? 0;
    lostBefore.set(text, times - 1);
    return times <= 0;
  });
  const firstPushed = pushed.slice(0, MAX_NAMED).map(({ text }) => titleOf({ text: maskIn(text) }));
  return [
    ...(gone.length > 0
      ? [`${count(gone.length, 'index entry', 'index entries')} vanished: ${listed(gone, gone.length)}.`]
      : []),
    ...(pushed.length > 0
      ? [
          `It pushed ${count(pushed.length, 'line')} past the cut, out of Claude's sight: ${listed(firstPushed, pushed.length)}.`,
        ]
      : []),
  ];
}

/** An entry lives on while a link leads to its note or, if it has no link, while a new entry has most of its words. */
function vanished(world: World, memory: Memory, before: string, after: string): Entry[] {
  const path = memory.indexPath;
  const [was, is] = [before, after].map((text) => entryList(world, memory, path, text).entries.filter(isListed)) as [
    Entry[],
    Entry[],
  ];
  const [oldTexts, newTexts] = [was, is].map((entries) => new Set(entries.map(({ text }) => text.trim())));
  const linked = new Set(noteLinks(world, path, after).map(({ target }) => target));
  const links = noteLinks(world, path, before).sort((a, b) => a.start - b.start);
  let next = 0;
  const newWords = new Set(is.filter(({ text }) => !oldTexts?.has(text.trim())).flatMap(wordsOf));
  return was.filter((entry) => {
    const first = next;
    while ((links[next]?.start ?? Infinity) < entry.block.end) next++;
    if (newTexts?.has(entry.text.trim())) return false;
    const own = links.slice(first, next).filter(({ start }) => start >= entry.block.start);
    const words = wordsOf(entry);
    const reworded = words.filter((word) => newWords.has(word)).length * 2 > words.length;
    return own.length > 0 ? !own.every(({ target }) => linked.has(target)) : !reworded;
  });
}

function wordsOf({ text }: Entry): string[] {
  return (
    plainText(text)
      .toLowerCase()
      .match(/\p{Ideographic}|[\p{L}\p{N}]+/gu) ?? []
  );
}

function listed(titles: readonly string[], total: number): string {
  const named = titles.slice(0, MAX_NAMED).map((title) => `"${shorten(title, 40)}"`);
  return inWords(total > named.length ? [...named, `${total - named.length} more`] : named);
}
