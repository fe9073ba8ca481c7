import { type Outcome, counted, listSome, shorten } from '@swarph/base';
import type { TrialReport } from '@swarph/repo';
import { type Blocks, type Span, facts, group, paragraph, strong, title, toned } from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import type { Paint } from '../text/terminal.ts';
import { describeGates, spendText } from './gates.ts';

export const TRIAL_VERDICTS: Record<Outcome, Span> = {
  passed: toned('good', 'Verified'),
  rejected: toned('bad', 'Not verified'),
  'not-run': toned('bad', 'No verdict'),
};

export function trialText(report: TrialReport, paint: Paint): string {
  const { heading, gates, result } = describeTrial(report);
  return toTerminal([group(heading, gates), group(result)], paint);
}

export function describeTrial(report: TrialReport): Record<'heading' | 'gates' | 'result', Blocks> {
  const { model, goal, commit, sandbox, files, critique, repairs, ending, outcome } = report;
  const remarks = [
    critique && `critic: ${critique.decision}, ${critique.score}/100`,
    critique && counted(repairs, 'repair'),
    ending !== null && ending !== 'finished' && `stopped: ${ending}`,
    spendText(report),
  ];
  const cause = outcome === 'not-run' && ', as the trial did not run to its end';
  return {
    heading: title([strong(model ?? ''), ` on ${commit.slice(0, 8)} (sandbox: ${sandbox})`], shorten(goal, 200)),
    gates: critique && describeGates(report, { runtime: 'not reached' }),
    result: [
      critique && paragraph(files.length > 0 ? `Changed: ${listSome(files)}` : 'The patch is empty.'),
      paragraph(TRIAL_VERDICTS[outcome], cause, ` (${remarks.filter(Boolean).join('; ')}).`),
      facts([
        // The worst flag comes first, and is what failed the trial.
        ['Why', outcome === 'rejected' && critique?.flags[0]],
        ['Checkout', report.workdir],
        ['Patch', files.length > 0 && report.patch_file],
      ]),
    ],
  };
}
