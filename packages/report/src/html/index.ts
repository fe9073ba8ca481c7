export { type Page, documentOf, pageOf } from './document.ts';
export { describePackComparison } from './pack/comparison.ts';
export { packPage } from './pack/pack-page.ts';
export { reviewPage, swarmPage, trialPage } from './repository-pages.ts';
export { type CompareAttempts, describeSolveComparison } from './solve/comparison.ts';
export { solvePage } from './solve/solve-page.ts';
export type { RunFiles } from './solve/trajectory.ts';
export { choicePage, listPage } from './viewer/list-page.ts';
export { comparisonPage, describeStatus, faultPage, liveRegion, progressPage } from './viewer/run-pages.ts';
