import { setTimeout as sleep } from 'node:timers/promises';
import { refuseOutOfRange } from '@swarph/base';
import { type ServeOptions, serveQueue } from '@swarph/swe';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { list, number } from '../flags.ts';
import { EXIT, type Outcome, note } from '../output.ts';
import { withSandboxFlags } from '../swe/flags.ts';

const DEFAULT_DRAIN_SECONDS = 60;
const LONGEST_RETURN_MS = 10_000;

interface WorkerFlags extends Omit<ServeOptions, 'env' | 'envDir' | 'onNote'> {
  env?: string;
  drainTimeout?: number;
}

function nextSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}

export function addCommand(program: Command): void {
  const command = program
    .command('worker')
    .description("do the jobs of runs that were given --queue, with this machine's keys and sandbox")
    .requiredOption('--queue <url>', 'redis://[[user]:password@]host[:port][/database], or rediss://')
    .option('--concurrency <n>', 'jobs at once (default: 4)', number)
    .option('--name <name>', "this worker's name in messages (default: the host's name and the process id)")
    .option('--drain-timeout <seconds>', 'how long running jobs may take to finish after SIGTERM (default: 60)', number)
    .optionsGroup('Calling models:')
    .option('--providers <file>', 'a TOML file that defines your own model servers and applications')
    .option('--allow-programs', 'let runs name agent programs, which work outside the sandbox')
    .optionsGroup('Instances:');
  withSandboxFlags(command)
    .option('--registries <list>', 'hosts besides Docker Hub that images may come from', list)
    .addHelpText('after', examples('worker --queue redis://queue.internal:6379 --sandbox docker --concurrency 2'))
    .action(asAction(worker));
}

async function worker(flags: WorkerFlags): Promise<Outcome> {
  const { drainTimeout = DEFAULT_DRAIN_SECONDS } = flags;
  refuseOutOfRange('--drain-timeout', drainTimeout, { least: 0, most: 86_400 });
  const running = await serveQueue({ ...flags, envDir: flags.env, env: process.env, onNote: note });
  await nextSignal();

  note(`Stopping: work in hand has ${drainTimeout} s to finish. A second signal returns it to the queue now.`);
  const drained = running.drain().then(() => true);
  const orAfter = (ms: number): Promise<unknown> =>
    Promise.race([drained, nextSignal(), sleep(ms, false, { ref: false })]);
  if ((await orAfter(drainTimeout * 1000)) === true) return 'passed';
  running.abort();
  if ((await orAfter(LONGEST_RETURN_MS)) === true) return 'passed';
  note('Not every job could be returned. The rest go to other workers once this one is missed.');
  return process.exit(EXIT['not-run']);
}
