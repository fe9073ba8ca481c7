import { groupBy } from './packages/base/src/values.ts';

// vitest's reporter calls this when a test fails, and Node 20 lacks it.
Map.groupBy ??= groupBy;

export default {
  test: {
    include: ['packages/*/src/**/*.test.ts', 'tests/**/*.test.ts'],
    testTimeout: 60_000,
  },
};
