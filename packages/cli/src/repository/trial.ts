import type { CommandResult } from '../flags.ts';

import { type TrialOptions, runTrial } from '@swarph/repo';
import { painter, trialText } from '@swarph/report';
import { printResult } from '../output.ts';
import { type FlagsOf, runWithFlags } from './flags.ts';

export default async function trial(flags: FlagsOf<TrialOptions>): Promise<CommandResult> {
  const report = await runWithFlags(flags, runTrial);
  printResult(report, flags.json, trialText);
  return { outcome: report.outcome, summary: trialText(report, painter(false)) };
}
