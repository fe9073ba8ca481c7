import { counted, messageOf, writeFileAtomically } from '@swarph/base';
import { EXAMPLE_MODELS } from '@swarph/models';
import { type ReviewOptions, runReview } from '@swarph/repo';
import { reviewSarif, reviewText } from '@swarph/report';
import { type Command, Option } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { printResult } from '../output.ts';
import { type FlagsOf, MODEL_NAME, runWithFlags, withRepositoryFlags } from './flags.ts';

export function addCommand(program: Command): void {
  const command = program
    .command('review')
    .description('run the patch gates and the critic on a change, as a merge gate')
    .option('--base <ref>', 'review the commits since this ref (default: the uncommitted work)')
    .addOption(new Option('--max', 'review the whole tree, by area').conflicts('base'))
    .option('--model <model>', `a model that also reviews the change: ${MODEL_NAME}`)
    .option('--read-only', 'change nothing (the default)')
    .addOption(
      new Option('--fix', 'repair confirmed findings, and apply the result if it passes').conflicts('readOnly'),
    )
    .option('--sarif <file>', 'also write the findings to this file as SARIF');
  withRepositoryFlags(command)
    .addHelpText(
      'after',
      examples('review', `review --base main --model ${EXAMPLE_MODELS.cheap} --verify 'node --test'`),
    )
    .action(asAction(review));
}

async function review(flags: FlagsOf<ReviewOptions> & { sarif?: string }): Promise<CommandResult> {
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
