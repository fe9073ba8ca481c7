// Which configuration to pay for. `swe run` and the rubric both ask here.
import { groupBy, hasVerdict, isResolved, sumCosts } from '@swarph/base';
import { type MarginChoice, chooseWithinMargin } from '@swarph/engine';
import type { Attempt, Recommendation } from '../solve/solve-report.ts';
import { type InstanceOutcome, type Side, alignOutcomes, distancesOf } from './outcomes.ts';

/** Even configurations that agree on every instance need some 30 instances to be shown this close. */
export const DEFAULT_MARGIN = 0.1;

/** A resolve that the grader distrusts is unsure. */
export function trustedOutcomesOf(attempts: readonly Attempt[]): Map<string, InstanceOutcome> {
  return new Map(
    attempts.map((attempt) => {
      const isSure = hasVerdict(attempt) && attempt.suspect.length === 0;
      return [attempt.instance_id, { resolved: isSure ? isResolved(attempt) : null, cost_usd: attempt.cost_usd }];
    }),
  );
}

export function sidesOf(configurations: readonly { label: string }[], attempts: readonly Attempt[]): Side[] {
  const byLabel = groupBy(attempts, ({ configuration }) => configuration);
  return configurations.map(({ label }) => ({ label, outcomes: trustedOutcomesOf(byLabel.get(label) ?? []) }));
}

/** Each side's cost on the instances where none is unsure. An attempt that was cut short would make its side look cheap. */
export function comparableCostsOf(rows: readonly (readonly InstanceOutcome[])[]): (number | null)[] {
  const isJudged = (at: number): boolean => !rows.some((own) => own[at]?.resolved === null);
  return rows.map((own) => sumCosts(own.filter((_, at) => isJudged(at))));
}

/** A configuration that resolved nothing is no bargain, however close the others are to it. */
export function rankingCostOf(outcomes: readonly InstanceOutcome[], cost: number | null): number | null {
  return outcomes.some(({ resolved }) => resolved) ? cost : Infinity;
}

/** `choice` is given by a run that could stop early, whose test has to allow for that. */
export function recommend(sides: readonly Side[], margin: number, choice?: MarginChoice): Recommendation {
  const { ids, rows } = alignOutcomes(sides);
  const costs = comparableCostsOf(rows);
  const models = rows.map((own, index) => ({
    label: sides[index]!.label,
    ...distancesOf(own),
    cost: rankingCostOf(own, costs[index] ?? null),
  }));
  const unpriced = sides.filter((_, index) => costs[index] === null).map(({ label }) => label);
  const none = { margin, instances: ids.length, configuration: null, undecided: null, unsure: null, unpriced };
  const outcomes = rows.flat();
  const hasUnsure = outcomes.some(({ resolved }) => resolved === null);
  if (sides.length < 2) return { ...none, reason: 'nothing-to-compare' };
  if (!outcomes.some(({ resolved }) => resolved))
    return { ...none, reason: hasUnsure ? 'unsure-instances' : 'nothing-resolved' };

  const items = ids.map((id) => ({ id }));
  const { label, undecided, unsure } = choice ?? chooseWithinMargin(items, models, { margin });
  const whyNone = hasUnsure && (unsure !== null || undecided === null) ? 'unsure-instances' : 'too-few-instances';
  return {
    ...none,
    configuration: label,
    reason: label === null ? whyNone : 'within-margin',
    undecided: undecided && { configuration: undecided.label, more_instances: undecided.itemsNeeded - ids.length },
    unsure,
  };
}
