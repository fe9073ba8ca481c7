export { type Page, documentOf } from './document.ts';
export { cutTo, textBlock } from './long-text.ts';
export { type Content, type Html, html } from './markup.ts';
export { describePackComparison } from './pack/comparison.ts';
export { packPage } from './pack/pack-page.ts';
export * from './parts.ts';
export { anchorOfAttempt, diffBlock, findingList } from './solve/attempt.ts';
export { outcomeBadge } from './solve/outcomes.ts';
export { type ShownSolve, solvePage } from './solve/solve-page.ts';
