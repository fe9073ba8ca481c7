import { groupBy } from './packages/base/src/values.ts';

// vitest's reporter calls this when a test fails, and Node 20 lacks it.
Map.groupBy ??= groupBy;

/** These read the source, and so need no build. */
const UNIT_TESTS = [
  'packages/*/src/**/*.test.ts',
  'tests/layers.test.ts',
  'tests/reference.test.ts',
  'tests/release-formats.test.ts',
];

export default {
  test: {
    // Most tests wait on servers and child processes, so even two cores are best shared by three files.
    maxWorkers: 3,
    testTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'unit', include: UNIT_TESTS } },
      {
        extends: true,
        test: {
          name: 'built',
          include: ['tests/**/*.test.ts'],
          exclude: UNIT_TESTS,
          globalSetup: ['tooling/src/build-once.ts'],
        },
      },
    ],
  },
};
