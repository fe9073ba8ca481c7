import type { CostAttribution } from '@swarph/runs';
import type { Regrade } from '@swarph/swe';
import { estimateText } from '../text/estimate.ts';
import { grid } from '../text/grid.ts';
import { type Paint, painter } from '../text/terminal.ts';
import { regradeSummary, regradeTable } from './regrade-table.ts';

/** The dry run's estimate, worded for a run that is about to start. */
export function estimateLines(costs: CostAttribution): string[] {
  return estimateText(costs, painter(false))
    .replace(/^Dry run: /, 'The estimate. So far, ')
    .split('\n');
}

export function regradeText(regrade: Regrade, paint: Paint): string {
  const { rows, align } = regradeTable(regrade);
  return `${grid(rows, align, paint)}\n\n${paint('bold', regradeSummary(regrade))}`;
}
