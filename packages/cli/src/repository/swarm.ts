import { type GoalResult, type SwarmOptions, estimateSwarm, runSwarm } from '@swarph/repo';
import { goalLine, swarmSummary, swarmText } from '@swarph/report';
import { printEstimate } from '../dry-run.ts';
import type { CommandResult } from '../flags.ts';
import { createNotifier } from '../notify.ts';
import { note, printResult, warn } from '../output.ts';
import { type FlagsOf, runWithFlags } from './flags.ts';

export default async function swarm(
  flags: FlagsOf<SwarmOptions> & { dryRun?: boolean; notify?: boolean },
): Promise<CommandResult> {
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
