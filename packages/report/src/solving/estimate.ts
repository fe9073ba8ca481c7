import { groupBy, sum } from '@swarph/base';
import type { CostAttribution, CostRow, Estimate, Range } from '@swarph/runs';
import { estimateText } from '../text/estimate.ts';
import type { Paint } from '../text/terminal.ts';

/** The estimate has a row for each instance too, which only `--json` shows. */
export function solveEstimateText(costs: CostAttribution, paint: Paint): string {
  if (costs.rows.length === 0) return 'Dry run: earlier runs have done all of this work, so it would cost nothing.';
  const rows = [...groupBy(costs.rows, ({ label, step }) => `${label}: ${step}`)].map(([label, group]): CostRow => ({
    ...group[0]!,
    label,
    estimate: total(group.map(({ estimate }) => estimate)),
  }));
  return estimateText({ ...costs, rows }, paint);
}

function total(estimates: readonly Estimate[]): Estimate {
  const added = (rangeOf: (estimate: Estimate) => Range): Range => [
    sum(estimates.map((estimate) => rangeOf(estimate)[0])),
    sum(estimates.map((estimate) => rangeOf(estimate)[1])),
  ];
  const isPriced = estimates.every(({ usd }) => usd !== null);
  return {
    calls: sum(estimates.map(({ calls }) => calls)),
    requests: added(({ requests }) => requests),
    tokens_in: added(({ tokens_in }) => tokens_in),
    tokens_out: added(({ tokens_out }) => tokens_out),
    usd: isPriced ? added(({ usd }) => usd!) : null,
    earlier_replies: Math.max(...estimates.map(({ earlier_replies }) => earlier_replies)),
  };
}
