import { type Entry, entryList, isListed, plainText } from '../model/entries';
import { Memory } from '../model/memory';
import { noteLinks } from '../model/noteLinks';
import { INDEX_NAME } from '../model/notes';
import { secretsIn } from '../model/secrets';
import type { World } from '../model/world';
import { linesOnlyIn } from '../plan/merge';
import type { FileChange } from '../plan/plan';
import { count, firstInWords, inWords, lineCount, shorten } from '../text/figures';
import { fieldsEnd, findHeader } from '../text/frontMatter';
import { splitLines } from '../text/lines';
import { maskIn, type Secret } from '../text/secrets';
import { withLf } from '../text/spans';
import { noteKey, notesNamedIn, titleOfLine } from './listedNotes';

/** A file has shrunk if it has lost this share of its text, and more than a sentence. */
const SHRINK_SHARE = 0.4;
const SHRINK_UNITS = 100;
/** So has one that has lost this many lines, however long it still is. */
const SHRINK_LINES = 50;
const MAX_ALERTS = 10;
const EMPTY_NAME = /^name:[ \t]*(?:""|'')[ \t]*\r?$/m;

type Folder = Pick<Memory, 'dir' | 'owner'>;

/** What to call out in a change by someone else. `memoryOf` gives the memory folder that a file is in, if any. */
export function alertsOn(
  world: World,
  files: readonly FileChange[],
  memoryOf: (path: string) => Folder | undefined,
): string[] {
  const { paths } = world;
  const earlier = new Map(files.map(({ path, before }) => [path, before]));
  const gone = new Set(files.flatMap(({ path, after }) => (after === null ? path : [])));
  const losses = files.flatMap(({ path, after, source = path }) => {
    if (after === null) return [];
    const [name, before, memory] = [paths.basename(path), earlier.get(source) ?? '', memoryOf(path)];
    if (!memory) return shrinkAlerts(name, before, after);
    if (path !== paths.child(memory.dir, INDEX_NAME))
      return [...shrinkAlerts(name, before, after), ...headerAlerts(name, before, after)];
    // An index is meant to lose the entries of notes that are deleted or renamed.
    const ofIndex = indexAlerts(world, new Memory(world, memory.dir, memory.owner), before, after, gone);
    return gone.size > 0 ? ofIndex : [...shrinkAlerts(name, before, after), ...ofIndex];
  });
  return [...secretAlerts(world, files), ...losses];
}

/** For storing. A file's name may hold a secret too. */
export function firstAlerts(alerts: readonly string[]): string[] | undefined {
  const more = alerts.length > MAX_ALERTS ? [`And ${alerts.length - MAX_ALERTS} more like these.`] : [];
  return alerts.length > 0 ? [...alerts.slice(0, MAX_ALERTS).map((alert) => maskIn(alert)), ...more] : undefined;
}

/** Says where a change has put a secret that none of its files had before, and never what it is. */
export function secretAlerts(world: World, files: readonly FileChange[]): string[] {
  const secretsOf = (text: string | null): (Secret & { value: string })[] =>
    text ? (secretsIn(world, text) ?? []).map((one) => ({ ...one, value: text.slice(one.start, one.end) })) : [];
  const texts = files.filter(({ binary }) => !binary);
  let known: Set<string> | undefined;
  return texts.flatMap(({ path, after }) => {
    const [first, ...others] = secretsOf(after).filter(({ value }) => {
      known ??= new Set(texts.flatMap(({ before }) => secretsOf(before)).map((secret) => withLf(secret.value)));
      return !known.has(withLf(value));
    });
    if (!first) return [];
    const line = lineCount(after?.slice(0, first.start + 1) ?? '');
    const more = others.length > 0 ? `, and ${others.length} more` : '';
    return `A secret was written: ${first.kind} at line ${line} of ${world.paths.basename(path)}${more}.`;
  });
}

