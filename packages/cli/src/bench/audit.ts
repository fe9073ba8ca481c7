import { type AuditOptions, type RunTexts, auditLogs } from '@swarph/bench';
import { type Outcome, complain, note, warn } from '../output.ts';
import { type ReportFormat, printRuns } from './print-runs.ts';

/** What it finds in a dataset is its result, and no failure. */
export default async function audit(
  logs: string[],
  { report, out, force, margin }: AuditOptions & { report: ReportFormat },
): Promise<Outcome> {
  let texts: RunTexts | null = null;
  const reports = await auditLogs(logs, {
    out,
    force,
    margin,
    onTexts: (collected) => (texts = collected),
  });
  await printRuns(reports, report, texts);
  new Set(reports.flatMap(({ warnings }) => warnings)).forEach((warning) => warn(warning));
  for (const { pack } of reports)
    if (pack.file !== null) note(`Wrote ${pack.file}, with its replies in the folder beside it.`);
  note('`swarph view` shows every task with its replies.');
  reports.flatMap(({ errors }) => errors).forEach(complain);
  return reports.every(({ ok }) => ok) ? 'passed' : 'not-run';
}
