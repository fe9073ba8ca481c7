import { groupBy } from './packages/base/src/values.ts';

// vitest's reporter calls this when a test fails, and Node 20 lacks it.
Map.groupBy ??= groupBy;

export default {
  test: {
    include: ['packages/*/src/**/*.test.ts', 'tests/**/*.test.ts'],
    globalSetup: ['tooling/src/build-once.ts'],
    // Most tests wait on servers and child processes, so even two cores are best shared by three files.
    maxWorkers: 3,
    testTimeout: 60_000,
  },
};
