import { SwarphError, dollars } from '@swarph/base';
import { estimateText } from '@swarph/report';
import type { CostAttribution } from '@swarph/runs';
import { type Outcome, paint, printResult, warn } from './output.ts';

interface DryRunFlags {
  json?: boolean;
  report?: string;
  maxUsd?: number;
}

/** `asJson` is what `--json` prints, where a command has more to say than its costs. */
export function printEstimate(
  costs: CostAttribution,
  { json, report = json ? 'json' : 'table', maxUsd = Infinity }: DryRunFlags,
  { asJson, by }: { asJson?: unknown; by?: 'subject' } = {},
): Outcome {
  if (report !== 'table' && report !== 'json')
    throw new SwarphError(`--dry-run prints a table or JSON, not ${report}. Leave out --report.`);
  const estimate = asJson ?? { version: 1, ok: true, dry_run: true, errors: [], costs };
  printResult(estimate, report === 'json', () => estimateText(costs, paint, by));
  const [least = 0] = costs.estimated_usd ?? [];
  if (least > maxUsd) warn(`--max-usd ${maxUsd} would stop this before its end: it needs at least ${dollars(least)}.`);
  return 'passed';
}
