import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/agents', 'test/editor', 'test/install'],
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
