// From labelled blocks to the weights of their clues.
import { hasWords } from './indexes.mjs';
import { regression } from './regression.mjs';

/** A line without a label is wanted a little more than one that could go. */
const TARGET_OF_UNLABELLED = 0.15;
/** A longer block was labelled by one decision, and does not count for more. */
const MAX_COUNTED_LINES = 10;
/** A word that fewer owners use says more about them than about indexes. */
const MIN_OWNERS = 8;
const PENALTY = { word: 10, other: 40 };
const MIN_WEIGHT = 0.03;

const isWord = (name) => name.endsWith("'");

/** Each index has its `clone`, its `blocks`, and the lines to `keep` and to let `go`. */
export function weightsFrom(indexes) {
  const owners = new Map();
  for (const { clone, blocks } of indexes)
    for (const [name] of blocks.flatMap(({ clues }) => clues))
      owners.set(name, (owners.get(name) ?? new Set()).add(clone.split('+')[0]));
  const isCommon = (name) => owners.get(name)?.size >= MIN_OWNERS;

  const examples = indexes.flatMap(({ blocks, keep, go }, number) =>
    blocks.flatMap(({ firstLine, lines, clues }) => {
      const targets = lines
        .flatMap((line, at) => (hasWords(line) ? firstLine + at : []))
        .map((at) => (keep.includes(at) ? 1 : go.includes(at) ? 0 : TARGET_OF_UNLABELLED));
      if (targets.length === 0) return [];
      return {
        // Some indexes have more worth keeping than others. A weight for each takes that up, and is then thrown away.
        clues: [['base', 1], [`index ${number}`, 4], ...clues.filter(([name]) => isCommon(name))],
        target: targets.reduce((sum, target) => sum + target) / targets.length,
        count: Math.min(targets.length, MAX_COUNTED_LINES),
      };
    }),
  );
  const weights = regression(examples, (name) => (name === 'base' ? 0 : isWord(name) ? PENALTY.word : PENALTY.other));
  const kept = [...weights].filter(
    ([name, weight]) => name === 'base' || (isCommon(name) && Math.abs(weight) >= MIN_WEIGHT),
  );
  kept.sort(([a], [b]) => isWord(a) - isWord(b) || (a < b ? -1 : 1));
  return Object.fromEntries(kept.map(([name, weight]) => [name, Number(weight.toFixed(2))]));
}
