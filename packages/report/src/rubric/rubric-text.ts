import type { CostAttribution } from '@swarph/runs';
import type { Regrade } from '@swarph/swe';
import { paragraph, strong } from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { estimateText } from '../text/estimate.ts';
import { type Paint, painter } from '../text/terminal.ts';
import { regradeSummary, regradeTable } from './regrade-table.ts';

/** The dry run's estimate, worded for a run that is about to start. */
export function estimateLines(costs: CostAttribution): string[] {
  return estimateText(costs, painter(false))
    .replace(/^Dry run: /, 'The estimate. So far, ')
    .split('\n');
}

export function regradeText(regrade: Regrade, paint: Paint): string {
  return toTerminal([regradeTable(regrade), paragraph(strong(regradeSummary(regrade)))], paint);
}
