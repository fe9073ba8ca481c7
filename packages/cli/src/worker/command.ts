import type { Command } from 'commander';
import { examples, lazily, list, number } from '../flags.ts';
import { withSandboxFlags } from '../swe/flags.ts';

export function addWorkerCommand(program: Command): void {
  const worker = program
    .command('worker')
    .description("do the jobs of runs that were given --queue, with this machine's keys and sandbox")
    .requiredOption('--queue <url>', 'redis://[[user]:password@]host[:port][/database], or rediss://')
    .option('--concurrency <n>', 'jobs at once (default: 4)', number)
    .option('--name <name>', "in messages (default: the host's name and the process id)")
    .option('--drain-timeout <seconds>', 'after SIGTERM, for work in hand to finish (default: 60)', number)
    .optionsGroup('Calling models:')
    .option('--providers <file>', 'a TOML file of your own servers')
    .option('--allow-programs', 'let runs name agent programs, which work outside the sandbox')
    .optionsGroup('Instances:');
  withSandboxFlags(worker)
    .option('--registries <list>', 'hosts besides Docker Hub that images may come from', list)
    .addHelpText('after', examples('worker --queue redis://queue.internal:6379 --sandbox docker --concurrency 2'))
    .action(lazily(() => import('./worker.ts')));
}
