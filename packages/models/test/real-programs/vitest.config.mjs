import base from '../../../../vitest.config.mjs';

// These need the four programs on PATH and take minutes, so they are no part of the usual suite. See docs/programs.md.
export default { test: { ...base.test, include: ['packages/models/test/real-programs/*.check.ts'] } };
