import { counted, dollars, withCommas } from '@swarph/base';
import type { CostAttribution, Range } from '@swarph/runs';
import { grid } from './grid.ts';
import type { Paint } from './terminal.ts';

function rangeText([low, high]: Range, show: (value: number) => string = withCommas): string {
  return show(low) === show(high) ? show(low) : `${show(low)} to ${show(high)}`;
}

export function estimateText(
  { rows, estimated_usd: total, premium_requests: premium }: CostAttribution,
  paint: Paint,
): string {
  const body = rows.map(({ label, estimate, actual }) => [
    label,
    withCommas(actual.cached),
    withCommas(estimate.calls),
    rangeText(estimate.requests),
    rangeText(estimate.tokens_in),
    rangeText(estimate.tokens_out),
    estimate.usd ? rangeText(estimate.usd, dollars) : 'unknown',
    estimate.earlier_replies > 0 ? counted(estimate.earlier_replies, 'earlier reply', 'earlier replies') : 'defaults',
  ]);
  const header = ['model', 'cached', 'calls', 'requests', 'tokens in', 'tokens out', 'cost', 'based on'];
  const unknown = 'unknown, as a model has no price. Try `swarph bench prices --refresh`, or the providers file';
  return [
    'Dry run: no model was called.',
    grid([header, ...body], 'lrrrrrrl', paint),
    `Estimated cost: ${total ? rangeText(total, dollars) : unknown}.`,
    ...(premium ? [premiumText(premium)] : []),
  ].join('\n');
}

function premiumText(premium: NonNullable<CostAttribution['premium_requests']>): string {
  const { estimated, allowance, estimated_overage_usd: overage } = premium;
  if (!estimated || !overage) {
    return 'Premium requests: unknown, as a model has no multiplier. Give it one under [copilot] in the providers file.';
  }
  const requests = rangeText(estimated, (count) => String(Number(count.toFixed(2))));
  return `Premium requests: ${requests}. Beyond an allowance of ${allowance}, they cost ${rangeText(overage, dollars)}.`;
}
