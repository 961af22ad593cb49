import { describe, expect, test } from 'vitest';
import { observe } from '../conformance/observe.mjs';
import { cases, compareWith, predict } from '../conformance/predict';
import { runRaw } from '../conformance/sandbox.mjs';
import { randomDocuments, randomTree } from './randomTree';
import { repositoryCase } from './repositoryCase';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const TREES = Number(process.env.TREES ?? 100);
const CHECKOUTS = process.env.CHECKOUTS?.split(':') ?? [];

const seeds = (count) => Array.from({ length: count }, (_, at) => FIRST_SEED + at);

/** Returns what the request shows, once Compare with Last Session has found the transcript to show the same. */
async function observeAndCompare(spec) {
  const run = await runRaw(spec);
  const observed = await observe(spec, run);
  const { launch, onDemand = [] } = observed;
  const distinct = (files) => new Set(files.map(({ path }) => path)).size;
  expect(await compareWith(spec, run)).toEqual({ compared: distinct(launch) + distinct(onDemand), unlike: [] });
  return observed;
}

async function expectAgreement(spec) {
  const { ours, theirs } = await predict(spec, await observeAndCompare(spec));
  expect(ours).toEqual(theirs);
}

describe.concurrent('the real Claude Code', () => {
  test.for(cases)('still does what $name recorded', async (spec) => {
    expect(await observeAndCompare(spec)).toEqual(spec.expect);
  });

  test.for(seeds(TREES))('loads what we say in random tree %i', (seed) => expectAgreement(randomTree(seed)));

  test.for(seeds(TREES / 20))('reads random Markdown %i as we do', (seed) =>
    expectAgreement(randomDocuments(seed, 200)),
  );

  test.for(CHECKOUTS)('loads what we say in %s', (checkout) => expectAgreement(repositoryCase(checkout)));
});
