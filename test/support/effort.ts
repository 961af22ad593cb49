/** A few seeded runs. `FUZZ_TIMES=100 FUZZ_SEED=7` makes a hundred times as many, and others. */
export const effort = (runs) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: runs * Number(process.env.FUZZ_TIMES ?? 1),
});
