import base from '../../../../vitest.config.mjs';

// These need the four programs on PATH and take minutes, so they are not in the usual suite.
// docs/explanations/architecture.md says how to run them.
export default { test: { ...base.test, include: ['packages/models/test/real-programs/*.check.ts'] } };
