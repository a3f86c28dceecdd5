import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/build.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Most tests wait on a server or a child process, so two cores carry two files.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    maxConcurrency: 3,
    isolate: false,
  },
});
