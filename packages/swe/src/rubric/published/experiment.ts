import { findRetirement } from '@swarph/models';

const PUBLISHED_DIAGNOSER = 'openai/gpt-5';
const retirement = findRetirement(PUBLISHED_DIAGNOSER)!;

/** OpenSwarm's published experiment. Both models are reached through OpenRouter, so one key serves. */
export const EXPERIMENT: { ids: readonly string[]; model: string; strongModel: string; caveat: string } = {
  ids: ['pylint-dev__pylint-5859', 'pylint-dev__pylint-7080', 'pylint-dev__pylint-7993'],
  model: 'deepseek/deepseek-v4-flash',
  strongModel: retirement.successor,
  caveat: `The published diagnoser, ${PUBLISHED_DIAGNOSER}, was shut down on ${retirement.date}, so this repeats the design with another model.`,
};
