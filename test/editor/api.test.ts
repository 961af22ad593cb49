import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeDemo } from '../../scripts/demo.mjs';
import { withScratch } from '../support/scratch';
import { runInHost } from './inHost.mjs';

test('the API suite passes in a real extension host', () =>
  withScratch(async (dir) => {
    const { tests, passes } = await runInHost(join(import.meta.dirname, 'suite', 'index.cjs'), dir, writeDemo(dir));
    expect(tests).toBeGreaterThan(0);
    expect(passes).toBe(tests);
  }));
