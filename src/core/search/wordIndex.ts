import { remember } from '../lists';
import { fieldsEnd } from '../text/frontMatter';
import { type Document, eachWord } from './document';
import { Postings } from './postings';
import type { Query } from './query';
import { eachTerm } from './terms';
import { WordPairs } from './wordPairs';

/** BM25's two constants: how soon repeats stop counting, and how much a long file is marked down. */
const SATURATION = 1.5;
const LENGTH_WEIGHT = 0.75;
/** A word of a file's name, its front matter or its index entry counts this many times. */
const NAME_WEIGHT = 2;
/** Of a word that only starts like a term. */
export const PREFIX_WEIGHT = 0.2;
const BATCH = 200;
const MIN_PREFIX_UNITS = 5;
const MIN_UNFINISHED_UNITS = 3;

export interface Scored {
  readonly document: Document;
  readonly score: number;
}

/**
 * BM25 over whole files. With `cues` it holds only the words of one query, which takes a fraction of the time to
 * build and gives that query the same scores.
 */
export class WordIndex {
  /** By id. A removed document leaves a gap, which the next new one takes. */
  private readonly documents: (Document | undefined)[] = [];
  private readonly terms = new Map<string, Postings>();
  private readonly lengths: number[] = [];
  /** The scores of the last query's terms, of which a keystroke changes one. */
  private lastTerms = new Map<string, Float64Array>();
  /** Worth building only for many queries. */
  private readonly pairs?: WordPairs;
  private count = 0;
  private units = 0;

  constructor(private readonly cues?: RegExp) {
    this.pairs = cues ? undefined : new WordPairs();
  }

  /** Makes the index hold these documents, a step for each that it has to add or remove. */
  *update(documents: readonly Document[]): Generator<undefined, void, undefined> {
    this.lastTerms.clear();
    this.pairs?.reserve(documents.length);
    const wanted = new Map(documents.map((document) => [document.path, document]));
    const gaps: number[] = [];
    for (const [id, old] of this.documents.entries()) {
      const now = old && wanted.get(old.path);
      if (now && now.text === old.text && now.names === old.names) {
        this.documents[id] = now;
        wanted.delete(now.path);
        continue;
      }
      gaps.push(id);
      if (old) yield this.remove(id, old);
    }
    for (const document of wanted.values()) yield this.add(gaps.pop() ?? this.documents.length, document);
  }

  /** Best first. */
  *ranked(query: Query): Generator<Scored> {
    const keys = query.terms.map((term, at) => (isPrefix(query, term, at) ? `${term}*` : term));
    this.lastTerms = new Map(keys.map((key) => [key, this.lastTerms.get(key) ?? this.scoresOf(key)]));
    const totals = new Float64Array(this.documents.length);
    for (const scores of this.lastTerms.values())
      for (let id = 0; id < totals.length; id++) totals[id] = (totals[id] ?? 0) + (scores[id] ?? 0);
    yield* this.inOrder(totals);
  }

  /** The paths of the documents that may have the phrases of a query, or undefined if any may. */
  candidatesFor(query: Query): ReadonlySet<string> | undefined {
    const { pairs } = this;
    if (!pairs || query.pairs.length === 0) return undefined;
    const found = this.documents.filter((_, id) => pairs.mayHave(id, query.pairs));
    return new Set(found.flatMap((document) => document?.path ?? []));
  }

  holds(term: string): boolean {
    return this.terms.has(term);
  }

  /** How much a term tells, from its share of the files. */
  rarity(term: string): number {
    return Math.log((this.count + 1) / ((this.terms.get(term)?.size ?? 0) + 0.5));
  }

  /** By id. A term that ends in `*` also finds the words that start with it. */
  private scoresOf(key: string): Float64Array {
    const [term, scores] = [key.replace('*', ''), new Float64Array(this.documents.length)];
    const { count, lengths, units } = this;
    for (const found of term === key ? [term] : this.startingWith(term)) {
      const postings = this.terms.get(found);
      const size = postings?.size ?? 0;
      const weight = (found === term ? 1 : PREFIX_WEIGHT) * Math.log(1 + (count - size + 0.5) / (size + 0.5));
      postings?.each((id, times) => {
        const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (lengths[id] ?? 0) * count) / units);
        scores[id] = (scores[id] ?? 0) + (weight * times * (SATURATION + 1)) / (times + damping);
      });
    }
    return scores;
  }

  /** In order, so that a sum is the same to the last digit whichever way the index was built. */
  private startingWith(start: string): string[] {
    const found: string[] = [];
    for (const term of this.terms.keys()) if (term.startsWith(start)) found.push(term);
    return found.sort();
  }

  /** A query matches thousands of files and needs a few dozen, so they are put in order a batch at a time. */
  private *inOrder(totals: Float64Array): Generator<Scored> {
    const sorted = totals.toSorted();
    const levels = sorted.subarray(sorted.lastIndexOf(0) + 1);
    for (let [end, ceiling] = [levels.length, Infinity]; end > 0; end -= BATCH) {
      const floor = levels[Math.max(0, end - BATCH)] ?? 0;
      const batch: Scored[] = [];
      for (let id = 0; id < totals.length; id++) {
        const score = totals[id] ?? 0;
        const document = score >= floor && score < ceiling && this.documents[id];
        if (document) batch.push({ document, score });
      }
      yield* batch.sort((a, b) => b.score - a.score || (a.document.path < b.document.path ? -1 : 1));
      ceiling = floor;
    }
  }

  private add(id: number, document: Document): undefined {
    for (const [term, times] of termsOf(document, this.cues))
      remember(this.terms, term, () => new Postings()).add(id, times);
    this.pairs?.set(id, document.text);
    this.documents[id] = document;
    this.lengths[id] = lengthOf(document);
    this.count++;
    this.units += lengthOf(document);
  }

  private remove(id: number, document: Document): undefined {
    for (const term of termsOf(document, this.cues).keys()) {
      const postings = this.terms.get(term);
      postings?.remove(id);
      if (postings?.size === 0) this.terms.delete(term);
    }
    this.documents[id] = undefined;
    this.count--;
    this.units -= lengthOf(document);
  }
}

/** Whether a term also finds the words that start with it. */
export function isPrefix({ terms, unfinished }: Query, term: string, at: number): boolean {
  return term.length >= (unfinished && at === terms.length - 1 ? MIN_UNFINISHED_UNITS : MIN_PREFIX_UNITS);
}

/** How often each term counts. */
function termsOf({ text, names }: Document, cues?: RegExp): Map<string, number> {
  const terms = new Map<string, number>();
  const bodyStart = fieldsEnd(text);
  const take = (term: string, times: number): void => void terms.set(term, (terms.get(term) ?? 0) + times);
  eachTerm(names, (term) => take(term, NAME_WEIGHT), cues);
  eachWord(text, (term, offset) => take(term, offset < bodyStart ? NAME_WEIGHT : 1), cues);
  return terms;
}

/** In characters, since an index of a few words cannot count the others. */
function lengthOf({ text, names }: Document): number {
  return text.length + names.length;
}
