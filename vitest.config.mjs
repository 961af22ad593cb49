import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/agents'], testTimeout: 60_000 } },
      {
        test: {
          name: 'agents',
          include: ['test/agents/*.test.ts'],
          globalSetup: 'test/agents/install.ts',
          testTimeout: 120_000,
          maxConcurrency: 2,
        },
      },
    ],
  },
});
