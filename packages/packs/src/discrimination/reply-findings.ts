import type { Comparison, Pack } from '@swarph/engine';
import type { PackFinding } from '../finding.ts';
import { type Baseline, trivialBaselines } from './baselines.ts';
import type { ScoredModel } from './scored-model.ts';
import { oneAnswerFinding, unbeatenBaselineFindings } from './model-findings.ts';
import { alwaysMetFindings } from './rubric-findings.ts';
import { slicesOf } from './slices.ts';
import { deadTaskFindings, findSuspectKeys } from './task-findings.ts';
import { verdictFinding } from './verdict-finding.ts';

/** What the replies of one or more complete models say about a pack. Pass `baselines` if they are available. */
export function replyFindings(
  pack: Pack,
  models: readonly ScoredModel[],
  comparison: Comparison,
  baselines: readonly Baseline[] = trivialBaselines(pack),
): PackFinding[] {
  const { tasks } = pack;
  const slices = slicesOf(tasks).map((slice) => {
    const oneAnswer = models.map((model) => oneAnswerFinding(slice, model));
    // A model that gives one answer to everything has no opinion on any key, so it gets no vote.
    const voters = models.filter((_, index) => oneAnswer[index] === null);
    return { oneAnswer, suspects: findSuspectKeys(slice, voters) };
  });
  return [
    ...(comparison.discrimination ? [verdictFinding(tasks, comparison.discrimination)] : []),
    ...slices
      .flatMap(({ suspects }) => suspects)
      .sort((a, b) => b.lead - a.lead)
      .map(({ finding }) => finding),
    ...slices.flatMap(({ oneAnswer }) => oneAnswer.filter((finding) => finding !== null)),
    ...alwaysMetFindings(tasks, models),
    ...deadTaskFindings(tasks, models),
    ...(baselines[0] ? unbeatenBaselineFindings(tasks, models, baselines[0]) : []),
  ];
}
