// When keeping all that two files say would make a heap, in which an owner finds each thing twice.
import { groupBy } from '../../lists';
import { differInAgent } from '../agentNames';
import { wordsOf } from '../likeness';
import type { Comparison } from './comparison';
import { statementsOf } from './document';
import { STANDS_ALONE_UNITS } from './matching';
import { isStatement, type Passage, sectionOf, sizeOf } from './outline';
import type { Difference } from './setting';

/** Both wordings are kept where they make up at most this share of the copy. */
const MAX_SHARE = 0.25;
/** So few lines are no heap, however short their file is. */
const HANDFUL = { count: 3, units: 400 };
/** With this share of the shorter file equal, two files are mostly the same text. */
const MOSTLY = 0.5;
const MAX_CODE_LINES = 5;
const MAX_TORN_SECTIONS = 2;
/** So much new text does not fit an agent's start, and stays in its copy in any case. */
const MAX_PAIRS = 250_000;
const MIN_WORD_UNITS = 4;
const MIN_WORDS = 3;
const STEM_UNITS = 5;

/** Why the copy has to stay until the user has chosen between the wordings of `doubled`, as a clause. */
export function whyToChoose(comparison: Comparison, doubled: readonly Difference[]): string | undefined {
  const passages = doubled.map(({ copy }) => copy);
  if (passages.some(({ kind }) => kind === 'block'))
    return 'another tool keeps a block in it that differs from its other copy, and both would load';
  if (doubled.some(({ shared, copy }) => differInAgent(shared.text, copy.text)))
    return "it is a copy with another agent's names and folders in it, and one file cannot have both";
  const size = sizeOf(passages);
  const isHandful = passages.length <= HANDFUL.count && size <= HANDFUL.units;
  if (!isHandful && (size > MAX_SHARE * comparison.general || !isMostlyEqual(comparison)))
    return 'it says much in other words than its other copy, and one file would say all that twice';
  if (passages.some(({ kind }) => kind === 'step'))
    return 'it has another version of a numbered procedure, and the two cannot be mixed';
  if (passages.some(({ kind }) => kind === 'row'))
    return 'it has another version of a row in a table, which makes no sense by itself';
  if (passages.some(({ children }) => children.length > 0))
    return 'it has another version of a line that leads in to a list or a block, which makes no sense by itself';
  if (passages.some(({ kind, key }) => kind === 'code' && key.split('\n').length > MAX_CODE_LINES))
    return 'it has another version of a long block of code, and its agent would get both';
  if (passages.some(({ parent }) => parent?.kind === 'lead' && parent.key.length >= STANDS_ALONE_UNITS))
    return 'it has another version of an item, and its agent would get the sentence above that list twice';
  return undefined;
}

/** Whether the copy would be left as a document with gaps all through it, since it `keeps` parts of many sections. */
export function isRiddled({ copy, own }: Comparison, keeps: ReadonlySet<Passage>): boolean {
  const sections = groupBy(statementsOf(copy), (one) => sectionOf(one));
  const torn = [...sections.values()].filter(
    (all) =>
      all.some((one) => keeps.has(one) && !own.has(one)) && all.some((one) => !keeps.has(one) && one.kind !== 'lead'),
  );
  return torn.length > MAX_TORN_SECTIONS;
}

/** Whether the two were written apart, and have their subjects in common, though hardly a passage pairs with another. */
export function isRetelling(comparison: Comparison): boolean {
  if (isMostlyEqual(comparison)) return false;
  const { retold } = unpairedOf(comparison);
  const hasReworded = [...comparison.matches.values()].some(({ relation }) => relation === 'reworded');
  return retold.length > (hasReworded ? 0 : 1) || sizeOf(retold) > MAX_SHARE * comparison.general;
}

/** Whether much of what a version would add to the shared file is there already, in words too different to offer a choice. */
export function addsRetelling(comparison: Comparison): boolean {
  const { all, retold } = unpairedOf(comparison);
  return retold.length > HANDFUL.count && sizeOf(retold) > MAX_SHARE * sizeOf(all);
}

/** The copy's general text that has no twin, and what of it has most of its words in one passage of the shared file. */
function unpairedOf({ copy, shared, matches, own }: Comparison): { all: Passage[]; retold: Passage[] } {
  const taken = new Set([...matches.values()].map(({ twin }) => twin));
  const theirs = statementsOf(shared).flatMap((one) => (taken.has(one) ? [] : new Set(stemsOf(one))));
  const isRetold = (passage: Passage): boolean => {
    const stems = stemsOf(passage);
    const least = Math.max(MIN_WORDS, MOSTLY * stems.length);
    return theirs.some((other) => stems.filter((stem) => other.has(stem)).length >= least);
  };
  const all = statementsOf(copy).filter((one) => !matches.has(one) && !own.has(one));
  return { all, retold: all.length * theirs.length <= MAX_PAIRS ? all.filter(isRetold) : [] };
}

function isMostlyEqual({ shared, matches, general }: Comparison): boolean {
  const equal = [...matches].flatMap(([one, { relation }]) => (relation !== 'reworded' && isStatement(one) ? one : []));
  return sizeOf(equal) >= MOSTLY * Math.min(general, sizeOf(statementsOf(shared)));
}

function stemsOf({ key }: Passage): string[] {
  const words = [...wordsOf(key)].filter(({ length }) => length >= MIN_WORD_UNITS);
  return [...new Set(words.map((word) => word.slice(0, STEM_UNITS)))];
}
