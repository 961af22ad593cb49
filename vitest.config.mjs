import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

const tests = join(import.meta.dirname, 'test');

/** The tests that use a real disk, and not the simulated one. */
const onRealDisk = () =>
  readdirSync(tests, { recursive: true })
    .filter((name) => name.endsWith('.test.ts'))
    .filter((name) =>
      /support\/(?:scratch|cli|machines|history|server|transcripts)'/.test(readFileSync(join(tests, name), 'utf8')),
    )
    .map((name) => `test/${name.replaceAll('\\', '/')}`);

const unsuited = [
  // The cases were recorded from Claude Code on Linux, with a disk that tells letter case apart.
  ...(process.platform === 'linux' ? [] : ['test/conformance']),
  // These make their scratch home with HOME, which Windows ignores, and use FIFOs, file modes, signals and sh.
  ...(process.platform === 'win32' ? onRealDisk() : []),
];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/agents', 'test/editor', 'test/install', ...unsuited],
          testTimeout: 60_000,
          maxWorkers: 2,
        },
      },
      {
        test: {
          name: 'agents',
          include: ['test/agents/*.test.ts'],
          globalSetup: 'test/agents/install.ts',
          testTimeout: 120_000,
          maxConcurrency: 2,
        },
      },
      { test: { name: 'install', include: ['test/install/*.test.ts'], testTimeout: 300_000 } },
      {
        test: {
          name: 'editor',
          include: ['test/editor/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 20_000 } },
          fileParallelism: false,
        },
      },
    ],
  },
});
