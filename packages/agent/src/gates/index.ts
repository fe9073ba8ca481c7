export type * from './finding.ts';
export { isRunnerConfig, isTestPath, shadowsRunner } from './test-paths.ts';
export { type Facts, claimFindings } from './critic/claims.ts';
export { type Evidence, critique } from './critic/critique.ts';
export { type Reading, UnreadableVerdict, readingOf } from './critic/reading.ts';
export { staticFindings } from './static/static-findings.ts';
export { type Tree, workspaceTree } from './static/tree.ts';
