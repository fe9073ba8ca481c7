import { listSome, quote, withCommas } from '@swarph/base';
import { type Task, itemsOf, meanOf } from '@swarph/engine';
import type { PackFinding } from '../finding.ts';
import { type Baseline, beatsBaseline } from './baselines.ts';
import { type ScoredModel, commonestAnswer } from './scored-model.ts';
import { scoreWords } from './score-words.ts';
import type { Slice } from './slices.ts';

const ONE_ANSWER = { fewestTasks: 5, share: 0.95 };

export function oneAnswerFinding(slice: Slice, model: ScoredModel): PackFinding | null {
  if (slice.tasks.length < ONE_ANSWER.fewestTasks) return null;
  const replies = slice.indexes.flatMap((index) => model.replies[index]!);
  const usual = commonestAnswer(replies);
  if (!usual || usual.count < ONE_ANSWER.share * replies.length) return null;
  // Where nearly all keys are the same, so are the answers of a good model. It differs in leaving them when it should.
  const wronglyKept = replies.filter(({ answer, correct }) => answer === usual.answer && correct === false).length;
  if (wronglyKept <= replies.length - usual.count) return null;
  const howOften = `${withCommas(usual.count)} of ${withCommas(replies.length)} replies to ${slice.type} tasks`;
  return {
    rule: 'discrimination/one-answer',
    severity: 'info',
    message: `${quote(model.label)} gives one answer, ${quote(usual.answer)}, in ${howOften}.`,
    advice: 'Its score reflects the mix of keys, not skill: read the per-class view.',
    path: [],
  };
}

export function unbeatenBaselineFindings(
  tasks: readonly Task[],
  models: readonly ScoredModel[],
  baseline: Baseline,
): PackFinding[] {
  const items = itemsOf(tasks);
  const behind = models.filter(({ replies }) => {
    // If it wins with its unsure replies counted wrong, it wins with them counted right.
    const distances = replies.map((repeats) => meanOf(repeats.map(({ distance }) => distance ?? 1)));
    return !beatsBaseline(items, distances, baseline);
  });
  if (behind.length === 0) return [];
  const labels = listSome(behind.map(({ label }) => quote(label)));
  return [
    {
      rule: 'discrimination/baseline-unbeaten',
      severity: 'info',
      message: `Not shown to beat ${baseline.description} (${scoreWords(tasks, baseline.mean_distance)}): ${labels}.`,
      advice:
        'Such a score is no evidence of skill: the model is weak here, or the pack is too small to show otherwise.',
      path: [],
    },
  ];
}