/** Claude Code writes an empty name into a header in which it finds none, and keeps nothing that it did not find. */
function headerAlerts(name: string, before: string, after: string): string[] {
  const [was, is] = [before.slice(0, fieldsEnd(before)), after.slice(0, fieldsEnd(after))];
  if (!EMPTY_NAME.test(is) || EMPTY_NAME.test(was)) return [];
  const has = (header: string, key: string): boolean => new RegExp(`^[ \\t]*${key}:[ \\t]*[^\\s]`, 'm').test(header);
  const lost = ['name', 'description', 'type'].filter((key) => has(was, key) && (key === 'name' || !has(is, key)));
  return lost.length > 0
    ? [`The header was replaced by name: "", so ${name} has lost its ${inWords(lost)}.`]
    : [`The header now reads name: "", so ${name} has no name.`];
}

/** Front matter alone is no text. */
export function isEmptied(text: string): boolean {
  return text.slice(findHeader(text)?.removed.end).trim() === '';
}

export function shrinkAlerts(name: string, before: string, after: string): string[] {
  const [was, is] = [before, after].map((text) => text.replace(/\s+/g, '').length) as [number, number];
  if (isEmptied(after) && !isEmptied(before)) return [`${name} was emptied.`];
  const lostLines = linesOnlyIn(before, null).length - linesOnlyIn(after, null).length;
  if (was - is < SHRINK_UNITS || (was - is < was * SHRINK_SHARE && lostLines < SHRINK_LINES)) return [];
  const lines = `from ${count(splitLines(before).length, 'line')} to ${splitLines(after).length}`;
  return [`${name} shrank by ${Math.floor((100 * (was - is)) / was)}%, ${lines}.`];
}

/** What a new text of an index has cost: entries that are gone, and lines that are now past the cut. */
function indexAlerts(world: World, memory: Memory, before: string, after: string, goneNotes: Set<string>): string[] {
  const gone = vanished(world, memory, before, after, goneNotes);
  const lostBefore = new Map<string, number>();
  for (const { text } of memory.loadOf(before).cut?.entries ?? [])
    lostBefore.set(text, (lostBefore.get(text) ?? 0) + 1);
  const pushed = (memory.loadOf(after).cut?.entries ?? []).filter(({ text }) => {
    const times = lostBefore.get(text) ?? 0;
    lostBefore.set(text, times - 1);
    return times <= 0;
  });
  return [
    ...(gone.length > 0
      ? [`${count(gone.length, 'index entry', 'index entries')} vanished: ${listed(gone, before)}.`]
      : []),
    ...(pushed.length > 0
      ? [`It pushed ${count(pushed.length, 'line')} past the cut, out of Claude's sight: ${listed(pushed, after)}.`]
      : []),
  ];
}

/**
 * An entry lives on while a link leads to its note, while a new entry differs from it only in its link or, if it has
 * no link, while a new entry has most of its words. One that goes with its note has not vanished either.
 */
function vanished(world: World, memory: Memory, before: string, after: string, goneNotes: Set<string>): Entry[] {
  const path = memory.indexPath;
  const [was, is] = [before, after].map((text) => entryList(world, memory, path, text).entries.filter(isListed)) as [
    Entry[],
    Entry[],
  ];
  const [oldTexts, newTexts] = [was, is].map((entries) => new Set(entries.map(({ text }) => text.trim())));
  const linked = new Set(noteLinks(world, path, after).map(({ target }) => target));
  const links = noteLinks(world, path, before).sort((a, b) => a.start - b.start);
  let next = 0;
  const added = is.filter(({ text }) => !oldTexts?.has(text.trim()));
  const [newWords, newWordings] = [new Set(added.flatMap(wordsOf)), new Set(added.map(({ text }) => plainText(text)))];
  const goneKeys = new Set([...goneNotes].map((note) => noteKey(world.paths, memory.dir, note)));
  const namesGone = ({ text }: Entry): boolean =>
    goneKeys.size > 0 && [...notesNamedIn(world, path, text.trimStart())].some((key) => goneKeys.has(key));
  return was.filter((entry) => {
    const first = next;
    while ((links[next]?.start ?? Infinity) < entry.block.end) next++;
    if (newTexts?.has(entry.text.trim()) || newWordings.has(plainText(entry.text)) || namesGone(entry)) return false;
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

function listed(entries: readonly Pick<Entry, 'text'>[], index: string): string {
  return firstInWords(entries, ({ text }) => `"${shorten(titleOfLine(index, text), 40)}"`);
}
