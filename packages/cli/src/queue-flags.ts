import { type Command, Option } from 'commander';
import { number } from './flags.ts';
import { warn } from './output.ts';

const WORKERS_OWN = ['sandbox', 'env', 'mirror', 'providers'];

/** For commands whose jobs workers can do. `conflicts` names the flags that work only in this process. */
export function withQueueFlags(command: Command, conflicts: string[] = []): Command {
  return command
    .optionsGroup('Many machines:')
    .addOption(
      new Option('--queue <url>', 'send the jobs to `swarph worker` processes through this Redis server').conflicts(
        conflicts,
      ),
    )
    .option('--queue-wait <seconds>', 'give up after this long with no worker or no Redis (default: 120)', number)
    .option('--stall-timeout <seconds>', "reassign an unresponsive worker's jobs after this long (default: 30)", number)
    .hook('preAction', () => {
      const flags = command.opts();
      if (flags.queue === undefined || flags.dryRun) return;
      for (const name of WORKERS_OWN.filter((own) => flags[own] !== undefined))
        warn(`--${name} has no effect with --queue: each worker has its own. Give it to \`swarph worker\`.`);
    });
}
