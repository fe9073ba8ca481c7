export { solveEstimateText } from './estimate.ts';
export { solveProgressLines } from './progress.ts';
export { solveText } from './solve.ts';
