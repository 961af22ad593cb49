import { tagsIn, typeInName } from '../model/notes';
import { fieldsEnd, findHeader, readFrontMatter } from '../text/frontMatter';
import type { Parser } from '../text/parser';
import { eachTerm, type OnTerm } from './terms';

/** What is ranked of a file. */
export interface Document {
  readonly path: string;
  readonly text: string;
  /** What it is called elsewhere: its file name, and its entry in the index. */
  readonly names: string;
}

/** At the start of a line: a key, or all of what Claude Code stamps on every note. */
const BOOKKEEPING = /[ \t]*(?:(?:type|node_type|originSessionId|modified):.*|[\w-]+:)/y;

/** As `eachTerm`, but of the front matter only the note's own words count. */
export function eachWord(text: string, take: OnTerm, cues?: RegExp): void {
  const bodyStart = fieldsEnd(text);
  let [lineEnd, ownFrom] = [-1, 0];
  const takeOwn = (term: string, offset: number): void => {
    if (offset < bodyStart && offset > lineEnd) {
      BOOKKEEPING.lastIndex = text.lastIndexOf('\n', offset) + 1;
      [lineEnd, ownFrom] = [text.indexOf('\n', offset) >>> 0, BOOKKEEPING.test(text) ? BOOKKEEPING.lastIndex : 0];
    }
    if (offset >= Math.min(ownFrom, bodyStart)) take(term, offset);
  };
  eachTerm(text, takeOwn, cues);
}

/** A plain value in the front matter, at any depth. A filter asks thousands of notes, and YAML would take seconds. */
export function headerValue(text: string, key: 'type' | 'modified'): string | undefined {
  const header = text.slice(0, fieldsEnd(text));
  return [...header.matchAll(new RegExp(`(?:^[ \\t]*|[{,] *)${key}: +["']?([^"'#,}\\r\\n]+)`, 'gm'))]
    .at(-1)?.[1]
    ?.trim();
}

export function typeOf(name: string, text: string): string | undefined {
  return headerValue(text, 'type')?.toLowerCase() ?? typeInName(name);
}

/** Whether a note has each of these tags, in any letter case. Only a likely one is parsed. */
export function hasTags(parser: Parser, text: string, wanted: readonly string[]): boolean {
  if (wanted.length === 0) return true;
  const plain = (tag: string): string => tag.trim().replace(/^#/, '').toLowerCase();
  const own = text.includes('tags') ? tagsIn(readFrontMatter(parser, text)?.data ?? {}).map(plain) : [];
  return wanted.every((tag) => own.includes(plain(tag)));
}

/** The `name` of a note only repeats its file name, so it makes a poor passage. */
export function isOnNameLine(text: string, offset: number): boolean {
  return offset < fieldsEnd(text) && text.startsWith('name:', text.lastIndexOf('\n', offset) + 1);
}

/** Where to show a file that matches by name alone: its description, or else its first words. */
export function openingOf(text: string): number {
  const { yaml, removed } = findHeader(text) ?? {};
  const description = text.slice(0, yaml?.end ?? 0).search(/^description:/m);
  return description >= 0 ? description : (removed?.end ?? Math.max(0, text.search(/\S/)));
}

/** Gives the `names` of each note that goes with this index. */
export function namesIn(index: string): (name: string) => string {
  const entries = new Map<string, string>();
  for (const line of index.split('\n')) {
    const [first, second] = line.length > 2000 ? [] : (line.match(/\]\((?:\.\/)?[^()\s]+\.md\)/g) ?? []);
    // What a line with several links says of which note cannot be told.
    if (first && !second) entries.set(first.replace(/^\]\((?:\.\/)?|\)$/g, ''), line.replace(first, ']'));
  }
  return (name) => `${name.slice(0, -'.md'.length)}\n${entries.get(name) ?? ''}`;
}
