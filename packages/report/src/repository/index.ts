export { knowledgeText } from './knowledge.ts';
export { reviewSarif, reviewText } from './review.ts';
export { trialText } from './trial.ts';
