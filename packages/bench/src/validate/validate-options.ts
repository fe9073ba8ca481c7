// These schemas load zod and the run loop. Import only the type where start-up matters.
import { type OptionsOf, z } from '@swarph/base';
import { modelInput } from '@swarph/runs';
import { type AnswerOptions, answerOptions } from '../answers/collect-answers.ts';
import { repliesOption } from '../answers/recorded.ts';

export const validateOptions = {
  ...answerOptions,
  /** Live models for the discrimination gate: `id[:backend[:label]]`, with commas between them. */
  referenceModels: z.string(),
  /** A file of recorded replies, or its lines as objects, for both model gates. */
  replies: repliesOption,
  /** A model or a function that reads each task for leaks that rules cannot see, and settles the scan's warnings. */
  criticModel: modelInput,
  /** The file that records the critic's readings. Without `criticModel`, they are replayed from it. */
  criticLedger: z.string(),
  /** A gate that warns rejects the pack, and both model gates are asked for. */
  strict: z.boolean(),
  /** Skips whatever would call a model. */
  offline: z.boolean(),
};

export type ValidateOptions = OptionsOf<typeof validateOptions> & Pick<AnswerOptions, 'budget'>;
