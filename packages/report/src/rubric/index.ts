export { experimentEstimateLines, hybridText, regradeText } from './rubric-text.ts';
export { rubricSections } from './rubric-sections.ts';
