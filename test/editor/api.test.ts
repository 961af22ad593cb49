import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeDemo } from '../../scripts/demo.mjs';
import { withScratch } from '../support/scratch';
import { runInHost } from './inHost.mjs';

test(
  'the API suite passes in a real extension host',
  () =>
    withScratch(async (dir) => {
      const demo = writeDemo(dir);
      // In a workspace file, folders can come and go without a new extension host.
      const workspace = join(dir, 'suite.code-workspace');
      writeFileSync(workspace, JSON.stringify({ folders: [{ path: demo.project }] }));
      const suite = join(import.meta.dirname, 'suite', 'index.cjs');
      const { tests, passes } = await runInHost(suite, dir, { ...demo, workspace, grep: process.env.GREP });
      expect(tests).toBeGreaterThan(0);
      expect(passes).toBe(tests);
    }),
  200_000,
);
