import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { expect, test } from 'vitest';
import { writeDemo } from '../../scripts/demo.mjs';
import { cacheDir, root } from '../../scripts/programs.mjs';
import { withScratch } from '../support/scratch';

test('the API suite passes in a real extension host', () =>
  withScratch(async (dir) => {
    const demo = writeDemo(dir);
    const statsFile = join(dir, 'stats.json');
    await runTests({
      vscodeExecutablePath: process.env.VSCODE_EXECUTABLE ?? join(import.meta.dirname, 'launcher.mjs'),
      extensionDevelopmentPath: root,
      extensionTestsPath: join(import.meta.dirname, 'suite', 'index.cjs'),
      launchArgs: [
        demo.project,
        `--user-data-dir=${join(dir, 'editor')}`,
        `--extensions-dir=${join(dir, 'extensions')}`,
      ],
      extensionTestsEnv: {
        HOME: demo.home,
        XDG_CACHE_HOME: dirname(cacheDir),
        SUITE_SETUP: JSON.stringify({ ...demo, statsFile }),
      },
    });

    // A killed extension host reports success, so the suite writes its counts as its last act.
    const { tests, passes } = JSON.parse(readFileSync(statsFile, 'utf8'));
    expect(tests).toBeGreaterThan(0);
    expect(passes).toBe(tests);
  }));
