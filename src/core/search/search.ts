import { type Document, openingOf } from './document';
import { passageFinder } from './passages';
import type { Query } from './query';
import { type Scored, WordIndex } from './wordIndex';

export interface Hit<D extends Document> {
  readonly document: D;
  readonly offset: number;
  readonly score: number;
}

interface Options<D> {
  readonly limit: number;
  accepts(document: D): boolean;
  /** Of two files that match about as well, the one in the user's current project comes first. */
  isAtHand?(document: D): boolean;
  /** It holds every word of the documents. Without it, an index is built for this query alone. */
  readonly whole?: WordIndex;
}

/** The best files by BM25 are read again for their passages. */
const MIN_REREAD = 30;
const MAX_PASSAGES = 3;
const PASSAGE_WEIGHT = 1.5;
const AT_HAND_WEIGHT = 1.05;
const FURTHER_SHARE = 0.6;
const FURTHER_WEIGHT = 0.5;

/** Best first. */
export function search<D extends Document>(
  documents: ReadonlyMap<string, D>,
  typed: Query,
  { limit, accepts, isAtHand, whole }: Options<D>,
): Hit<D>[] {
  if (typed.terms.length + typed.phrases.length === 0) return [];
  const index = whole ?? new WordIndex(typed.cues);
  if (!whole) for (const _ of index.update([...documents.values()]));
  // "deploym" is longer than the stem that it is on its way to, so it is the start of no term.
  const ahead = index.holds(typed.terms.at(-1) ?? '') ? [] : typed.ahead.filter((term) => index.holds(term));
  const query = { ...typed, terms: [...new Set([...typed.terms, ...ahead])] };
  const candidates = index.candidatesFor(query);
  const ranked = query.terms.length > 0 ? index.ranked(query) : unranked(documents, candidates);
  const passagesIn = passageFinder(index, query);

  const hits: Hit<D>[] = [];
  let read = 0;
  for (const { document: indexed, score } of ranked) {
    const document = (candidates?.has(indexed.path) ?? true) && documents.get(indexed.path);
    if (!document || query.phrases.some((phrase) => document.text.search(phrase) < 0) || !accepts(document)) continue;
    const [best = { offset: openingOf(document.text), score: 0 }, ...others] = passagesIn(document.text, MAX_PASSAGES);
    const total = (score + PASSAGE_WEIGHT * best.score) * (isAtHand?.(document) ? AT_HAND_WEIGHT : 1);
    hits.push({ document, offset: best.offset, score: total });
    // Another passage of the same file is a hit too if it has most of what the best has, but other files come first.
    for (const { offset, score: own } of others)
      if (own >= best.score * FURTHER_SHARE)
        hits.push({ document, offset, score: (total * FURTHER_WEIGHT * own) / best.score });
    if (++read >= Math.max(MIN_REREAD, limit)) break;
  }
  return hits.sort((a, b) => b.score - a.score).slice(0, limit);
}

/** For a query of nothing but phrases, such as one of stop words. */
function* unranked(documents: ReadonlyMap<string, Document>, candidates?: ReadonlySet<string>): Generator<Scored> {
  for (const document of documents.values()) if (candidates?.has(document.path) ?? true) yield { document, score: 0 };
}
