import { likeness, wordsOf } from '../likeness';

/** The share of words that a line has in common with a rule which it rewords. */
const ALIKE = 0.5;
/** Less will do for a line that stands where the rule stood. */
const ALIKE_IN_PLACE = 0.2;
/** A line keeps this many rules in mind, in case closer lines take the first. */
const MAX_RIVALS = 20;

export interface Wording {
  readonly text: string;
  /** The fingerprint of the nearest entry above it that the base has too. */
  readonly below: string;
}

/** Gives each new line the old rule that it rewords, if there is one. The closest pairs are made first. */
export function pairs<Now extends Wording, Old extends Wording>(
  lines: readonly Now[],
  rules: readonly Old[],
): Map<Now, Old> {
  const olds = rules.map((rule) => ({ rule, words: wordsOf(rule.text) }));
  const matches = lines.flatMap((line) => {
    const words = wordsOf(line.text);
    return olds
      .map(({ rule, words: own }) => ({
        line,
        rule,
        share: likeness(own, words),
        isInPlace: rule.below === line.below,
      }))
      .filter(({ share, isInPlace }) => share >= (isInPlace ? ALIKE_IN_PLACE : ALIKE))
      .sort((a, b) => b.share - a.share)
      .slice(0, MAX_RIVALS);
  });
  const paired = new Map<Now, Old>();
  const used = new Set<Old>();
  for (const { line, rule } of matches.sort((a, b) => b.share - a.share || Number(b.isInPlace) - Number(a.isInPlace))) {
    if (paired.has(line) || used.has(rule)) continue;
    paired.set(line, rule);
    used.add(rule);
  }
  return paired;
}

/** For each fingerprint of a sequence, the nearest one before it that is among the anchors. */
export function anchorsIn(sequence: readonly string[], anchors: ReadonlySet<string>): Map<string, string> {
  let last = '';
  return new Map(
    sequence.map((print) => {
      const above = last;
      if (anchors.has(print)) last = print;
      return [print, above];
    }),
  );
}
