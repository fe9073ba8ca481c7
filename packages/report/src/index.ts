export { diffText } from './text/diff.ts';
export { estimateText } from './text/estimate.ts';
export { pricesText, registryText, savedRunsText } from './text/lists.ts';
export { progressLine } from './text/progress.ts';
export { runText } from './text/run.ts';
export { type Paint, jsonText, painter, plain, plainLines } from './text/terminal.ts';
export { validationsText } from './text/validation.ts';
