import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runTests } from '@vscode/test-electron';
import { cacheDir, root } from '../../scripts/programs.mjs';

/**
 * Runs a module in a real extension host that has `setup.workspace` or `setup.project` open, and returns what it wrote to its
 * `resultFile`. A killed host reports success, so only that file shows that the module ran to its end.
 */
export async function runInHost(module, dir, setup, extension = root) {
  const resultFile = join(dir, 'result.json');
  await runTests({
    vscodeExecutablePath: process.env.VSCODE_EXECUTABLE ?? fileURLToPath(new URL('launcher.mjs', import.meta.url)),
    extensionDevelopmentPath: extension,
    extensionTestsPath: module,
    launchArgs: [
      setup.workspace ?? setup.project,
      `--user-data-dir=${join(dir, 'host')}`,
      `--extensions-dir=${join(dir, 'extensions')}`,
    ],
    extensionTestsEnv: {
      HOME: setup.home,
      XDG_CACHE_HOME: dirname(cacheDir),
      SUITE_SETUP: JSON.stringify({ ...setup, resultFile }),
    },
  });
  return JSON.parse(readFileSync(resultFile, 'utf8'));
}
