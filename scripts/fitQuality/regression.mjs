// Logistic regression with a squared penalty, by gradient descent with Adam over all examples at once. Nothing is random,
// so the same labels give the same weights.
const ROUNDS = 400;
const RATE = 0.05;

/**
 * An example has `clues`, a list of names with their figures, a `target` from 0 to 1, and a `count` of how much it matters.
 * `penaltyOf` says how strongly the weight of a name is drawn to 0.
 */
export function regression(examples, penaltyOf) {
  const names = [...new Set(examples.flatMap(({ clues }) => clues.map(([name]) => name)))];
  const columns = new Map(names.map((name, column) => [name, column]));
  const rows = examples.map(({ clues, target, count }) => ({
    columns: Int32Array.from(clues, ([name]) => columns.get(name)),
    figures: Float64Array.from(clues, ([, figure]) => figure),
    target,
    count,
  }));
  const penalties = names.map(penaltyOf);
  const [weights, mean, square] = [0, 1, 2].map(() => new Float64Array(names.length));
  for (let round = 1; round <= ROUNDS; round++) {
    const slopes = weights.map((weight, column) => penalties[column] * weight);
    for (const { columns, figures, target, count } of rows) {
      let sum = 0;
      for (let at = 0; at < columns.length; at++) sum += weights[columns[at]] * figures[at];
      const error = count * (1 / (1 + Math.exp(-sum)) - target);
      for (let at = 0; at < columns.length; at++) slopes[columns[at]] += error * figures[at];
    }
    const rate = RATE * (1 - round / ROUNDS);
    for (const [column, slope] of slopes.entries()) {
      mean[column] = 0.9 * mean[column] + 0.1 * slope;
      square[column] = 0.99 * square[column] + 0.01 * slope ** 2;
      weights[column] -= (rate * mean[column]) / (Math.sqrt(square[column]) + 1e-9);
    }
  }
  return new Map(names.map((name, column) => [name, weights[column]]));
}
