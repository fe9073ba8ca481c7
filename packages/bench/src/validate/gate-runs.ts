// The calls that a pack's gates make, under one budget.
import { sumIfKnown } from '@swarph/base';
import type { Pack } from '@swarph/engine';
import { type CostAttribution, type ModelInput, type RunModel, shareBudget, withRun } from '@swarph/runs';
import { type AnswerWork, type CollectedAnswers, collectAnswers, withJudge } from '../answers/collect-answers.ts';
import type { ValidateOptions } from './validate-options.ts';

export { shareBudget };

export interface GateRuns {
  ask(models: readonly ModelInput[], work?: Partial<AnswerWork>): Promise<CollectedAnswers & { warnings: string[] }>;
  /** Calls no model. */
  estimate(model: ModelInput, work: Partial<AnswerWork>): Promise<{ model: RunModel; costs: CostAttribution }>;
  spentUsd(): number | null;
}

export function openGateRuns(pack: Pack, given: ValidateOptions): GateRuns {
  const options = shareBudget({ ...given, judge: given.offline ? undefined : given.judge });
  const spent: (number | null)[] = [];
  const whole = { whole: pack, tasks: pack.tasks };
  const plan = { kind: null, subject: pack.theme };
  return {
    ask: (models, work) =>
      withRun({ ...plan, models: withJudge(models, options) }, options, async (run) => {
        const answers = await collectAnswers(run, { ...whole, ...work }, options).finally(() =>
          spent.push(run.costs.attribution().actual_usd),
        );
        return { ...answers, warnings: run.warnings };
      }),
    estimate: (model, work) =>
      withRun({ ...plan, models: [model], isDryRun: true }, options, async (run) => {
        await collectAnswers(run, { ...whole, ...work }, { ...options, judge: undefined });
        return { model: run.models[0]!, costs: run.costs.attribution() };
      }),
    spentUsd: () => sumIfKnown(spent),
  };
}
