import { BUILD_FIRST, SETTINGS, SLOW_TESTS } from './vitest.config.mjs';

export default { test: { ...SETTINGS, ...BUILD_FIRST, include: SLOW_TESTS } };
