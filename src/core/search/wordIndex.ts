import MiniSearch from 'minisearch';
import { fieldsEnd } from '../text/frontMatter';
import { type Document, eachWord } from './document';
import type { Query } from './query';
import { eachTerm } from './terms';

const BM25 = { k: 1.5, b: 0.75, d: 0 };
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
export class WordIndex extends MiniSearch<Document> {
  private readonly documents = new Map<string, Document>();
  private units = 0;
  /** The scores of the last query's terms, of which a keystroke changes one. */
  private lastTerms = new Map<string, Float64Array>();

  constructor(cues?: RegExp) {
    super({
      idField: 'path',
      fields: ['text'],
      extractField: (document, field) => (field === 'path' ? document.path : termsOf(document, cues).join(' ')),
      tokenize: (terms) => (terms === '' ? [] : terms.split(' ')),
      processTerm: (term) => term,
      autoVacuum: false,
    });
  }

  /** Makes the index hold these documents, a step for each that it has to add or remove. */
  *update(documents: readonly Document[]): Generator<undefined, void, undefined> {
    this.lastTerms.clear();
    const wanted = new Map(documents.map((document) => [document.path, document]));
    for (const [path, old] of this.documents) {
      const now = wanted.get(path);
      if (now?.text === old.text && now.names === old.names) continue;
      this.remove(old);
      this.documents.delete(path);
      this.units -= lengthOf(old);
      yield;
    }
    for (const document of documents) {
      const isNew = !this.documents.has(document.path);
      this.documents.set(document.path, document);
      if (!isNew) continue;
      this.add(document);
      // The library takes the number of different words for a length, which an index of a few words cannot count.
      this._fieldLength.set(this._nextId - 1, [lengthOf(document)]);
      this.units += lengthOf(document);
      yield;
    }
  }

  /** Best first. */
  *ranked(query: Query): Generator<Scored> {
    this._avgFieldLength = [this.units / this.documentCount];
    const keys = query.terms.map((term, at) => (isPrefix(query, term, at) ? `${term}*` : term));
    this.lastTerms = new Map(keys.map((key) => [key, this.lastTerms.get(key) ?? this.scoresOf(key)]));
    const totals = new Float64Array(this._nextId);
    for (const scores of this.lastTerms.values())
      for (let id = 0; id < totals.length; id++) totals[id] = (totals[id] ?? 0) + (scores[id] ?? 0);
    // A query matches thousands of files and needs a few dozen, so they are put in order a batch at a time.
    const levels = totals.filter((score) => score > 0).sort();
    for (let [end, ceiling] = [levels.length, Infinity]; end > 0; end -= BATCH) {
      const floor = levels[Math.max(0, end - BATCH)] ?? 0;
      const batch: Scored[] = [];
      for (let id = 0; id < totals.length; id++) {
        const score = totals[id] ?? 0;
        const document = score >= floor && score < ceiling && this.documents.get(this._documentIds.get(id));
        if (document) batch.push({ document, score });
      }
      yield* batch.sort((a, b) => b.score - a.score || (a.document.path < b.document.path ? -1 : 1));
      ceiling = floor;
    }
  }

  /** A term that ends in `*` also finds the words that start with it. */
  private scoresOf(key: string): Float64Array {
    const [term, scores] = [key.replace('*', ''), new Float64Array(this._nextId)];
    // In order, so that the sum is the same to the last digit whichever way the index was built.
    const found = term === key ? [term] : [...this._index.atPrefix(term).keys()].sort();
    for (const other of found) this.addScores(scores, other, other === term ? 1 : PREFIX_WEIGHT);
    return scores;
  }

  /**
   * Adds each file's score for a term, by the library's own id. Its `search` would make several objects for each of
   * thousands of files, which takes far longer than the scoring, so its scoring step gets one to reuse.
   */
  private addScores(totals: Float64Array, term: string, weight: number): void {
    let id = 0;
    const result = {
      terms: [term],
      match: { [term]: { push(): void {} } },
      get score(): number {
        return totals[id] ?? 0;
      },
      set score(total: number) {
        totals[id] = total;
      },
    };
    const results = {
      get(next: number): object {
        id = next;
        return result;
      },
    };
    // biome-ignore lint/complexity/useLiteralKeys: the method is private, and the version is pinned.
    this['termResults'](term, term, weight, 1, this._index.get(term), { text: 1 }, undefined, BM25, results);
  }

  holds(term: string): boolean {
    return this._index.has(term);
  }

  /** How much a term tells, from its share of the files. */
  rarity(term: string): number {
    return Math.log((this.documentCount + 1) / ((this._index.get(term)?.get(0)?.size ?? 0) + 0.5));
  }
}

/** Whether a term also finds the words that start with it. */
export function isPrefix({ terms, unfinished }: Query, term: string, at: number): boolean {
  return term.length >= (unfinished && at === terms.length - 1 ? MIN_UNFINISHED_UNITS : MIN_PREFIX_UNITS);
}

function termsOf({ text, names }: Document, cues?: RegExp): string[] {
  const terms: string[] = [];
  const bodyStart = fieldsEnd(text);
  const takeName = (term: string): void => {
    for (let time = 0; time < NAME_WEIGHT; time++) terms.push(term);
  };
  eachTerm(names, takeName, cues);
  eachWord(text, (term, offset) => (offset < bodyStart ? takeName(term) : terms.push(term)), cues);
  return terms;
}

function lengthOf({ text, names }: Document): number {
  return text.length + names.length;
}
