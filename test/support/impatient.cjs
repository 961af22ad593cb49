// Preloaded into the command, so that the two minutes which a step of git may take pass in PATIENCE milliseconds.
const original = globalThis.setTimeout;
globalThis.setTimeout = (work, delay, ...args) =>
  original(work, delay === 120_000 ? Number(process.env.PATIENCE) : delay, ...args);
