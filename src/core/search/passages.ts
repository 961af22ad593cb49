import { eachWord, isOnNameLine, openingOf } from './document';
import type { Query } from './query';
import { isPrefix, PREFIX_WEIGHT, type WordIndex } from './wordIndex';

/** A place where words of the query stand close together. */
export interface Passage {
  /** Of the first match in its best line. */
  readonly offset: number;
  readonly score: number;
}

interface Match {
  readonly offset: number;
  /** Which term, phrase or compound of the query. */
  readonly key: number;
  readonly weight: number;
}

const WINDOW_UNITS = 300;
const NEIGHBOUR_UNITS = 24;
const NEIGHBOUR_WEIGHT = 0.5;
const REPEAT_WEIGHT = 0.4;
const PHRASE_WEIGHT = 3;
/** Of two lines, the one that Claude sees is shown. */
const COMMENT_WEIGHT = 0.5;
/** Scoring takes the square of this, and more matches in one window tell nothing new. */
const MAX_IN_WINDOW = 30;
const MAX_MATCHES = 5000;

/** Finds the passages of a text for one query, best first and without overlaps. */
export function passageFinder(index: WordIndex, query: Query): (text: string, limit: number) => Passage[] {
  const rarities = query.terms.map((term) => index.rarity(term));
  const rarest = Math.max(1, ...rarities);
  const matched = new Map<string, Omit<Match, 'offset'> | undefined>();
  const matchOf = (term: string): Omit<Match, 'offset'> | undefined => {
    const exact = query.terms.indexOf(term);
    const key =
      exact >= 0 ? exact : query.terms.findIndex((start, at) => isPrefix(query, start, at) && term.startsWith(start));
    const weight = exact >= 0 ? (rarities[key] ?? 0) : PREFIX_WEIGHT * Math.min(index.rarity(term), rarities[key] ?? 0);
    return key < 0 ? undefined : { key, weight };
  };

  const matchesIn = (text: string): Match[] => {
    const matches: Match[] = [];
    const take = (term: string, offset: number): void => {
      if (!matched.has(term)) matched.set(term, matchOf(term));
      const match = matched.get(term);
      if (match) matches.push({ key: match.key, weight: match.weight, offset });
    };
    if (query.terms.length > 0) eachWord(text, take, query.cues);
    for (const [at, pattern] of [...query.phrases, ...query.compounds].entries()) {
      const weight = rarest * (at < query.phrases.length ? PHRASE_WEIGHT : 1);
      for (const { index: offset } of text.matchAll(pattern)) matches.push({ offset, key: -2 - 2 * at, weight });
    }
    // In a huge file, the rarest matches decide.
    if (matches.length > MAX_MATCHES) matches.sort((a, b) => b.weight - a.weight).length = MAX_MATCHES;
    return matches.sort((a, b) => a.offset - b.offset);
  };
  return (text, limit) => bestWindows(text, matchesIn(text), limit);
}

function bestWindows(text: string, matches: readonly Match[], limit: number): Passage[] {
  const windows = matches.map(({ offset }, first) => {
    let last = first;
    while (last - first < MAX_IN_WINDOW && (matches[last + 1]?.offset ?? Infinity) < offset + WINDOW_UNITS) last++;
    return { first, last, score: scoreOf(matches, first, last) };
  });
  const chosen: typeof windows = [];
  for (const window of windows.sort((a, b) => b.score - a.score || a.first - b.first)) {
    if (chosen.length >= limit) break;
    if (chosen.every(({ first, last }) => window.last < first || window.first > last)) chosen.push(window);
  }
  return chosen.map(({ first, last, score }) => ({ score, offset: bestLine(text, matches, first, last) }));
}

/** Each term counts in full once, a little for each repeat, and again where it follows its neighbour in the query. */
function scoreOf(matches: readonly Match[], first: number, last: number): number {
  const seen: number[] = [];
  let score = 0;
  for (let at = first; at <= last; at++) {
    const [match, before] = [matches[at], at > first ? matches[at - 1] : undefined];
    if (!match) continue;
    let repeats = 0;
    for (const key of seen) if (key === match.key) repeats++;
    seen.push(match.key);
    const follows = before?.key === match.key - 1 && match.offset - before.offset <= NEIGHBOUR_UNITS;
    score +=
      (match.weight + (follows ? NEIGHBOUR_WEIGHT * (match.weight + before.weight) : 0)) * REPEAT_WEIGHT ** repeats;
  }
  return score;
}

function bestLine(text: string, matches: readonly Match[], first: number, last: number): number {
  let best = { offset: 0, score: -1 };
  for (let start = first, end = first; start <= last; start = ++end) {
    const offset = matches[start]?.offset ?? 0;
    const lineEnd = text.indexOf('\n', offset) >>> 0;
    while (end < last && (matches[end + 1]?.offset ?? 0) < lineEnd) end++;
    const inComment = text.startsWith('<!--', text.lastIndexOf('\n', offset) + 1);
    const score = isOnNameLine(text, offset) ? 0 : scoreOf(matches, start, end) * (inComment ? COMMENT_WEIGHT : 1);
    if (score > best.score) best = { offset, score };
  }
  return best.score > 0 ? best.offset : openingOf(text);
}
