import { EXAMPLE_MODELS } from '@swarph/models';
import { type GoalResult, type SwarmOptions, estimateSwarm, runSwarm } from '@swarph/repo';
import { goalLine, swarmSummary, swarmText } from '@swarph/report';
import type { Command } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { printEstimate } from '../dry-run.ts';
import { list } from '../flags.ts';
import { createNotifier } from '../notify.ts';
import { note, printResult, warn } from '../output.ts';
import { type FlagsOf, MODEL_NAME, runWithFlags, withRepositoryFlags } from './flags.ts';

export function addCommand(program: Command): void {
  const command = program
    .command('swarm')
    .description('work through a goals file, and merge each goal that is verified')
    .requiredOption('--model <model>', `the model or agent program that does the work: ${MODEL_NAME}`)
    .option('--diagnose-model <model>', 'a stronger model that plans each goal first')
    .option('--escalate-model <model>', 'a stronger model that takes over where verification fails')
    .option('--goals <file>', 'the goals file, as it is at HEAD (default: goals.yaml)')
    .option('--allow <glob...>', 'the paths that a goal may change, if it names none')
    .option('--branch <name>', 'add the result to the repository as this new branch')
    .option('--watch', 'keep running, and start new goals as they are committed; needs --max-usd')
    .option('--no-cache', 'retry unmerged goals from scratch')
    .option('--pause-on-flag', 'hold a flagged goal for review, while the rest continue')
    .option('--approve <list>', 'merge these held goals', list)
    .option('--reject <list>', 'reject these held goals', list);
  withRepositoryFlags(command, 'goals at once (default: 4)')
    .option('--dry-run', 'estimate each goal, and call no model')
    .addHelpText(
      'after',
      examples(
        `swarm --model ${EXAMPLE_MODELS.cheap} --dry-run`,
        `swarm --model ${EXAMPLE_MODELS.cheap} --branch goals --max-usd 5`,
      ),
    )
    .action(asAction(swarm));
}

async function swarm(flags: FlagsOf<SwarmOptions> & { dryRun?: boolean; notify?: boolean }): Promise<CommandResult> {
  if (flags.dryRun)
    return printEstimate(await estimateSwarm({ ...flags, env: process.env, onWarning: warn }), flags, {
      by: 'subject',
    });
  const notify = flags.notify ? createNotifier(process.env) : undefined;
  let notices = Promise.resolve();
  function onGoalEnded(goal: GoalResult): void {
    if (flags.watch) note(goalLine(goal));
    // A watch has no end to wait for, so there each goal is news.
    if (goal.state !== 'held' && !flags.watch) return;
    const outcome = goal.state === 'merged' ? 'passed' : goal.state === 'blocked' ? 'not-run' : goal.state;
    notices = notices.then(() => notify?.({ command: 'swarm', outcome, summary: goalLine(goal) }));
  }
  const report = await runWithFlags({ ...flags, onGoalEnded }, runSwarm).finally(() => notices);
  printResult(report, flags.json, swarmText);
  if (report.errors.length > 0) note('Finished steps are kept: the same command goes on from there.');
  const unmerged = report.goals.filter(({ state }) => state !== 'merged');
  return { outcome: report.outcome, summary: [swarmSummary(report), ...unmerged.map(goalLine)].join('\n') };
}
