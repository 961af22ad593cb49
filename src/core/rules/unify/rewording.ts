// Whether one passage is another one, reworded.
import { remember } from '../../lists';
import { forbids, hasLines, hasSentences, likeness, termOf, wordsOf } from '../likeness';
import { isBanned, type Passage } from './outline';

/** `same` also if the twin says all of it and more, and `longer` if it says all that the twin does and more. */
export type Relation = 'same' | 'longer' | 'reworded';

/** The share of words that two passages need in common, by what else shows that they belong together. */
export const REWORDED = { nearby: 0.6, inPlace: 0.35, sameTerm: 0.3, elsewhere: 0.7, withoutItsList: 0.8 };
const MANY_WORDS = 8;
const MANY_LINES = 4;
const WORDS = new WeakMap<Passage, ReadonlySet<string>>();

interface Candidate {
  readonly passage: Passage;
  readonly twin: Passage;
  readonly relation: Relation;
  /** The higher, the surer. */
  readonly score: number;
}

export function compareWords(passage: Passage, twin: Passage, least: number): Candidate | undefined {
  const score = likeness(wordsIn(passage), wordsIn(twin));
  if (score === 0 || familyOf(passage) !== familyOf(twin)) return undefined;
  const relation = relationOf(passage, twin, score);
  const isAlike =
    score >= least || (least === REWORDED.nearby && score >= REWORDED.sameTerm && hasSameTerm(passage, twin));
  if ((relation === 'reworded' && !isAlike) || !areKin(passage, twin)) return undefined;
  if (passage.children.length > 0 && twin.children.length > 0) {
    // "On Windows:" and "On Linux:" are alike, and yet their lists must stay apart.
    const keys = new Set(twin.children.map(({ key }) => key));
    const hasSameList = passage.children.some(({ key }) => keys.has(key)) || hasSameTerm(passage, twin);
    const isSure = hasSameList || (score >= REWORDED.withoutItsList && hasManyWords(passage));
    if (!isSure || forbids(passage.key) !== forbids(twin.key)) return undefined;
  }
  return { passage, twin, relation, score: relation === 'reworded' ? score : 1 + score };
}

/** Whether it says what the other does, "and" more. */
export function goesOn(passage: Passage, other: Passage): boolean {
  const [long = '', short = ''] = [passage, other].map(({ key }) => key.replace(/^(?:we|please) /, ''));
  return long.startsWith(short) && /^,? and /.test(long.slice(short.length));
}

/** Few words are alike by chance. */
export function hasManyWords(passage: Passage): boolean {
  return wordsIn(passage).size >= MANY_WORDS;
}

/** A paragraph may be a list item in another copy, but no heading. */
export function familyOf({ kind }: Passage): string {
  return kind === 'lead' || kind === 'item' || kind === 'step' ? 'text' : kind;
}

export function areKin(passage: Passage, twin: Passage): boolean {
  return familyOf(passage) === familyOf(twin) && isBanned(passage) === isBanned(twin);
}

function hasSameTerm(passage: Passage, twin: Passage): boolean {
  const term = termOf(passage.text);
  return term !== undefined && term === termOf(twin.text);
}

function relationOf(passage: Passage, twin: Passage, score: number): Relation {
  // One command that is also in a long script is an example of its own.
  if (passage.kind === 'code' && score < REWORDED.sameTerm)
    return passage.key.split('\n').length >= MANY_LINES && hasLines(twin.key, passage.key) ? 'same' : 'reworded';
  const has = passage.kind === 'code' ? hasLines : hasSentences;
  if (has(twin.key, passage.key)) return 'same';
  return has(passage.key, twin.key) ? 'longer' : 'reworded';
}

function wordsIn(passage: Passage): ReadonlySet<string> {
  return remember(WORDS, passage, () => wordsOf(passage.key));
}
