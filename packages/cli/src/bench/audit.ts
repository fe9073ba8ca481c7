import { type AuditOptions, type RunTexts, auditLogs } from '@swarph/bench';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { number, withReportFlags } from '../flags.ts';
import { type Outcome, complain, note, warn } from '../output.ts';
import { type ReportFormat, printRuns } from './print-runs.ts';

export function addCommand(bench: Command): void {
  const command = bench
    .command('audit')
    .description('check results from Inspect, lm-evaluation-harness or promptfoo, with no API key')
    .argument('<log...>', 'log files from those tools, or folders of log files')
    .option('--rescore', "rank by swarph's verdicts instead of the scores in the log")
    .option('--margin <share>', 'recommend the cheapest model within this margin of the best; 0.02 is 2 points', number)
    .option('--out <dir>', 'write each dataset to this folder as a pack, with its replies')
    .option('--force', 'replace existing files in the --out folder');
  withReportFlags(command, ['markdown', 'csv', 'html'])
    .addHelpText('after', examples('bench audit logs', 'bench audit results.json --out packs'))
    .action(asAction(audit));
}

/** What it finds in a dataset is its result, and no failure. */
async function audit(
  logs: string[],
  { report, out, force, margin, rescore }: AuditOptions & { report: ReportFormat },
): Promise<Outcome> {
  let texts: RunTexts | null = null;
  const reports = await auditLogs(logs, {
    out,
    force,
    margin,
    rescore,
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
