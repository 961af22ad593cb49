import MiniSearch from 'minisearch';
import { type Document, headerOf } from './document';
import type { Query } from './query';
import { termsIn } from './terms';

const BM25 = { k: 1.5, b: 0.75, d: 0 };
/** A word of a file's name, its front matter or its index entry counts this many times. */
const NAME_WEIGHT = 2;
/** Of a word that only starts like a term. */
export const PREFIX_WEIGHT = 0.2;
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

  constructor(cues?: RegExp) {
    super({
      idField: 'path',
      fields: ['text'],
      extractField: (document, field) => (field === 'path' ? document.path : termsOf(document, cues).join(' ')),
      tokenize: (terms) => terms.split(' '),
      processTerm: (term) => term,
      autoVacuum: false,
    });
  }

  /** Makes the index hold these documents, a step for each that it has to add or remove. */
  *update(documents: readonly Document[]): Generator<undefined, void, undefined> {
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
      this._fieldLength.set(this._idToShortId.get(document.path) ?? -1, [lengthOf(document)]);
      this.units += lengthOf(document);
      yield;
    }
  }

  /** Best first. */
  *ranked(query: Query): Generator<Scored> {
    this._avgFieldLength = [this.units / this.documentCount];
    const results = this.search(query.terms.join(' '), {
      prefix: (term, at) => isPrefix(query, term, at),
      weights: { prefix: PREFIX_WEIGHT, fuzzy: 0 },
      bm25: BM25,
    });
    // The library multiplies by the number of terms that match, which lets a long file win on common words.
    for (const result of results) result.score /= result.queryTerms.length;
    for (const { id, score } of results.sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1))) {
      const document = this.documents.get(id);
      if (document) yield { document, score };
    }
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
  if (cues && text.search(cues) < 0 && names.search(cues) < 0) return [];
  const header = headerOf(text);
  const about = termsIn(`${names}\n${header}`, cues);
  return termsIn(text.slice(header.length), cues).concat(...Array.from({ length: NAME_WEIGHT }, () => about));
}

function lengthOf({ text, names }: Document): number {
  return text.length + names.length;
}
