import { describe, expect, test } from 'vitest';
import { observe } from '../conformance/observe.mjs';
import { cases, predict } from '../conformance/predict';
import { randomDocuments, randomTree } from './randomTree';
import { repositoryCase } from './repositoryCase';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const TREES = Number(process.env.TREES ?? 200);
const CHECKOUTS = process.env.CHECKOUTS?.split(':') ?? [];

const seeds = (count) => Array.from({ length: count }, (_, at) => FIRST_SEED + at);

async function expectAgreement(spec) {
  const { ours, theirs } = await predict(spec, await observe(spec));
  expect(ours).toEqual(theirs);
}

describe.concurrent('the real Claude Code', () => {
  test.for(cases)('still does what $name recorded', async (spec) => {
    expect(await observe(spec)).toEqual(spec.expect);
  });

  test.for(seeds(TREES))('loads what we say in random tree %i', (seed) => expectAgreement(randomTree(seed)));

  test.for(seeds(TREES / 20))('reads random Markdown %i as we do', (seed) =>
    expectAgreement(randomDocuments(seed, 200)),
  );

  test.for(CHECKOUTS)('loads what we say in %s', (checkout) => expectAgreement(repositoryCase(checkout)));
});
