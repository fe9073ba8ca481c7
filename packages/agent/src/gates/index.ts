export type * from './finding.ts';
export { isRunnerConfig, isTestPath } from './test-paths.ts';
