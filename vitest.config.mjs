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

/** Whole scenarios in sandboxes, over Redis or in a browser. `pnpm test:slow` runs them, and so does CI. */
export const SLOW_TESTS = [
  'tests/{environments,mine,review,swarm,swe-run,trial}.test.ts',
  'tests/queue*.test.ts',
  'tests/*-pages.test.ts',
];

export const SETTINGS = {
  // Most tests wait on servers and child processes, so even two cores are best shared by three files.
  maxWorkers: 3,
  testTimeout: 60_000,
  // Loading the source anew for each file took a quarter of the time.
  isolate: false,
  restoreMocks: true,
};

export const BUILD_FIRST = { globalSetup: ['tooling/src/build-once.ts'] };

export default {
  test: {
    ...SETTINGS,
    projects: [
      { extends: true, test: { name: 'unit', include: UNIT_TESTS } },
      {
        extends: true,
        test: {
          name: 'built',
          include: ['tests/**/*.test.ts'],
          exclude: [...UNIT_TESTS, ...SLOW_TESTS],
          ...BUILD_FIRST,
        },
      },
    ],
  },
};
