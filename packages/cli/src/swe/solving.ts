import { type SolveOptions, type Solved, solveInstances, summariesOf } from '@swarph/swe';
import type { Command } from 'commander';
import { type CommandResult } from '../command.ts';
import { number, withCallFlags, withMoneyFlags } from '../flags.ts';
import { withProgress } from '../model-work.ts';
import { complain, note, warn } from '../output.ts';

/** The flags that `swe run` and `swe reproduce` share. */
export function withSolveFlags(command: Command): Command {
  return withMoneyFlags(withCallFlags(command, { concurrency: 'attempts at once (default: 4)' }))
    .optionsGroup('Limits:')
    .option('--max-steps <n>', "a model's replies in one session (default: 75)", number)
    .option('--max-minutes <n>', "for one model's work on one instance (default: 45)", number)
    .option('--max-attempt-usd <dollars>', 'for one diagnosis or attempt (default: 3)', number)
    .option('--command-timeout <seconds>', "for one of a model's commands (default: 240)", number);
}

export function solveWithProgress(options: SolveOptions): Promise<Solved> {
  return withProgress({ timeout: options.timeoutSeconds }, (controls) =>
    solveInstances({ ...options, ...controls, onWarning: warn }),
  );
}

/** Says where the run is and what it lacks. Low scores are no failure. */
export function outcomeOfSolving({ report, folders }: Solved): CommandResult {
  note(`Saved in ${folders.join(' and ')}`);
  report.errors.forEach(complain);
  const resolved = [...summariesOf(report)].map(
    ([label, { resolved_instances, submitted_instances }]) =>
      `${label}: ${resolved_instances} of ${submitted_instances} resolved`,
  );
  const held = report.attempts
    .filter(({ outcome }) => outcome === 'held')
    .map(({ instance_id }) => `Held for a person: ${instance_id}`);
  const summary = [...resolved, ...held].join('\n');
  if (report.ok) return { outcome: 'passed', summary };
  note('Finished steps are kept: the same command, without --no-cache, goes on from there.');
  return { outcome: 'not-run', summary };
}
