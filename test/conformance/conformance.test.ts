import { expect, test } from 'vitest';
import { cases, predict } from './predict';

test.for(cases)('$name', async (spec) => {
  const { ours, theirs } = await predict(spec, spec.expect);
  expect(ours).toEqual(theirs);
});
