import type { CommandResult } from '../flags.ts';

import { type ReviewOptions, runReview } from '@swarph/repo';
import { counted, messageOf, writeFileAtomically } from '@swarph/base';
import { reviewSarif, reviewText } from '@swarph/report';
import { printResult } from '../output.ts';
import { type FlagsOf, runWithFlags } from './flags.ts';

export default async function review(flags: FlagsOf<ReviewOptions> & { sarif?: string }): Promise<CommandResult> {
  const writeSarif = async (report: Parameters<typeof reviewSarif>[0]): Promise<void> => {
    if (flags.sarif !== undefined) await writeFileAtomically(flags.sarif, `${reviewSarif(report)}\n`);
  };
  const report = await runWithFlags(flags, runReview).catch(async (error: unknown) => {
    // Or the file of an earlier review would pass for this one's.
    await writeSarif({ findings: [], gates: {}, errors: [messageOf(error)] });
    throw error;
  });
  await writeSarif(report);
  printResult(report, flags.json, reviewText);
  return { outcome: report.outcome, summary: `${report.repository}: ${counted(report.findings.length, 'finding')}.` };
}
